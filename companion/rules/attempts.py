"""The words in which controls, pads and phones ask the table whether an input was meant."""

from typing import Literal

from msgspec import Struct, structs

from companion.rules.notation import Action, Seat

# What may be true of a tapped card, and would suggest that it was tapped as a target.
TargetSign = Literal["just left play", "one is in play", "target awaited"]


class Attempt(Struct, frozen=True):
    """One undo step that somebody asks for, and what was noticed where they asked."""

    # Whose controls or phone it came from. None for a key that all share.
    seat: Seat | None
    actions: tuple[Action, ...]
    # When a hand made it. None for a program's press, which is never a slip.
    at: float | None = None
    # Whether several presses have led up to it, through screens that said what it would do.
    prepared: bool = False
    # Whether its key, which does something else when held, was let go just short of a hold.
    nearly_a_hold: bool = False
    # Whether a screen has closed by itself since the seat's last press,
    screen_closed: bool = False
    # and whether this key was likelier meant for a screen that has gone.
    misaimed: bool = False
    target_sign: TargetSign | None = None


class Unsent(Struct, frozen=True):
    """Something that is being entered. It has no actions until it has got that far."""

    # None if it is no one seat's.
    seat: Seat | None
    label: str
    actions: tuple[Action, ...] = ()
    # If so, nothing that happens in this match can spoil it.
    for_next_match: bool = False


class Question(Struct, frozen=True):
    """What has to be answered before an attempt counts. One that is "too soon" has no yes."""

    title: str
    reasons: tuple[str, ...]
    yes: str
    kind: Literal["too soon", "spoils", "doubtful", "other"] = "other"
    # The seat whose name goes where the title or a reason has {}. A panel has to shorten it.
    about: Seat | None = None

    def naming(self, name: str) -> "Question":
        reasons = tuple(reason.replace("{}", name, 1) for reason in self.reasons)
        return structs.replace(self, title=self.title.replace("{}", name, 1), reasons=reasons)
