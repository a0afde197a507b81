"""Routes each press to the screen that its seat has open, and draws both seats' panels."""

from typing import NamedTuple

from PIL import Image

from companion.console.amount import Amount
from companion.console.canvas import Canvas
from companion.console.dice import by_hand, dice_menu
from companion.console.face import Face
from companion.console.faces import FACES
from companion.console.form import Picker
from companion.console.home import Home
from companion.console.idle import Idle
from companion.console.news import News
from companion.console.pages import Alert, Question, Refused
from companion.console.screen import Desk, Move, Next, Screen, Then
from companion.console.view import Act, Beep, Event, Preferences, Request, View
from companion.controls import SCREEN, Led, Press, Sound, Station
from companion.rules.notation import SEATS, Seat, other, parse

# Added to idle times, so that a wake-up at a deadline is never a rounding error short of it.
_HAIR = 1e-6


class Picture(NamedTuple):
    image: Image.Image
    # None when the panel should be off.
    contrast: int | None
    led: Led
    # When it will change by itself.
    due: float | None


class Console:
    def __init__(self, view: View, *, solo: bool = False, idle: Idle | None = None) -> None:
        self._solo, self._idle = solo, idle or Idle()
        self._home = Home()
        # What each seat has open, the topmost last.
        self.open: dict[Seat, list[Screen]] = {seat: [] for seat in SEATS}
        self._pressed_at = dict.fromkeys(SEATS, view.now)
        self._busy_at = view.now
        self._face: Face | None = None
        # With one set of controls: who was active when they were handed to the other seat.
        self._swapped_from: Seat | None = None
        self.change_match(view)

    def press(self, press: Press, view: View) -> Request | None:
        asleep = view.now - self._busy_at + _HAIR >= self._idle.blank_after
        self._busy_at = view.now
        if asleep:
            return None
        self._expire(view)
        desk = self.desk(press.station or "p1", view)
        self._pressed_at[desk.seat] = view.now
        if press.control == "undo":
            return self._undo(desk, press)
        if self._solo and press.control == "next" and press.hold:
            active = view.match.active if view.match else "p1"
            self._swapped_from = None if self._swapped_from else active
            self._pressed_at[other(desk.seat)] = view.now
            return None
        return self._follow(desk, self._offer(desk, press))

    def accepted(self, seat: Seat | None) -> None:
        """What this seat asked for is settled, so the screens that it went through can close.
        An amount that is still waiting for its push stays, as does a set-up beneath a roll."""
        if seat:
            self.open[seat][:] = [screen for screen in self.open[seat] if screen.outlasts_actions]

    def refused(self, act: Act, reason: str, *, overridable: bool, view: View) -> None:
        forced = Act(act.seat, tuple(action.forced() for action in act.actions))
        for seat in [act.seat] if act.seat else SEATS:
            stack = self.open[seat]
            self._drop_fleeting(seat)
            if not (stack and stack[-1].mendable):
                self.accepted(seat)
            beneath = stack[-1] if stack else self._home
            stack.append(Refused(reason, forced if overridable else None, beneath))
            self._pressed_at[seat] = view.now

    def happened(self, event: Event, view: View) -> Sound:
        """Every change to the match comes here, whoever made it."""
        self._busy_at = view.now
        if event.kind in ("new", "resume"):
            self.change_match(view)
        for seat in SEATS:
            # An override is for the position that was refused, and no other.
            self._drop_fleeting(seat)
        if view.match and view.match.active != self._swapped_from:
            self._swapped_from = None
        if self._face:
            self._face.notice(event)
        self._home.news = News(event, view.now)
        if view.match and view.match.winner and any(s.endswith(" wins") for s in event.said):
            return "lethal"
        levelled = event.kind == "step" and parse(event.lines[-1]).verb == "level"
        return "level-up" if levelled else "accepted"

    def change_match(self, view: View) -> None:
        self._face = None
        if view.match:
            self._face = FACES[view.match.game]()
            for event in view.recent:
                self._face.notice(event)
        self._home.news = News(view.recent[-1], view.now) if view.recent else None
        self._swapped_from = None
        for stack in self.open.values():
            stack[:] = [screen for screen in stack if isinstance(screen, Alert)]

    def alert(self, title: str, text: str) -> None:
        for stack in self.open.values():
            stack.append(Alert(title, text))

    def draw(self, station: Station, view: View) -> Picture:
        self._expire(view)
        idle = view.now - self._busy_at + _HAIR
        contrast = self._idle.contrast(idle, view.preferences.brightness)
        canvas, desk = Canvas(view.now), self.desk(station, view)
        if contrast is None:
            return Picture(canvas.image, None, "off", None)
        screen = self._top(desk.seat)
        screen.draw(canvas, desk)
        if screen is not self._home and screen.patience:
            canvas.again_at(self._touched_at(desk.seat) + screen.patience)
        canvas.again_at(self._busy_at + self._idle.next_change(idle))
        image = canvas.image
        if any(shift := self._idle.shift(idle)):
            image = Image.new("1", SCREEN)
            image.paste(canvas.image, shift)
        led = desk.face.led(desk) if desk.face and not desk.match.winner else "off"
        return Picture(image, contrast, led, canvas.due)

    def desk(self, station: Station, view: View) -> Desk:
        seat = station
        if self._solo:
            seat = view.match.active if view.match else "p1"
            seat = other(seat) if self._swapped_from else seat
        return Desk(seat, view, self._face, self._solo)

    def _top(self, seat: Seat) -> Screen:
        return self.open[seat][-1] if self.open[seat] else self._home

    def _offer(self, desk: Desk, press: Press) -> Next:
        """Hands the press down the seat's screens until one takes it."""
        stack, top = self.open[desk.seat], self._top(desk.seat)
        if press.control in ("roll", "next"):
            self._drop_fleeting(desk.seat)
            if press.control == "next":
                return self._next(desk)
            return dice_menu(desk) if press.hold else desk.act("roll")
        move = top.press(desk, press)
        if isinstance(top, Amount | Picker) and press.control == "push":
            stack.pop()
        if move is not Move.PASS:
            return move
        if top.fleeting:
            stack.pop()
            return self._offer(desk, press)
        if isinstance(top, Picker):
            self.accepted(desk.seat)
        return self._home.press(desk, press)

    def _next(self, desk: Desk) -> Next:
        top, news = self._top(desk.seat), self._home.news
        if isinstance(top, Question) and top.next_agrees:
            return top.yes
        waiting = {
            seat for seat in SEATS for screen in self.open[seat] if screen.point_out(desk.view.now)
        }
        # The other seat's amount is pointed out too, but can't hold up this seat's turn.
        if desk.seat in waiting or (waiting and self._solo):
            self._swapped_from = None if desk.match.active in waiting else desk.match.active
            return Beep("refused")
        if news and news.is_attack_by(desk):
            news.clear_dice()
            return Move.STAY
        if desk.face is None or any(screen.shared for screen in self.open[desk.seat]):
            return Move.STAY
        return desk.face.next(desk)

    def _undo(self, desk: Desk, press: Press) -> Request | None:
        """What is open is dropped first. A key that both share does so for both."""
        seats = [desk.seat] if press.station and not self._solo else list(SEATS)
        for seat in seats:
            self._drop_fleeting(seat)
        if any(self.open[seat] for seat in seats):
            for seat in seats:
                while self.open[seat]:
                    self._close_top(seat)
            return None
        return Act(
            seats[0] if len(seats) == 1 else None, (parse("redo" if press.hold else "undo"),)
        )

    def _follow(self, desk: Desk, move: Next) -> Request | None:
        stack = self.open[desk.seat]
        if isinstance(move, Act) and desk.view.preferences.real_dice:
            move = by_hand(desk, move) or move
        if isinstance(move, Then):
            stack[:] = [move.screen]
            return move.request
        if isinstance(move, Screen):
            for seat in SEATS if move.shared else ():
                self.open[seat][:] = [move]
            if not move.shared:
                stack.append(move)
        elif move is Move.BACK:
            self._close_top(desk.seat)
        elif move is Move.CLOSE:
            stack.clear()
        elif not isinstance(move, Move):
            if not isinstance(move, Act | Beep | Preferences):
                stack.clear()
            return move
        return None

    def _close_top(self, seat: Seat) -> None:
        if self.open[seat] and self.open[seat].pop().shared:
            self.open[other(seat)].clear()

    def _drop_fleeting(self, seat: Seat) -> None:
        self.open[seat][:] = [screen for screen in self.open[seat] if not screen.fleeting]

    def _touched_at(self, seat: Seat) -> float:
        shared = self._top(seat).shared
        return max(self._pressed_at.values()) if shared else self._pressed_at[seat]

    def _expire(self, view: View) -> None:
        for seat, stack in self.open.items():
            while stack:
                top, alone = stack[-1], view.now - self._touched_at(seat) + _HAIR
                bored = top.patience is not None and alone >= top.patience
                if not (bored or top.is_over(Desk(seat, view, self._face))):
                    break
                self._close_top(seat)
