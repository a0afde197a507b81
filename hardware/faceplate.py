"""A faceplate in true millimetres. Red lines are cut, and black ones printed or engraved."""

from connections import PANELS
from svg import page, tag, text

from companion.devices.build import Build, SeatSpec

WIDTH, STATION, MIDDLE, MARGIN = 130, 96, 28, 8
BUTTON, SHAFT, LED, SCREW = 12.2, 7.2, 5.1, 3.2
_CUT = {"fill": "none", "stroke": "red", "stroke_width": 0.2}


def faceplate(name: str, build: Build) -> str:
    p1, p2, usb = build.seats.p1, build.seats.p2, build.link == "usb"
    facing = None if usb else p2
    height = STATION + MIDDLE + (STATION if facing else 0)
    top = height - STATION
    plate = [
        tag("rect", width=WIDTH, height=height, rx=5, data_part="plate", **_CUT),
        *(_hole("screw", x, y, SCREW) for x in (6, WIDTH - 6) for y in (6, height - 6)),
        _station("p1", p1, "P1" if facing else "", f"translate(0 {top})"),
        *_middle(top - MIDDLE / 2, "seats.p1.keys.undo" if usb else "undo", build, bool(facing)),
    ]
    if facing:
        plate.append(_station("p2", facing, "P2", f"translate({WIDTH} {STATION}) rotate(180)"))
    below = height + MARGIN + 8
    advice = "Print at 100%: this bar is 50 mm. Check the holes against your parts."
    return page(
        WIDTH + 2 * MARGIN,
        below + 14,
        "mm",
        tag("g", *plate, transform=f"translate({MARGIN} {MARGIN})"),
        tag("rect", x=MARGIN, y=below - 2, width=50, height=1.5, data_part="ruler"),
        text(
            MARGIN + 54, below, f"Table Companion: {name}" + ", one for each pad" * usb, 3, "start"
        ),
        text(MARGIN, below + 6, advice, 3, "start"),
    )


def _hole(part: str, x: float, y: float, diameter: float) -> str:
    return tag("circle", cx=x, cy=y, r=diameter / 2, data_part=part, **_CUT)


def _control(part: str, x: float, y: float, label: str, diameter: float = BUTTON) -> str:
    return _hole(part, x, y, diameter) + text(x, y + 13, label, 3.6)


def _station(station: str, seat: SeatSpec, title: str, transform: str) -> str:
    name, centre = f"seats.{station}", WIDTH / 2
    _, wide, high = PANELS[seat.panel.driver]
    window = {"x": centre - wide / 2, "y": 18 - high / 2, "width": wide, "height": high}
    drawn = [
        tag("rect", **window, data_part=f"{name}.panel", **_CUT),
        text(WIDTH - 20, 20, title, 6),
    ]
    if seat.led is not None:
        drawn.append(_hole(f"{name}.led", 20, 18, LED) + text(20, 27, "TURN", 3))
    for index, key in enumerate("abcd"):
        drawn.append(_control(f"{name}.keys.{key}", centre + 21 * (index - 1.5), 46, key.upper()))
    if seat.dial:
        drawn.append(_control(f"{name}.keys.push", 34, 75, "−   PUSH   +", SHAFT))
    else:
        for x, key, label in ((18, "minus", "−"), (38, "push", "OK"), (58, "plus", "+")):
            drawn.append(_control(f"{name}.keys.{key}", x, 75, label))
    drawn += [
        _control(f"{name}.keys.{k}", x, 75, k.upper()) for x, k in ((87, "roll"), (111, "next"))
    ]
    return tag("g", *drawn, transform=transform)


def _middle(y: float, undo: str, build: Build, two_way: bool) -> list[str]:
    drawn = [_hole(undo, WIDTH / 2, y, BUTTON), text(WIDTH / 2 + 16, y + 1.3, "UNDO", 3.6)]
    if two_way:
        drawn.append(tag("g", drawn[1], transform=f"rotate(180 {WIDTH / 2:g} {y:g})"))
    if build.buzzer is not None or build.seats.p1.buzzer is not None:
        drawn += [
            _hole("sound", 106 + 3 * i, y + 3 * j, 1.5) for i in (-1, 0, 1) for j in (-1, 0, 1)
        ]
    return drawn
