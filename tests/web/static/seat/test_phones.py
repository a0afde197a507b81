"""Two paired phones and the virtual buttons play together, in headless Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import eventually, shows
from tests.web.tapping import fill, said, tap, tap_on, totals

NAME = "<img src=x>=1&amp;"


def test_maple_with_names_an_override_and_a_scoreboard(lan, join):
    ann, bo, board = join("p1"), join("p2"), join("board")
    fill(ann, "new-maple", p1=NAME, p2="Bo", hp="nixie, 60", first="p1")
    expect(board.locator("#totals")).to_contain_text(NAME)
    assert board.locator("img, button").count() == 0
    tap(ann, "Green")
    totals(bo, 220, 60)
    eventually(lambda: shows(lan.screen("p2"), "vs 220"))
    tap(ann, "Red")
    expect(ann.locator("dialog")).to_contain_text("Only one level-up")
    tap(ann, "Card says so")
    totals(ann, 240, 60)
    fill(ann, "form-play", kind="monster", color="red", atk="30")
    fill(ann, "form-attack", monster="m1")
    totals(bo, 240, 30)
    lan.press("p2", "-3 push")
    totals(board, 240, 0)
    expect(board.locator(".total.active")).to_contain_text("Winner")
    fill(bo, "rematch", first="p2")
    totals(ann, 200, 60)


def test_gaia_with_a_saved_sheet_the_board_and_odds(lan, join):
    ann, bo = join("p1"), join("p2")
    fill(bo, "keep-gaia", name="Ember", power="5", charm="2", element="flame")
    fill(ann, "new-gaia", mode="board", size="4", hp="3", first="p1")
    expect(ann.get_by_role("button", name="Use Ember")).to_be_visible()
    assert lan.press("p1", "d [Saved sheets] push")["state"]["p1"]["element"] == "flame"
    expect(ann.locator("#quick-0-0")).to_contain_text("out of reach")
    tap(ann, "c3, in reach")
    expect(ann.locator("#quick-0-0")).to_contain_text("hit 62.5%")
    expect(bo.get_by_role("button", name="c3, enemy")).to_have_text("Foe")
    fill(ann, "form-attack", kind="power", dice="5,2")
    totals(bo, 3, 1)
    lan.press("p2", "next")
    fill(ann, "form-odds", kind="power")
    expect(ann.locator("dialog")).to_contain_text("kills 62.5%")
    tap(bo, "−1")
    said(ann, "P1 wins")


def test_caster(lan, join):
    ann, bo = join("p1"), join("p2")
    fill(bo, "new-caster", first="p1")
    totals(ann, 7, 7)
    tap(ann, "Call", "aqua")
    said(ann, "P1: aqua in")
    assert "c1" not in ann.inner_text("main")
    tap(ann, "Pay 1", "aqua")
    said(bo, "Rest aqua")
    lan.press("p1", "c")
    said(bo, "Break")
    fill(bo, "form-play", kind="conjure", **{"break": True})
    said(ann, "Free, by Break")
    for orbs in (4, 2, 0):
        tap(ann, "Double")
        totals(ann, 7, orbs)
    tap(ann, "Attack")
    said(bo, "P1 wins")


def test_a_phone_that_loses_its_connection_says_so_and_catches_up(lan, join, start):
    lan.send("new maple first=p1")
    ann = join("p1")
    ann.clock.resume()
    ann.context.set_offline(True)
    expect(ann.locator("#link")).to_contain_text("Connection lost")
    lan.press("p1", "a")
    ann.context.set_offline(False)
    totals(ann, 220, 200)
    expect(ann.locator("#link")).to_be_hidden()
    lan.stop()
    expect(ann.locator("#link")).to_contain_text("Connection lost")
    again = start("--lan", "--port", str(lan.port))
    again.send("p2 damage 10")
    totals(ann, 220, 190)
    again.press("p1", "push [Phones] [Unpair P1] push")
    expect(ann.locator("#link")).to_contain_text("not paired")


def test_a_request_whose_answer_was_lost_counts_once(lan, join):
    lan.send("new maple")
    ann, sent = join("p1"), []

    def lose_the_first_answer(route):
        sent.append(route.fetch().json()["seq"])
        route.abort() if len(sent) == 1 else route.continue_()

    ann.route("**/api/taps", lose_the_first_answer)
    with ann.expect_response("**/api/taps"):
        tap(ann, "−10")
        ann.clock.resume()
    assert (sent[:2], lan.ask("/api/state").json["state"]["p1"]["hp"]) == ([2, 2], 190)


def test_an_undo_that_crosses_another_action_is_refused(lan, join):
    lan.send("new maple", "p1 heal 10")
    ann = join("p1")
    ann.route("**/api/taps", lambda route: (lan.send("p2 heal 10"), route.continue_()), times=1)
    tap(ann, "Undo")
    expect(ann.locator("dialog")).to_contain_text("moved on")
    totals(ann, 210, 210)
    tap(ann, "OK", "Undo")
    totals(ann, 210, 200)


def test_what_a_phone_is_refused(lan, join, chromium, stack):
    lan.send("new maple first=p1")
    ann = join("p1")
    post = """async ([path, body]) =>
        (await (await import('/static/shared/link/api.js')).request(path, body)).status"""
    assert ann.evaluate(post, ["/api/actions", {"line": "p2 damage 10"}]) == 403
    assert ann.evaluate(post, ["/api/actions", {"line": "x" * 20_000}]) == 413
    assert join("board").evaluate(post, ["/api/actions", {"line": "undo", "seq": 1}]) == 403
    shout = """async () => {
        const { token } = await import('/static/shared/link/api.js');
        const protocols = ['companion', `token.${token}`];
        const socket = new WebSocket(`ws://${location.host}/api/live`, protocols);
        socket.onopen = () => socket.send('x'.repeat(5000));
        return new Promise((done) => (socket.onclose = (event) => done(event.code)));
    }"""
    assert ann.evaluate(shout) == 1009
    fill(ann, "new-caster", p1="x" * 41)
    expect(ann.locator("dialog")).to_contain_text("over 40 characters")

    stranger = stack.enter_context(chromium.new_context()).new_page()
    stranger.goto(f"http://127.0.0.2:{lan.port}/seat?as=p1")
    expect(stranger.locator("#link")).to_contain_text("not paired")
    # From there, the table's own address is another site.
    cross = """(port) => new Promise((done) => {
        const socket = new WebSocket(`ws://127.0.0.1:${port}/api/live`);
        socket.onopen = () => done('open');
        socket.onerror = () => done('refused');
    })"""
    stranger.route("**/elsewhere", lambda route: route.fulfill(body="", content_type="text/html"))
    stranger.goto(f"http://127.0.0.2:{lan.port}/elsewhere")
    assert stranger.evaluate(cross, lan.port) == "refused"
    stranger.goto(f"http://127.0.0.2:{lan.port}/J/WRONG")
    expect(stranger.locator("#status")).to_contain_text("wrong, used or too old")

    def guess_until_refused(route):
        # The allowance refills as time passes, so how many guesses use it up depends on the load.
        answers = (route.fetch() for _ in range(100))
        route.fulfill(response=next(answer for answer in answers if answer.status == 429))

    stranger.route("**/api/pair", guess_until_refused)
    stranger.reload()
    expect(stranger.locator("#status")).to_contain_text("Too many tries")
    assert lan.ask("/api/state").json["seq"] == 1


def test_history_charts_exports_and_resumes(lan, join):
    lan.send(f'new gaia first=p1 p1="{NAME}"', "p1 attack power", "p1 end force", "new caster")
    ann = join("p1")
    tap_on(ann, "#history")
    tap_on(ann, "#match-1")
    expect(ann.locator("#story h2")).to_contain_text(NAME)
    expect(ann.locator("#actions")).to_contain_text("Card says so, over:")
    expect(ann.locator("#actions li").nth(1)).to_contain_text(f"Turn 1{NAME}: ")
    assert "p1" not in ann.inner_text("#actions")
    expect(ann.locator("#story")).to_contain_text(f"{NAME}: 2 thrown")
    assert ann.get_by_role("img").count() == 3
    with ann.expect_download() as saved:
        tap_on(ann, "#json")
    assert json.loads(saved.value.path().read_text())["match"]["players"][0] == NAME
    with ann.expect_download() as saved:
        tap_on(ann, "#csv")
    assert saved.value.path().read_text("utf-8-sig").startswith("seq,time,turn,action")
    tap(ann, "Resume this match", "Switch")
    said(ann, "Back in match 1")


@pytest.mark.parametrize("game", ["maple", "gaia mode=board size=26", "caster"])
def test_every_control_has_a_name_and_the_page_fits_the_phone(lan, join, game):
    lan.send(f"new {game} p1={'W' * 40}")
    ann = join("p1")
    ann.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    nameless = """[...document.querySelectorAll('button, input, select, a')]
        .filter((c) => !(c.ariaLabel || (c.labels?.[0] ?? c).textContent).trim()).length"""
    assert ann.evaluate(nameless) == 0
    assert ann.evaluate("document.documentElement.scrollWidth") == 390
    expect(ann.get_by_role("status")).to_contain_text("P2")


def test_a_level_up_ends_a_turn_that_was_left_open(lan, join):
    lan.send("new maple first=p1")
    bo = join("p2")
    tap(bo, "Blue")
    expect(bo.locator("dialog")).to_contain_text("It has hardly begun")
    tap(bo, "End their turn")
    totals(bo, 200, 220)
    assert lan.ask("/api/state").json["state"]["active"] == "p2"


def test_a_paired_phone_finds_its_seat_from_any_of_the_tables_addresses(lan, join):
    bo = join("p2")
    code = bo.evaluate("localStorage.getItem('companion-code')")
    for path in ("/", "/seat", f"/J/{code}"):
        bo.goto(f"http://127.0.0.2:{lan.port}{path}", wait_until="commit")
        expect(bo.locator("#totals")).to_contain_text("You are P2")


def test_a_failed_export_or_resume_says_so_and_saves_nothing(lan, join):
    lan.send("new gaia", "new caster")
    ann, saved = join("p1"), []
    ann.on("download", lambda download: saved.append(download))
    tap_on(ann, "#history")
    tap_on(ann, "#match-1")
    expect(ann.locator("#resume")).to_be_visible()
    refusal = {"ok": False, "error": "invalid", "say": "The card can't be read"}
    ann.route("**/1.csv", lambda route: route.fulfill(status=503, json=refusal))
    tap(ann, "Export CSV")
    expect(ann.locator("dialog[open]")).to_contain_text("The card can't be read")
    # News from the table must not wipe the notice.
    lan.send("p1 roll")
    expect(ann.locator("#refresh")).to_be_visible()
    ann.route("**/api/taps", lambda route: (lan.send("new maple"), route.continue_()), times=1)
    tap(ann, "OK", "Resume this match")
    expect(ann.locator("dialog[open]")).to_contain_text("Resume match 1 did not count")
    assert (saved, lan.ask("/api/state").json["state"]["game"]) == ([], "maple")
