"""The last thing that happened, as the band shows it: its dice and its arithmetic."""

import re

from companion.console.canvas import BAND, DIE_PITCH, Canvas
from companion.console.font import MEDIUM
from companion.console.prose import tell
from companion.console.screen import Desk
from companion.console.view import Event
from companion.rules.notation import parse

GLANCE_SECONDS = 5.0


class News:
    def __init__(self, event: Event, at: float) -> None:
        self._event, self.at = event, at
        action = parse(event.lines[-1]) if event.kind == "step" else None
        self._seat = action.seat if action else None
        self._verb = action.verb if action else event.kind
        self._faces: list[int] = event.results.get("dice", [])
        self._cleared = False

    def is_attack_by(self, desk: Desk) -> bool:
        """Whether this seat's own attack dice are still on show."""
        return (
            self._verb == "attack"
            and bool(self._faces)
            and self._is_own(desk)
            and not self._cleared
        )

    def clear_dice(self) -> None:
        self._cleared = True

    def draw_dice(self, canvas: Canvas, desk: Desk) -> bool:
        """Whether there were any to draw. They take the whole band."""
        if self._cleared or self._verb not in ("attack", "check", "roll") or not self._faces:
            return False
        if (until := self._dice_until(desk)) is not None:
            if canvas.now >= until:
                return False
            canvas.again_at(until)
        faces = self._faces
        if self._event.results["sides"] == 8 and len(faces) <= 3:
            for index, face in enumerate(faces):
                canvas.d8(index * DIE_PITCH, face, solid=index > 0)
            x = len(faces) * DIE_PITCH + 2
        else:
            x = canvas.text(0, BAND[0] + 3, str(sum(faces)), font=MEDIUM) + 6
        tell(canvas, self._dice_words(desk), self.at, x=x)
        return True

    def words(self, desk: Desk) -> list[str]:
        said = list(self._event.said)
        if self._event.overrides:
            said.append("Card says so")
        if (
            self._seat
            and self._seat != desk.seat
            and self._verb not in ("end", "concede", "attack")
        ):
            said[0] = f"{self._seat.upper()}: {said[0]}"
        return said

    def _dice_until(self, desk: Desk) -> float | None:
        """One's own dice stay, unless they would hide a win or a reminder."""
        if desk.face and desk.match.winner:
            return self.at + GLANCE_SECONDS / 2
        prompted = self._verb != "attack" and desk.face and desk.face.prompt(desk)
        return self.at + GLANCE_SECONDS if prompted or not self._is_own(desk) else None

    def _is_own(self, desk: Desk) -> bool:
        return desk.solo or self._seat == desk.seat

    def _dice_words(self, desk: Desk) -> list[str]:
        faces = self._faces
        if self._verb == "roll" and len(faces) == 2 and self._event.results["sides"] == 8:
            return [f"Hit {faces[0]}, dmg {faces[1]}", f"{(self._seat or '').upper()}'s free roll"]
        if self._verb != "attack":
            return self.words(desk)
        # The key has named the stat and the dice show their sum, which leaves room for the result.
        judged, *rest = self._event.said
        kept = [s for s in rest if not re.fullmatch(r"Round \d+|\d \+ \d = \d+", s)]
        return [re.sub(r" [A-Z]\w+", "", judged), *kept]
