"""What a build file means on a header: each pin's part, and the parts to buy."""

from collections import Counter
from typing import Literal, NamedTuple

from companion.devices.build import PICO_I2C, Build, SeatSpec

# Each header's pins in order, from pin 1. A number is a GPIO.
# fmt: off
PI_HEADER: tuple[int | str, ...] = (
    "3V3", "5V", 2, "5V", 3, "GND", 4, 14, "GND", 15, 17, 18, 27, "GND", 22, 23, "3V3", 24, 10,
    "GND", 9, 25, 11, 8, "GND", 7, 0, 1, 5, "GND", 6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21,
)
PICO_HEADER: tuple[int | str, ...] = (
    0, 1, "GND", 2, 3, 4, 5, "GND", 6, 7, 8, 9, "GND", 10, 11, 12, 13, "GND", 14, 15, 16, 17,
    "GND", 18, 19, 20, 21, "GND", 22, "RUN", 26, 27, "GND", 28, "VREF", "3V3", "EN", "GND", "VSYS",
    "VBUS",
)
# fmt: on
KEY_COLORS = {"a": "green", "b": "red", "c": "gray", "d": "blue"}
# The usual module for each chip, and the window that shows all of its pixels, in millimetres.
PANELS = {"ssd1306": ("0.96", 25, 14), "sh1106": ("1.3", 32, 17), "ssd1309": ("2.42", 57, 30)}

Kind = Literal["key", "dial", "led", "buzzer", "panel", "power", "ground"]


class Connection(NamedTuple):
    position: int
    pin: int | str
    kind: Kind
    part: str
    # The build file's name for it.
    setting: str = ""


def header_of(build: Build) -> tuple[int | str, ...]:
    return PICO_HEADER if build.link == "usb" else PI_HEADER


def pin_name(build: Build, pin: int | str) -> str:
    return pin if isinstance(pin, str) else f"GP{pin}" if build.link == "usb" else f"GPIO {pin}"


def connections(build: Build) -> list[Connection]:
    """In header order. For pads, one pad's: P1's."""
    header, usb = header_of(build), build.link == "usb"
    two_seats = len(build.stations) == 2 and not usb
    found: list[tuple[int | str, Kind, str, str]] = [
        ("3V3", "power", "panels' VCC" if two_seats else "panel VCC", ""),
        ("GND", "ground", "the ground rail, and panel GND", ""),
    ]
    for setting, pin in build.pins():
        if not (usb and setting.startswith("seats.p2")):
            found.append((pin, *_part(build, setting, two_seats), setting))
    bus_users: dict[tuple[int, str], list[str]] = {}
    for station, seat in build.stations.items():
        for line, pin in _bus_lines(seat, usb).items():
            bus_users.setdefault((pin, line), []).append(station.upper())
    for (pin, line), users in bus_users.items():
        whose = f"{' and '.join(users)} " if two_seats else ""
        found.append((pin, "panel", f"{whose}panel {line}", ""))
    return sorted(Connection(header.index(row[0]) + 1, *row) for row in found)


def parts(build: Build) -> list[tuple[int, str]]:
    usb, seats = build.link == "usb", list(build.stations.values())
    wanted: Counter[str] = Counter()
    if usb:
        wanted["Raspberry Pi with two free USB ports (or a hub), or a laptop"] = 1
        wanted["Raspberry Pi Pico, with header pins"] = wanted["micro-USB data cable"] = len(seats)
    else:
        wanted["Raspberry Pi (Zero 2 W to 5) with header pins, power supply and microSD card"] = 1
    for seat in seats:
        panel = seat.panel
        name = f'{PANELS[panel.driver][0]}" 128x64 OLED, {panel.driver.upper()}'
        at = "" if usb or panel.interface == "spi" else f", set to address 0x{panel.address:02X}"
        wanted[f"{name}, {panel.interface.upper()}{at}"] += 1
    for seat in seats:
        for key in seat.keys.wired():
            if key != "push" or not seat.dial:
                wanted[
                    f"12 mm momentary push button, {KEY_COLORS.get(key, 'any other colour')}"
                ] += 1
    wanted["12 mm momentary push button, any other colour"] += build.undo is not None
    wanted["EC11 rotary encoder with a push switch, and its knob"] = sum(
        bool(s.dial) for s in seats
    )
    wanted["5 mm LED"] = wanted["330 Ω resistor"] = sum(seat.led is not None for seat in seats)
    buzzers = sum(pin is not None for pin in (build.buzzer, *(seat.buzzer for seat in seats)))
    wanted["passive piezo buzzer (not an active or magnetic one)"] = buzzers
    wanted["220 Ω resistor"] = buzzers
    wanted["breadboard, and about 40 jumper wires"] = len(seats)
    return [(count, part) for part, count in wanted.items() if count]


def _bus_lines(seat: SeatSpec, usb: bool) -> dict[str, int]:
    lines = PICO_I2C if usb else seat.panel.bus_pins()
    if seat.panel.interface == "i2c":
        return lines
    chip_select = lines[f"CE{seat.panel.chip_select}"]
    return {"DIN (MOSI)": lines["MOSI"], "CLK": lines["SCLK"], "CS": chip_select}


def _part(build: Build, setting: str, two_seats: bool) -> tuple[Kind, str]:
    path = setting.split(".")
    whose = f"{path[1].upper()} " if two_seats and path[0] == "seats" else ""
    group, name = ["", *path][-2:]
    if name in ("led", "buzzer"):
        return ("led", f"{whose}LED") if name == "led" else ("buzzer", f"{whose}buzzer")
    if group in ("dial", "panel"):
        return "dial" if group == "dial" else "panel", f"{whose}{group} {name.upper()}"
    if name == "push":
        return "key", f"{whose}dial push" if build.seats.p1.dial else f"{whose}OK"
    color = f" ({KEY_COLORS[name]})" if name in KEY_COLORS else ""
    return "key", f"{whose}{name.upper()}{color}"
