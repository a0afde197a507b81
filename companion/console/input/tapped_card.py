"""What a card at a reader means, and for which seat."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from companion.console.input.open_screens import OpenScreens
from companion.console.requests import Beep, Submit
from companion.console.screens.amount import Picker
from companion.console.screens.board import BoardScreen
from companion.console.screens.card_list import CardList
from companion.console.screens.interruptions import Refused
from companion.console.screens.kinds import Cover, Draft, Next, Screen
from companion.console.screens.offers import open_offer
from companion.console.screens.tags.one_tag import tag_menu, which_card
from companion.console.screens.turn.aiming import Aiming
from companion.console.screens.turn.walk import Walk
from companion.console.seat_context import SeatContext
from companion.controls import Press, Scan
from companion.rules.attempts import TargetSign
from companion.rules.notation import Action, Seat
from companion.rules.pieces.clauses import CHARACTER
from companion.rules.pieces.piece import CardMatch, Piece
from companion.rules.pieces.tag_codes import with_tag
from companion.rules.refusals import Invalid, Refusal, Untold
from companion.rules.shelf.cards import Card
from companion.rules.shelf.copies import bound_piece, unbound_pieces
from companion.rules.shelf.tagging import holder_of
from companion.rules.view.card_rows import CardRows, places_to_look
from companion.rules.view.offers import Do, Pick


class Meant(NamedTuple):
    context: SeatContext
    move: Next
    # The open screen that the card was meant for, if it was for one.
    taker: Screen | None = None


def meaning_of(screens: OpenScreens, at_controls: SeatContext, scan: Scan) -> Meant:
    """`at_controls` is of the seat that the controls beside the reader serve."""
    meant = _TappedCard(screens, at_controls, scan).meaning()
    if not screens.controls.solo or meant.context.seat == at_controls.seat:
        return meant
    # With one panel, whatever comes of it must be seen there, and must hide no entry.
    stack, move = screens.stacks[at_controls.seat], meant.move
    if isinstance(move, Screen) and not (isinstance(move, Cover) or stack.draft):
        stack.close_all()
        return meant
    if isinstance(move, Submit):
        move = structs.replace(move, seat=at_controls.seat)
    return Meant(at_controls, move)


class _Offered(Picker):
    """The ways to play a tapped card, such as by its Break."""


class _TappedCard:
    def __init__(self, screens: OpenScreens, at_controls: SeatContext, scan: Scan) -> None:
        self._screens, self._scan, self._code = screens, scan, scan.code
        self._facts, self._by_hand = at_controls.facts, at_controls.by_hand
        match = self._facts.match
        # The reader's own seat comes first, or for a shared one the active seat.
        first = scan.station or (match.active if match else at_controls.seat)
        self._seats = sorted(at_controls.names, key=lambda seat: seat != first)

    def meaning(self) -> Meant:
        press, first = Press(None, "reader", scan=self._scan), self._context(self._seats[0])
        readers = self._facts.readers.known if self._facts.readers else {}
        for context in map(self._context, self._seats):
            screen = self._open_screen(context)
            # A seat that has no reader may borrow another's.
            is_its = self._scan.station in (None, context.seat) or context.seat not in readers
            if screen and is_its and screen.takes(context, press):
                return Meant(context, screen.press(context, press), screen)
        if self._scan.fault:
            return self._refusal(first, self._scan.fault)
        if self._screens.set_up or not (first.playing and first.game.cards):
            return self._refusal(first, "First start a match of a game with cards")
        card = first.view.shelf.tagged(self._code)
        if card is None:
            is_another_games = holder_of(self._facts.shelves, self._code)
            return Meant(first, (tag_menu if is_another_games else which_card)(first, self._code))
        context, match = self._served(card), first.match
        if isinstance(match, CardMatch) and (reason := match.set_aside(self._code)):
            return self._refusal(context, f"That {card.name} {reason}")
        if piece := bound_piece(match, self._code):
            return self._as_target([piece], is_sure=True) or self._selected(context, piece)
        alike = unbound_pieces(match, card)
        if isinstance(self._open_screen(context), CardList):
            return self._played(context, card, [])
        return self._as_target(alike, is_sure=False) or self._played(context, card, alike)

    def _served(self, card: Card) -> SeatContext:
        first = self._context(self._seats[0])
        if self._scan.station:
            return first
        contexts = list(map(self._context, self._seats))
        owners = [each for each in contexts if card in each.view.deck_cards()]
        if len(owners) == 1:
            return owners[0]
        # A seat that has a passing chance, such as a Break, is the one that is about to play.
        is_in_hand = bound_piece(first.match, self._code) is None
        for each in contexts if is_in_hand else ():
            has_a_chance = any(prompt.chance for prompt in each.view.prompts())
            if has_a_chance and not _is_accepted(first, [first.view.action("card", card.name)]):
                return each
        return first

    def _as_target(self, pieces: Sequence[Piece], *, is_sure: bool) -> Meant | None:
        """The first of them that is awaited. Unless it `is_sure`, the copy may be none of them."""
        for context, taker, choices in self._awaited():
            for piece in pieces:
                aimed = [choice.actions for choice in choices if choice.target == piece.id]
                # Each of two abilities may aim at it, and then the dial has to choose.
                if len(aimed) == 1 and (is_sure or _is_accepted(context, aimed[0])):
                    return _submitted(context, self._binding(aimed[0], piece), taker)
            if is_sure and choices and context.view.is_held_up():
                source = context.steps[0].source
                return self._refusal(context, f"{pieces[0].label} is no target for {source}")
        return None

    def _awaited(self) -> Iterator[tuple[SeatContext, Screen | None, list[Do]]]:
        """Each seat's choices of a target. What is due waits whether or not it is on show."""
        for context in map(self._context, self._seats):
            screen = self._open_screen(context)
            choices = screen.offered(context) if screen else ()
            if context.view.is_held_up():
                is_on_show = bool(choices) and not isinstance(screen, Draft)
                screen = screen if is_on_show else None
                choices = context.steps[0].choices().choices if context.steps else ()
            targets = () if isinstance(choices, CardRows) else choices
            yield context, screen, [choice for choice in targets if choice.target]

    def _selected(self, context: SeatContext, piece: Piece) -> Meant:
        def on_the_board(context: SeatContext) -> BoardScreen:
            return BoardScreen(context, context.view.board, open_offer, piece.id)

        aiming = Aiming(context, piece.id, on_the_board, lambda on: self._binding(on, piece))
        return Meant(context, on_the_board(context) if aiming.is_over(context) else aiming)

    def _played(self, context: SeatContext, card: Card, alike: Sequence[Piece]) -> Meant:
        """`alike` are the pieces that it may be after all, if they came in without a tap."""
        screen, code = self._open_screen(context), self._code
        if isinstance(screen, CardList):
            return _submitted(context, with_tag(screen.playing(context, card.name), code), screen)
        choices = screen.offered(context) if screen else ()
        for choice in (choices[at] for at in places_to_look(choices, card.name)):
            if (choice.actions[-1].verb, choice.actions[-1].words[:1]) == ("card", (card.name,)):
                return _submitted(context, with_tag(choice.actions, code), screen)
        skipped = self._screens.home(context.seat).walk(context).skipped(self._facts)
        try:
            offer = context.view.tapped(card, skipped)
        except Invalid as fault:
            return self._refusal(context, *fault.reasons)
        if context.game.effects:
            offer = _tagged(offer, code)
        # One card takes the place of another that was only offered.
        taker = screen if isinstance(screen, _Offered) else None
        if isinstance(offer, Pick):
            return Meant(context, _Offered(offer, context.now), taker)
        own = [piece for piece in alike if piece in context.view.own.pieces()]
        if own and not _is_accepted(context, offer.actions):
            return self._selected(context, own[0])
        return _submitted(context, offer.actions, taker, self._target_sign(context, alike))

    def _target_sign(self, context: SeatContext, alike: Sequence[Piece]) -> TargetSign | None:
        match = context.match
        if isinstance(match, CardMatch) and match.left.get(self._code) == match.turn:
            return "just left play"
        if alike:
            return "one is in play"
        if any(choices for each, _, choices in self._awaited() if each.seat != context.seat):
            return "target awaited"
        return None

    def _refusal(self, context: SeatContext, *reasons: str) -> Meant:
        """A walk tells it in passing. A refusal would take the push that is meant for the step."""
        if isinstance(screen := self._open_screen(context), Walk):
            self._screens.home(context.seat).news.say(". ".join(reasons), context.now)
            return Meant(context, Beep("refused"), screen)
        return Meant(context, Refused(context, reasons, None, over_form=False))

    def _binding(self, actions: tuple[Action, ...], piece: Piece) -> tuple[Action, ...]:
        is_new = not piece.tags and piece.noun != CHARACTER
        return with_tag(actions, self._code, piece.id) if is_new else actions

    def _context(self, seat: Seat) -> SeatContext:
        return self._screens.context(seat, self._facts, by_hand=self._by_hand)

    def _open_screen(self, context: SeatContext) -> Screen | None:
        return self._screens.stacks[context.seat].beneath_cover


def _submitted(
    context: SeatContext,
    actions: tuple[Action, ...],
    taker: Screen | None,
    sign: TargetSign | None = None,
) -> Meant:
    from_draft = isinstance(taker, Draft)
    request = Submit(context.seat, actions, target_sign=sign, from_draft=from_draft, walks_on=True)
    return Meant(context, request, taker)


def _is_accepted(context: SeatContext, actions: Sequence[Action]) -> bool:
    """Or would be, once the table has been told more of the card."""
    outcome = context.preview(actions)
    return isinstance(outcome, Untold) or not isinstance(outcome, Refusal)


def _tagged(offer: Do | Pick, code: str) -> Do | Pick:
    def tagged(choice: Do) -> Do:
        return structs.replace(choice, actions=with_tag(choice.actions, code))

    if isinstance(offer, Pick):
        return structs.replace(offer, choices=list(map(tagged, offer.choices)))
    return tagged(offer)
