"""One happening as a panel tells it: its dice, its arithmetic, and whose they are."""

import math

from companion.console.canvas import BAND, DIE_PITCH, Canvas
from companion.console.desk import Desk
from companion.console.font import MEDIUM
from companion.console.prose import tell, with_owner
from companion.rules.events import (
    CounterChanged,
    Judged,
    ReminderDue,
    Rolled,
    Scored,
    Tied,
    Totalled,
    Won,
)
from companion.rules.happening import Happening

GLANCE_SECONDS = 5.0
_SHOWN = (Won, Tied, Scored)


class Story:
    def __init__(self, happening: Happening, at: float) -> None:
        self.happening, self.at = happening, at
        throw = happening.find(Rolled)
        # None once they have been cleared.
        self.throw = throw if throw and throw.purpose != "lookup" else None

    def shows_dice(self, desk: Desk) -> bool:
        return desk.now < self._dice_until(desk)

    def draw_dice(self, canvas: Canvas, desk: Desk) -> bool:
        """Whether there were any to draw. They take the whole band."""
        if not (self.throw and self.shows_dice(desk)):
            return False
        if (until := self._dice_until(desk)) < math.inf:
            canvas.again_at(until)
        faces, totalled = self.throw.faces, self.happening.find(Totalled)
        if self.throw.sides == 8 and len(faces) <= 3 and not totalled:
            for index, face in enumerate(faces):
                canvas.d8(index * DIE_PITCH, face, solid=index > 0)
            x = len(faces) * DIE_PITCH + 2
        else:
            total = totalled.total if totalled else sum(faces)
            x = canvas.text(0, BAND[0] + 3, str(total), font=MEDIUM) + 6
        tell(canvas, self._dice_words(self.throw), self.at, x=x)
        return True

    def words(self, desk: Desk) -> list[str]:
        """The result is left to its banner, and the score to the frame."""
        events = [e for e in self.happening.events if e.long() and not isinstance(e, _SHOWN)]
        due = self._reminders_for(desk)
        events = [event for event in events if event not in due]
        seat = self.happening.seat
        words = [with_owner(event, event.plain(), seat) for event in events]
        needs_name = desk.solo or seat != desk.seat
        if seat and needs_name and events and not self.happening.says_whose(events[0]):
            words[0] = f"{seat.upper()}: {words[0]}"
        if self.happening.overrides:
            words.append("Card says so")
        # The first line is the one that stays on show.
        return [*(f"▶ {reminder.words}" for reminder in due), *words]

    def brief(self, desk: Desk) -> str:
        """For when the band is taken: a reminder, a throw, or what an UNDO did."""
        if due := self._reminders_for(desk):
            return due[0].words
        if self.throw is None:
            is_step = self.happening.kind in ("new", "step", "resume")
            return "" if is_step else self.happening.events[0].long()
        seat, faces = self.throw.seat.upper(), self.throw.faces
        if totalled := self.happening.find(Totalled):
            return f"{seat} roll {totalled.total}"
        if judged := self.happening.find(Judged):
            change = self.happening.find(CounterChanged)
            return f"{seat} {judged.verdict}" + (f" {change.amount}" if change else "")
        return f"{seat} roll {', '.join(map(str, faces)) if len(faces) <= 2 else sum(faces)}"

    def _reminders_for(self, desk: Desk) -> list[ReminderDue]:
        due = [event for event in self.happening.events if isinstance(event, ReminderDue)]
        return [reminder for reminder in due if reminder.seat == desk.seat]

    def _dice_until(self, desk: Desk) -> float:
        """One's own dice stay, unless they would hide a win, a reminder or a hand."""
        if self.throw is None:
            return -math.inf
        if desk.over:
            return self.at + GLANCE_SECONDS / 2
        is_attack = self.throw.purpose == "attack"
        hiding = not is_attack and desk.playing and (desk.prompt or desk.view.resting())
        return self.at + GLANCE_SECONDS if hiding or self.throw.seat != desk.seat else math.inf

    def _dice_words(self, throw: Rolled) -> list[str]:
        seat, faces = throw.seat.upper(), throw.faces
        is_pair = len(faces) == 2 and throw.sides == 8 and not self.happening.find(Totalled)
        if throw.purpose == "free" and is_pair:
            return [f"Hit {faces[0]}, dmg {faces[1]}", f"{seat}'s free roll"]
        # An attack's key has named the stat, which leaves room for the result.
        tight = throw.purpose == "attack"
        told = [(e, e.short() if tight else e.long()) for e in self.happening.events]
        first, *rest = [with_owner(e, text, self.happening.seat) for e, text in told if text]
        return [f"{seat} {first}" if tight else f"{seat}: {first}", *rest]
