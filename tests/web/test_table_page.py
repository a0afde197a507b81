import pytest
from playwright.sync_api import expect

from companion.devices import frames
from tests.support import eventually

LIT = """id => Array.from(document.getElementById(id).getContext('2d')
    .getImageData(0, 0, 128, 64).data.filter((_, i) => i % 4 == 3), alpha => alpha ? 255 : 0)"""
COUNT_NOTES = """window.notes = []; const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        notes.push(this.frequency.value); start.call(this, at) }"""


@pytest.fixture
def visit(chromium, stack):
    def opened(table):
        page, troubles = stack.enter_context(chromium.new_context()).new_page(), []
        page.on("pageerror", lambda fault: troubles.append(fault))
        page.on(
            "console", lambda message: message.type == "error" and troubles.append(message.text)
        )
        page.on("request", lambda sent: sent.url.startswith(table.url) or troubles.append(sent.url))
        stack.callback(lambda: troubles and pytest.fail(str(troubles)))
        page.add_init_script(COUNT_NOTES)
        page.goto(table.url)
        return page

    return opened


def test_a_level_up_a_hit_and_a_roll_by_mouse(start, visit):
    table = start()
    table.send("new maple first=p1")
    page = visit(table)
    last = page.locator("#last")
    expect(page.locator("#p1-led")).to_have_class("led pulse")
    page.click("#p1-a")
    expect(last).to_contain_text("200 + 20 = 220")
    eventually(lambda: page.evaluate("notes") == [1047, 1319, 1568, 2093])
    page.hover("#p2-a")
    page.mouse.down()
    expect(last).to_contain_text("p2 spawn")
    page.mouse.up()
    page.click("#p2-left", click_count=2)
    page.mouse.wheel(0, 100)
    expect(page.locator("#p2-push")).to_have_attribute("style", "--turned: -54deg;")
    page.click("#p2-push")
    expect(last).to_contain_text("30 - 10 = 20")
    page.click("#p2-roll")
    expect(last).to_contain_text("p2 roll")
    for seat in ("p1", "p2"):
        ram = frames.unpack(frames.pack(table.screen(seat))).convert("L").tobytes()
        eventually(lambda seat=seat, ram=ram: bytes(page.evaluate(LIT, f"{seat}-screen")) == ram)


@pytest.mark.parametrize("build", ["duel", "solo", "pads"])
def test_the_keyboard_plays_each_build(start, visit, build):
    table = start("--build", build)
    table.send("new maple first=p1")
    page = visit(table)
    page.wait_for_selector("#p1-a")
    page.keyboard.type("2qqw")
    expect(page.locator("#last")).to_contain_text("220 - 20 = 200")
    page.keyboard.type("z")
    expect(page.locator("#last")).to_contain_text("Undid: p1 damage 20")
