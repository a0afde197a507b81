"""The firmware on a modelled MacroPad. Keys go by their pins: 1 to 12, from the top left."""

import pytest

from companion.controls import TUNES, Press
from companion.devices.build import SHIPPED, load_build
from companion.devices.errors import SetupError
from companion.devices.frames import Display
from companion.devices.pads.firmware import firmware
from tests.pads.cable import Cable, noise


@pytest.fixture
def cable():
    return Cable(build=load_build("macropad"))


def close_for(cable, pin, seconds):
    for closed, lasts in ((True, seconds), (False, 0.05)):
        cable.machine.drive(pin, closed)
        cable.wait(lasts)


def lit(cable):
    return {pin: colour for pin, colour in cable.machine.lights.items() if any(colour)}


@pytest.mark.parametrize(
    ("built_for", "board"),
    [("Adafruit Feather RP2040 with RP2040", "macropad"), ("Raspberry Pi Pico W", "pico")],
)
def test_a_board_is_known_by_its_micropython(built_for, board):
    assert firmware("boards").board_of(built_for)["name"] == board


def test_it_says_which_board_it_is_and_draws_over_spi(cable):
    cable.wanted.display = noise(0)
    cable.wait(1)
    assert (cable.link.board, cable.machine.chip.display()) == ("macropad", noise(0))


def test_the_keys_from_the_top_left(cable):
    for pin in (*range(1, 13), 0):
        close_for(cable, pin, 0.05)
    made = [press.steps or press.control for press in cable.presses]
    assert made == ["a", "b", "c", -1, -2, "d", -3, -4, -5, "undo", "roll", "next", "push"]


def test_an_amount_counts_once_as_its_key_goes_down_however_long_it_stays(cable):
    cable.machine.drive(7, True)
    cable.wait(0.05)
    assert (cable.presses, cable.made[0].is_amount) == ([Press("p1", "dial", steps=-3)], True)
    close_for(cable, 7, 3)
    assert len(cable.made) == 1


def test_clockwise_closes_gp18_first(cable):
    for pin, closed in ((18, True), (17, True), (18, False), (17, False)):
        cable.machine.drive(pin, closed)
    cable.wait(0.05)
    assert cable.presses == [Press("p1", "dial", steps=1)]


def test_the_lights_dim_and_go_dark_with_the_panel(cable):
    seen = []
    for contrast, led in ((255, "on"), (1, "off"), (None, "off")):
        cable.wanted.display, cable.wanted.led = Display(contrast=contrast), led
        cable.wait(0.5)
        seen.append(lit(cable))
    assert seen == [
        {1: (0, 96, 0), 2: (96, 0, 0), 3: (32, 32, 32), 6: (0, 0, 96), 12: (96, 48, 0)},
        {1: (0, 3, 0), 2: (3, 0, 0), 3: (1, 1, 1), 6: (0, 0, 3)},
        {},
    ]


def test_a_to_d_pulse_for_a_level_up_and_go_dark_without_a_table(cable):
    cable.wanted.display, cable.wanted.led = Display(contrast=255), "pulse"
    cable.wait(0.5)
    seen = []
    for _ in range(30):
        cable.wait(0.04)
        seen.append(lit(cable))
    blues = [lights[6][2] for lights in seen]
    assert (min(blues) < 30, max(blues) > 90) == (True, True)
    assert {lights[12] for lights in seen} == {(96, 48, 0)}
    cable.plugged = False
    cable.wait(5)
    assert lit(cable) == {}


def test_the_speaker_is_switched_on_only_for_a_tune(cable):
    amplifier, speaker, heard = cable.machine.Pin(14), cable.machine.Pin(16), []
    assert amplifier.level == 0
    cable.wanted.tune = (1, TUNES["refused"])
    for _ in range(3):
        cable.wait(0.09)
        heard.append(speaker.hertz if amplifier.level else None)
    assert heard == [330, 247, None]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("pin = 4,", "pin = 1,", r"amounts\[1\].pin and seats.p1.keys.a are both GPIO 1"),
        ("a = 1,", "a = 24,", "keys.a is GPIO 24, which is not ours to use"),
        ("{ pin = 4,", "{ pin = 20, clicks = 1 }, { pin = 4,", "length <= 5"),
        ("board = ", "pads = 7\nboard = ", "<= 6"),
        ('link = "usb"', "pads = 3", "more than two pads need"),
        ("clicks = -1", "clicks = 0", "0 clicks"),
        ('board = "macropad"', "", "only a MacroPad has spare keys"),
        ('link = "usb"', "", 'Set link = "usb"'),
    ],
)
def test_a_copy_of_the_build_is_checked(tmp_path, old, new, words):
    (tmp_path / "my.toml").write_text((SHIPPED / "macropad.toml").read_text().replace(old, new))
    with pytest.raises(SetupError, match=words):
        load_build("my.toml", tmp_path)
