"""One change to the match, as the panels and pages hear of it."""

from typing import Literal, TypeVar

from msgspec import Struct

from companion.rules.events import Event, ReminderDue, Said, TurnPassed
from companion.rules.notation import Action, Seat

Kind = Literal["new", "step", "undo", "redo", "resume", "clock"]
E = TypeVar("E", bound=Event)


class Update(Struct, frozen=True, kw_only=True):
    seq: int
    kind: Kind
    # More than one when a single press did several things. An undo or redo has its step's.
    actions: tuple[Action, ...]
    events: list[Event]
    # The codes of the reminders that it raised.
    reminders: list[str] = []
    # The reasons that `force` set aside.
    overrides: list[str] = []
    # Of an undo or a redo: the step that it took back or did again, unless that has been lost.
    taken: "Update | None" = None

    @property
    def seat(self) -> Seat | None:
        """Whose step it was."""
        return self.actions[-1].seat if self.kind == "step" and self.actions else None

    def says_whose(self, event: Event) -> bool:
        """Whether an account that opens with this event needs no name before it."""
        if isinstance(event, Said):
            return event.names_seat
        if isinstance(event, TurnPassed | ReminderDue):
            return True
        return event.owner_other_than(self.seat) is not None

    def find(self, kind: type[E]) -> E | None:
        """Its last event of that kind."""
        return next((event for event in reversed(self.events) if isinstance(event, kind)), None)
