"""Takes a press that was meant to the screen that it is for, and follows up what that asks."""

from msgspec import structs

from companion.console.input.open_screens import OpenScreens
from companion.console.input.questions import chances
from companion.console.input.undo_key import undo
from companion.console.requests import Beep, Request, Submit
from companion.console.screens.amount import Amount
from companion.console.screens.dice import dice_menu, real_dice_form
from companion.console.screens.interruptions import Again
from companion.console.screens.kinds import (
    LETTERS,
    Cover,
    Draft,
    Go,
    Next,
    Popup,
    Screen,
    Serve,
    Then,
)
from companion.console.screens.offers import open_offer, untold_form
from companion.console.screens.serving import seat_to_serve
from companion.console.screens.set_up import SetUp
from companion.console.screens.turn.walk import Walk
from companion.console.seat_context import SeatContext
from companion.console.table_facts import Preferences
from companion.controls import HOLD_SECONDS, Press
from companion.rules.notation import USUAL_SEATS, Seat

# A tap this long may have been meant as a hold.
_NEARLY_A_HOLD_SECONDS = 0.6 * HOLD_SECONDS


class Router:
    """For one press."""

    def __init__(self, screens: OpenScreens, context: SeatContext, press: Press) -> None:
        self._screens, self._context, self._press = screens, context, press
        self._stack, self._filter = screens.stacks[context.seat], screens.press_filter
        # The screen that took the press, or None if it had its meaning from the home screen.
        self._taker: Screen | None = None

    def route(self) -> Request | None:
        if self._press.control == "undo":
            # It counts, so a quick second one is meant too.
            return undo(self._screens, self._context, self._press)
        request = self._follow(self._offer())
        self._stack.timed_out, self._stack.late_until = False, {}
        return request

    def route_scan(self, move: Next, taker: Screen | None) -> Request | None:
        """For a tapped card, which every reader answers with a sound."""
        stack, self._taker = self._stack, taker
        stack.cover = None
        if taker:
            self._touch()
        elif stack.draft and not isinstance(move, Cover):
            return self._point_out()
        elif not isinstance(move, Cover):
            stack.popups = [popup for popup in stack.popups if isinstance(popup, Walk)]
        if isinstance(move, Screen | Then):
            self._screens.home(self._context.seat).news.mark_read()
        request = self._follow(move)
        stack.timed_out, stack.late_until = False, {}
        return request or Beep("accepted")

    def _offer(self) -> Next:
        context, press, stack = self._context, self._press, self._stack
        if stack.cover and not stack.cover.takes(context, press):
            stack.cover = None
            # D is Back nearly everywhere else, so it may only have been meant to clear this.
            stack.late_until["d"] = float("inf")
        top, home = self._screens.top(context.seat), self._screens.home(context.seat)
        has_a_selection = isinstance(top, Popup | Draft) and not isinstance(top, Amount)
        is_for_top = top.takes(context, press) and not (press.is_amount and has_a_selection)
        if top is not home and is_for_top:
            self._taker = top
            self._touch()
            if isinstance(top, Draft):
                top.pointed_at = float("-inf")
            return top.press(context, press)
        if press.control == "roll":
            return dice_menu() if press.hold else self._roll()
        if press.control == "next":
            return self._hand_on() if press.hold and context.can_hand_on else self._next()
        stack.close_popups()
        if self._screens.set_up or stack.popups:
            return self._point_out()  # the draft is over a screen with other keys
        return home.press(context, press)

    def _roll(self) -> Next:
        """A free throw changes no match. All that a double tap could spoil is the first throw,
        so it is dropped only while that is on the panel."""
        context = self._context
        account = self._screens.home(context.seat).news.account(context.now)
        if self._filter.is_repeat and account and account.throw:
            return Go.STAY
        return structs.replace(context.submit("roll"), counts=True)

    def _hand_on(self) -> Next:
        if self._stack.draft:
            return self._point_out()
        self._stack.close_popups()
        return seat_to_serve(self._context)

    def _serve(self, seat: Seat) -> Beep | None:
        context, screens = self._context, self._screens
        self._stack.close_popups()
        news = screens.home(context.seat).news
        if seat != context.seat and screens.controls.is_lent(seat):
            news.say(context.line_about(seat, "{} is on another dial"), context.now)
            return Beep("refused")
        screens.controls.hand_on(context.seat, seat, context.facts)
        if len(context.names) > len(USUAL_SEATS):
            news.say(context.line_about(seat, "The dial is {}'s"), context.now, in_passing=True)
        return None

    def _next(self) -> Next:
        context, screens = self._context, self._screens
        if self._stack.draft:
            return self._point_out()
        if screens.set_up or not context.playing:
            return Go.STAY
        # Any NEXT ends the turn of a seat that has no controls of its own.
        shared = context.solo or context.match.active not in screens.controls.stations
        move = open_offer(context, lambda context: context.view.next(shared), "next")
        # Where the keys are shared, this may be another player's hand, which the table asks first.
        if not (context.solo and chances(context, self._stack)):
            self._stack.close_popups()
        if screens.home(context.seat).news.clear_dice(context):
            self._filter.spend(self._press)
            return Go.STAY
        if isinstance(move, Again) and context.by_hand and context.facts.turn_just_passed:
            return Go.STAY  # it would only offer what the table won't do
        for stack in screens.stacks.values():
            if stack.draft:
                stack.draft.point_out(context.now)
        return move

    def _follow(self, move: Next) -> Request | None:
        if isinstance(move, Submit):
            form = untold_form(self._context, move) or real_dice_form(self._context, move)
            move = form or self._as_made(move)
        if not self._may_be_repeated(move):
            self._filter.spend(self._press)
        if move is Go.STAY:
            return None
        if isinstance(move, Screen):
            return self._open(move)
        if isinstance(move, Go):
            self._go(move)
            return None
        if isinstance(move, Serve):
            return self._serve(move.seat)
        if isinstance(move, Then):
            self._stack.close_all()
            self._stack.open(move.popup, self._context.facts)
            return move.request
        if not isinstance(move, Submit | Beep | Preferences):
            self._stack.close_popups()
        return move

    def _may_be_repeated(self, move: Next) -> bool:
        """Otherwise a double tap's second half would work a screen that nobody has seen."""
        if isinstance(move, Submit):
            return move.counts
        if self._taker and (move is Go.STAY or isinstance(move, Draft)):
            return self._press.control in self._taker.stepping_keys
        return move is Go.STAY or isinstance(move, Beep)

    def _as_made(self, request: Submit) -> Submit:
        """With what the table needs to know of the press, to judge whether it was a slip."""
        context, press, stack = self._context, self._press, self._stack
        if not context.by_hand or request.agreed:
            return request
        has_a_hold = press.control in LETTERS or (press.control == "next" and context.can_hand_on)
        return structs.replace(
            request,
            at=press.at,
            prepared=self._taker is not None,
            nearly_a_hold=has_a_hold and press.seconds >= _NEARLY_A_HOLD_SECONDS,
            screen_closed=stack.timed_out,
            misaimed=context.now < stack.late_until.get(press.control, 0) and not press.hold,
        )

    def _open(self, screen: Screen) -> Request | None:
        stack, is_cover = self._stack, isinstance(screen, Cover)
        if stack.draft and not is_cover and not self._leads_on_from_the_draft():
            return self._point_out()
        if isinstance(screen, SetUp):
            self._screens.open_set_up(screen, self._context)
        else:
            stack.open(screen, self._context.facts)
        return Beep("refused") if is_cover else None

    def _leads_on_from_the_draft(self) -> bool:
        """As an amount leads to its element, or an overridden form to its real dice."""
        draft = self._stack.draft
        return self._taker is draft or bool(self._taker and draft and draft.mendable)

    def _go(self, move: Go) -> None:
        screens, context = self._screens, self._context
        leaves_set_up = self._taker is screens.set_up or move is Go.HOME
        if screens.set_up and leaves_set_up:
            screens.close_set_up(context.facts, context.seat)
        elif move is Go.HOME:
            self._stack.close_popups()
        elif self._taker:
            self._stack.close(self._taker)

    def _point_out(self) -> Beep:
        """For a key that would drop or hide the seat's open draft."""
        if draft := self._stack.draft:
            draft.point_out(self._context.now)
            self._touch()
        return Beep("refused")

    def _touch(self) -> None:
        facts = self._context.facts
        if isinstance(self._taker, SetUp):
            self._screens.set_up_touched = (facts.now, facts.seq)
        else:
            self._stack.touch(facts)
