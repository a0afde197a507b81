import atexit
import errno
import random

import pytest
from luma.core.render import canvas
from luma.oled import device as luma
from msgspec import structs
from PIL import Image, ImageDraw

from companion.devices import frames
from companion.devices.build import PanelSpec, load_build
from companion.devices.frames import Display
from companion.devices.painter import Painter
from companion.devices.panel import PIECE_BYTES, REFRESH_SECONDS, RETRY_SECONDS, Panel
from companion.devices.virtual.buses import Buses
from tests.support import eventually, shows


def buses_for(spec):
    build = load_build("solo")
    seats = structs.replace(build.seats, p1=structs.replace(build.seats.p1, panel=spec))
    return Buses(structs.replace(build, seats=seats))


def random_images(count):
    """Noise, and edits of every size down to one pixel and none."""
    chance, image = random.Random(1), Image.new("1", (128, 64))
    for _ in range(count):
        if chance.random() < 0.1:
            image = Image.frombytes("1", (128, 64), chance.randbytes(1024))
        for _ in range(chance.randint(0, 6)):
            x, y, size = chance.randint(-4, 127), chance.randint(-4, 63), chance.choice([0, 3, 40])
            box = (x, y, x + chance.randint(0, size), y + chance.randint(0, size))
            ImageDraw.Draw(image).rectangle(box, chance.choice([0, 255]))
        yield image.copy()


def lit(image):
    return Display(frames.pack(image), 100)


@pytest.mark.parametrize("rotate", [0, 180])
@pytest.mark.parametrize("interface", ["i2c", "spi"])
@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])
def test_the_ram_equals_what_lumas_own_display_gives(driver, interface, rotate):
    spec = PanelSpec(driver, interface, rotate=rotate, dc=24, reset=25)
    ours, theirs = buses_for(spec), buses_for(spec)
    panel, device = (
        Panel(spec, ours.open),
        getattr(luma, driver)(theirs.open(spec), rotate=rotate // 90),
    )
    for image in random_images(120):
        panel.update(lit(image), now=0)
        device.display(image)
        assert ours.chips[spec.where].ram() == theirs.chips[spec.where].ram()
        assert ours.chips[spec.where].display() == (frames.rotated(frames.pack(image), rotate), 100)
    assert ours.bytes_sent < theirs.bytes_sent / 2


def test_a_frame_has_the_top_pixel_in_bit_zero():
    image = Image.new("1", (128, 64))
    image.putpixel((5, 9), 255)
    assert frames.pack(image) == bytes(133) + b"\x02" + bytes(890)
    assert frames.unpack(frames.pack(image)) == image


def test_one_changed_pixel_costs_eleven_bytes_and_none_costs_none():
    buses = buses_for(spec := PanelSpec())
    panel, image = Panel(spec, buses.open), Image.new("1", (128, 64))
    panel.update(lit(image), 0)
    buses.bytes_sent = 0
    image.putpixel((70, 30), 255)
    panel.update(lit(image), 0)
    panel.update(lit(image), 0)
    assert buses.bytes_sent == 11


def test_a_window_that_another_program_left_narrow_is_opened():
    buses, display = buses_for(spec := PanelSpec()), lit(Image.new("1", (128, 64), 255))
    buses.chips[spec.where].command([0x20, 0, 0x21, 40, 50, 0x22, 2, 3])
    Panel(spec, buses.open).update(display, 0)
    assert buses.chips[spec.where].display() == display


def test_an_sh1106_driven_as_an_ssd1306_shows_noise():
    buses, image = buses_for(PanelSpec("sh1106")), Image.new("1", (128, 64))
    Panel(PanelSpec("ssd1306"), buses.open).update(lit(image), 0)
    assert any(buses.chips[PanelSpec().where].ram())


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_a_frame_that_is_cut_off_at_any_byte_is_mended(driver):
    buses = buses_for(spec := PanelSpec(driver))
    panel, chip = Panel(spec, buses.open), buses.chips[spec.where]
    for cut, image in enumerate(random_images(200)):
        buses.fail_after = cut % 50
        panel.update(lit(image), now=cut * 3)
        buses.fail_after = None
        panel.update(lit(image), now=cut * 3 + 1)
        assert chip.display() == lit(image), cut


def test_a_missing_panel_comes_back_while_the_other_seat_plays_on(sim, monkeypatch, caplog):
    hooks, buses = [], sim.header.buses
    monkeypatch.setattr(atexit, "register", hooks.append)
    where = sim.build.seats.p2.panel.where
    buses.unplugged.add(where)
    buses.chips[where].power_cycle()
    sim.send("new maple first=p1")
    sim.wait(100)
    sim.press("p1", "a")
    assert shows(sim.screen("p1"), "= 220")
    buses.unplugged.clear()
    sim.wait(1.1)
    assert shows(sim.screen("p2"), "vs 220")
    assert (hooks, buses.open_handles, caplog.text.count("failed")) == ([], 2, 1)


@pytest.mark.parametrize("number", [errno.ENOENT, errno.EACCES, errno.ETIMEDOUT])
def test_a_bus_that_is_missing_at_the_start_is_tried_again(number):
    buses, faults = buses_for(spec := PanelSpec()), [OSError(number, "no bus")]

    def open_bus(spec):
        if faults:
            raise faults.pop()
        return buses.open(spec)

    panel, display = Panel(spec, open_bus), lit(next(random_images(1)))
    panel.update(display, 0)
    assert "no bus" in panel.fault
    panel.update(display, panel.due)
    assert (panel.fault, buses.chips[spec.where].display()) == (None, display)


def test_a_panel_that_silently_lost_power_is_set_up_again(sim):
    shown = sim.header.seen("p1")
    sim.header.buses.chips[sim.build.seats.p1.panel.where].power_cycle()
    assert sim.header.seen("p1").contrast is None
    sim.wait(REFRESH_SECONDS + 1)
    assert sim.header.seen("p1") == shown


def test_frames_that_come_faster_than_the_bus_are_skipped_not_queued():
    buses = buses_for(spec := PanelSpec())
    painted, images = [], list(random_images(50))
    painter = Painter(Panel(spec, buses.open), lambda: painted.append(1))
    with buses._wire:
        for image in images:
            painter.show(lit(image))
    assert painter.settle(20)
    assert (buses.chips[spec.where].display(), len(painted) <= 2) == (lit(images[-1]), True)
    painter.close()
    assert buses.chips[spec.where].display().contrast is None


def test_a_fault_while_blanking_does_not_leave_the_panel_lit():
    buses = buses_for(spec := PanelSpec())
    panel = Panel(spec, buses.open)
    panel.update(lit(next(random_images(1))), 0)
    buses.fail_after = 0
    panel.update(Display(), 1)
    assert buses.chips[spec.where].display().contrast
    panel.update(Display(), panel.due)
    assert (buses.chips[spec.where].display().contrast, panel.due) == (None, None)


@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])
def test_a_panel_is_a_luma_device_that_lumas_canvas_draws_on(driver):
    buses = buses_for(spec := PanelSpec(driver))
    panel, image = Panel(spec, buses.open), Image.new("1", (128, 64))
    assert (isinstance(panel.device, getattr(luma, driver)), buses.open_handles) == (True, 0)
    panel.update(lit(image), 0)
    buses.bytes_sent = 0
    with canvas(panel.device) as pen:
        pen.point((70, 30), "white")
    image.putpixel((70, 30), 255)
    assert (buses.chips[spec.where].display(), buses.bytes_sent <= 11) == (lit(image), True)


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_the_periodic_redraw_goes_in_small_pieces_and_never_flickers(driver):
    buses = buses_for(spec := PanelSpec(driver))
    panel, display = Panel(spec, buses.open), lit(next(random_images(1)))
    panel.update(display, 0)
    sizes = []
    while panel.due < 2 * REFRESH_SECONDS:
        buses.bytes_sent = 0
        panel.update(display, panel.due)
        sizes.append(buses.bytes_sent)
        assert buses.chips[spec.where].display() == display
    assert (max(sizes) <= PIECE_BYTES + 10, 1024 < sum(sizes) < 1250) == (True, True)


@pytest.mark.parametrize("interface", ["i2c", "spi"])
def test_a_redraw_that_nothing_interrupts_is_addressed_once(interface):
    buses = buses_for(spec := PanelSpec("ssd1306", interface, dc=24, reset=25))
    panel, display = Panel(spec, buses.open), lit(next(random_images(1)))
    panel.update(display, 0)
    panel.update(display, panel.due)  # the set-up
    buses.bytes_sent, pieces = 0, frames.SIZE // PIECE_BYTES
    for _ in range(pieces):
        panel.update(display, panel.due)
    header = 2 if interface == "i2c" else 0
    assert buses.bytes_sent == frames.SIZE + 6 + header * (1 + pieces)


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_frames_between_any_pieces_of_a_redraw_leave_the_picture_right(driver):
    buses, chance = buses_for(spec := PanelSpec(driver)), random.Random(2)
    panel, now = Panel(spec, buses.open), 0
    for display in map(lit, random_images(150)):
        for _ in range(chance.randint(1, 6)):
            panel.update(display, now)
            now = panel.due
            assert buses.chips[spec.where].display() == display


@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])
def test_new_frames_go_before_a_redraw_which_still_mends_the_panel_unseen(driver):
    buses = buses_for(spec := PanelSpec(driver))
    panel, chip, image = Panel(spec, buses.open), buses.chips[spec.where], Image.new("1", (128, 64))
    panel.update(lit(image), 0)
    chip.power_cycle()
    for x in range(128):
        panel.update(lit(image), panel.due)
        if chip.display().contrast:
            break
        image.putpixel((x, x % 64), 255)
        buses.bytes_sent, now = 0, panel.due
        panel.update(lit(image), now)
        assert (buses.bytes_sent <= 11, panel.due > now) == (True, True)
    assert chip.display() == lit(image)


@pytest.mark.logs_errors
@pytest.mark.parametrize("broken", ["update", "on_painted"])
def test_a_bug_does_not_end_a_panels_thread(broken, caplog):
    buses, now, bugs = buses_for(spec := PanelSpec()), [0.0], [ZeroDivisionError()]
    panel, (first, second) = Panel(spec, buses.open), map(lit, random_images(2))

    def buggy(name, work):
        def call(*arguments):
            if name == broken and bugs:
                raise bugs.pop()
            work(*arguments)

        return call

    panel.update = buggy("update", panel.update)
    painter = Painter(panel, buggy("on_painted", list), lambda: now[0])
    painter.show(first)
    eventually(lambda: "ZeroDivisionError" in caplog.text)
    assert painter.settle(20)
    now[0] += RETRY_SECONDS
    assert (painter.settle(20), buses.chips[spec.where].display()) == (True, first)
    painter.show(second)
    assert (painter.settle(20), buses.chips[spec.where].display()) == (True, second)
    painter.close()
