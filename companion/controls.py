"""The words that the console and the devices share."""

from typing import Literal

from msgspec import Struct

SCREEN = (128, 64)
HOLD_SECONDS = 0.5
# A card that lies on a reader is sent again and again. It has been lifted after so long a silence.
LIFTED_SECONDS = 2.0

# A panel and its controls, by the seat that they stand at.
Station = Literal["p1", "p2", "p3", "p4", "p5", "p6"]
Key = Literal["a", "b", "c", "d", "roll", "next", "undo", "push"]
KEYS: tuple[Key, ...] = ("a", "b", "c", "d", "roll", "next", "undo", "push")

Led = Literal["off", "on", "pulse"]
Sound = Literal["accepted", "refused", "lethal", "level-up", "warning", "time"]

# Notes as (hertz, milliseconds), for the buzzer, the pads and the page alike.
TUNES: dict[Sound, tuple[tuple[int, int], ...]] = {
    "accepted": ((1760, 35),),
    "refused": ((330, 90), (247, 140)),
    "lethal": ((784, 140), (622, 140), (523, 140), (392, 380)),
    "level-up": ((1047, 60), (1319, 60), (1568, 60), (2093, 110)),
    "warning": ((1568, 150), (1175, 150), (1568, 150)),
    "time": ((2093, 250), (1568, 250), (2093, 250), (1568, 500)),
}


class Scan(Struct, frozen=True):
    """A card reader has typed something: a tag's `code`, in capitals, or else a `fault`.

    `station` is the seat that the reader was given to, or None for a shared one. A card that lies
    on a reader may be scanned over and over.
    """

    station: Station | None
    at: float
    code: str = ""
    # Why it was no code, in a sentence for the panels.
    fault: str = ""


class Press(Struct, frozen=True):
    """A tap or hold of a key, a turn of the dial (right is positive), or a card at a reader.

    `station` is the set of controls that it came from: None for an UNDO key that both share.
    `at` is when it was made, on the loop's clock: a tap's release, the moment that a press became
    a hold, or a turn's last detent. `seconds` is how long a tap's key was down, or 0 if unknown.
    A turn is `by_keys` if it was made with keys or on a page, and so can't be a slip. It
    `is_amount` if its key has an amount printed on it, which must never move a selection.
    """

    station: Station | None
    control: Key | Literal["dial", "reader"]
    hold: bool = False
    steps: int = 0
    at: float = 0
    seconds: float = 0
    by_keys: bool = False
    is_amount: bool = False
    scan: Scan | None = None


class Touch(Struct, frozen=True):
    """A key has gone down or come up. Its tap or hold comes between the two.

    Minus and plus stand in for the dial, and make no touches.
    """

    station: Station | None
    key: Key
    down: bool
    at: float
