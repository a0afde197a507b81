"""The last thing that happened, as the band shows it: its dice and its arithmetic."""

import math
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

    def shows_dice(self, desk: Desk) -> bool:
        rolled = self._verb in ("attack", "check", "roll") and bool(self._faces)
        return rolled and not self._cleared and desk.view.now < self._dice_until(desk)

    def is_attack_by(self, desk: Desk) -> bool:
        """Whether an attack made with these controls is still on show."""
        ours = desk.solo or self._seat == desk.seat
        return self._verb == "attack" and ours and self.shows_dice(desk)

    def clear_dice(self) -> None:
        self._cleared = True

    def draw_dice(self, canvas: Canvas, desk: Desk) -> bool:
        """Whether there were any to draw. They take the whole band."""
        if not self.shows_dice(desk):
            return False
        if (until := self._dice_until(desk)) < math.inf:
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

    def _dice_until(self, desk: Desk) -> float:
        """One's own dice stay, unless they would hide a win, a reminder or a hand."""
        face = desk.face
        if face and desk.match.winner:
            return self.at + GLANCE_SECONDS / 2
        hiding = self._verb != "attack" and face and (face.prompt(desk) or face.resting(desk))
        return self.at + GLANCE_SECONDS if hiding or self._seat != desk.seat else math.inf

    def _dice_words(self, desk: Desk) -> list[str]:
        faces = self._faces
        if self._verb == "roll" and len(faces) == 2 and self._event.results["sides"] == 8:
            return [f"Hit {faces[0]}, dmg {faces[1]}", f"{(self._seat or '').upper()}'s free roll"]
        if self._verb != "attack":
            return self.words(desk)
        # The key has named the stat and the dice show their sum, which leaves room for the result.
        judged, *rest = self._event.said
        kept = [s for s in rest if not re.fullmatch(r"Round \d+|\d \+ \d = \d+|.* wins", s)]
        kept = [re.sub(r"(?<=\+ 1) [a-z]+|, so 0", "", sentence) for sentence in kept]
        return [re.sub(r" [A-Z]\w+", "", judged), *kept]
