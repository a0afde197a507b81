"""Whether an input was meant. Controls, pads and phones all ask here before their actions count."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from companion.rules.attempts import Attempt, Question, Unsent
from companion.rules.events import CounterChanged, Rolled, TurnPassed
from companion.rules.grammar import bind
from companion.rules.notation import Action
from companion.rules.referee import STARTING_VERBS, TABLE_VERBS, Outcome, preview, verbs_of
from companion.rules.refusals import Invalid, Refusal
from companion.rules.series import REMATCH, score_of
from companion.rules.state import Match
from companion.rules.update import Update
from companion.storage.errors import StorageError
from companion.table.table import Table

# After a turn has passed, no hand passes it again for so long.
PASSING_SECONDS = 1.5
_TOO_SHORT = "That was too short for a hold"
_CLOSED = "Your screen had just changed"


class _Passing(NamedTuple):
    """The action that passed the turn. Over a slow link it is shown well after it was made."""

    action: Action
    made_at: float
    shown_at: float


class Slips:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._passing: _Passing | None = None
        self._last_attempt: Attempt | None = None

    def hear(self, update: Update, now: float) -> None:
        attempt, self._last_attempt = self._last_attempt, None
        if update.kind not in ("step", "clock"):
            self._passing = None
        elif update.find(TurnPassed):
            is_its_attempt = attempt and attempt.actions[-1].seat == update.seat
            made_at = attempt.at if attempt and is_its_attempt else None
            self._passing = _Passing(update.actions[-1], now if made_at is None else made_at, now)

    def turn_just_passed(self, at: float) -> bool:
        """Whether the press that passed it, or the sight of that, came just before this time."""
        passing = self._passing
        if passing is None:
            return False
        since = passing.shown_at if at >= passing.shown_at else passing.made_at
        return at < since + PASSING_SECONDS

    def questions(self, attempt: Attempt, unsent: Sequence[Unsent]) -> list[Question]:
        """In the order in which to ask them. A yes to one is no yes to the next."""
        self._last_attempt = attempt
        verbs = [action.verb for action in attempt.actions]
        if verbs == ["end"] and attempt.at is not None and self.turn_just_passed(attempt.at):
            return [Question("Too soon", ("This turn has only just begun",), "", "too soon")]
        questions = self._about_unsent(attempt.actions, unsent)
        is_by_hand = attempt.at is not None
        if is_by_hand and (doubt := self._doubt(attempt, unsent) or self._unfinished(attempt)):
            questions.append(doubt)
        # What the rules refuse does no harm. If that is overridden, it comes here again.
        is_refused = questions and verbs[0] not in TABLE_VERBS and not self._after(attempt.actions)
        return [] if is_refused else questions

    def is_typo(self, action: Action) -> bool:
        """Whether it fails as words, before the match has any say. Only its sender can mend it."""
        match = self._table.match
        verb = verbs_of(self._table.games.of(match) if match else None).get(action.verb)
        if verb is None or action.seat is None:
            return action.verb != "card"  # any words may be a card's name
        try:
            bind(action, verb.params)
        except Invalid:
            return True
        return False

    def _doubt(self, attempt: Attempt, unsent: Sequence[Unsent]) -> Question | None:
        first, *rest = attempt.actions
        if first.verb == "end" and rest:
            signs = {
                "That card has just left play": attempt.target_sign == "just left play",
                "That card is in play too": attempt.target_sign == "one is in play",
                "{} is choosing a target": attempt.target_sign == "target awaited",
                _TOO_SHORT: attempt.nearly_a_hold,
                _CLOSED: attempt.screen_closed or attempt.misaimed,
                "Your entry is still open": any(each.seat == attempt.seat for each in unsent),
                "It has hardly begun": self._table.turn_is_fresh,
            }
            why = tuple(reason for reason, holds in signs.items() if holds)[:1]
            if why:
                return Question("End {}'s turn?", why, "End their turn", "doubtful", first.seat)
        elif first.verb == "end" and attempt.nearly_a_hold:
            return Question("End the turn?", (_TOO_SHORT,), "End it", "doubtful")
        elif self._may_be_a_repeat(attempt):
            why = ("The turn has only just passed",)
            return Question("Did you mean that?", why, "Yes", "doubtful")
        elif attempt.misaimed:
            return Question("Did you mean that?", (_CLOSED,), "Yes", "doubtful")
        return None

    def _may_be_a_repeat(self, attempt: Attempt) -> bool:
        """Of what passed the turn: a NEXT made before that was shown, or one finger on two of
        a game's attack keys, of which the second would attack in the new round."""
        passing, action, at = self._passing, attempt.actions[0], attempt.at
        if passing is None or at is None or not self._table.turn_is_fresh:
            return False
        if action.verb == "end":
            return at < passing.shown_at
        is_alike = (action.seat, action.verb) == (passing.action.seat, passing.action.verb)
        return is_alike and not attempt.prepared and self.turn_just_passed(at)

    def _unfinished(self, attempt: Attempt) -> Question | None:
        """No undo goes back past a change of match, so no single press leaves these behind."""
        match, first = self._table.match, attempt.actions[0]
        if match is None or attempt.prepared:
            return None
        if first.verb == "resume" and not match.over:
            reason = "The one on the table is not decided. History can resume it"
            return Question("Switch to that match?", (reason,), "Switch")
        if first.verb != "new":
            return None
        reasons, score = [], score_of(match)
        if not match.over and self._table.head.position.undo:
            reasons.append("This one is not decided. History can resume it")
        if score.best and score.played and not score.winner and REMATCH.key not in first.words:
            reasons.append("The series is not decided, and its score starts again")
        return Question("Start a new match?", tuple(reasons), "Start it") if reasons else None

    def _about_unsent(self, actions: Sequence[Action], unsent: Sequence[Unsent]) -> list[Question]:
        """One for each seat that could lose something."""
        questions: list[Question] = []
        for each in unsent:
            if all(asked.about != each.seat for asked in questions) and self._spoils(actions, each):
                why = (f"{{}} is entering: {each.label}. That could be spoilt",)
                questions.append(
                    Question("{} isn't done. Go on?", why, "Go on", "spoils", each.seat)
                )
        return questions

    def _spoils(self, actions: Sequence[Action], unsent: Unsent) -> bool:
        """Whether the match would then be another or be over, or what is unsent would be refused,
        or would come too late to do what it would now."""
        match, verb = self._table.match, actions[0].verb
        if verb in (*STARTING_VERBS, "resume"):
            return True
        if verb == "clock" or unsent.for_next_match or match is None or match.over:
            return False
        if verb in ("undo", "redo"):
            with suppress(Refusal, StorageError):
                after = self._table.match_after("undo" if verb == "undo" else "redo")
                return self._is_lost(unsent, after)
            return False
        return any(
            self._is_lost(unsent, outcome.match) or self._comes_too_late(unsent, thrown, outcome)
            for thrown in self._with_any_luck(actions)
            if (outcome := self._after(thrown))
        )

    def _is_lost(self, unsent: Unsent, after: Match[Any] | None) -> bool:
        if after is None or after.over:
            return True
        is_possible = bool(unsent.actions and self._after(unsent.actions))
        return is_possible and not self._after(unsent.actions, after)

    def _comes_too_late(self, unsent: Unsent, actions: Sequence[Action], outcome: Outcome) -> bool:
        """As a hit on a monster does after the turn's end, which clears its damage."""
        changed = [event.seat for event in outcome.events if isinstance(event, CounterChanged)]
        passes = any(isinstance(event, TurnPassed) for event in outcome.events)
        if not (passes or unsent.seat in changed):
            return False
        early = self._after([*unsent.actions, *actions])
        late = self._after([*actions, *unsent.actions])
        return early is not None and late is not None and early.match != late.match

    def _with_any_luck(self, actions: Sequence[Action]) -> Iterator[Sequence[Action]]:
        """An attack's dice aren't thrown yet, so each is tried at its lowest and its highest."""
        *before, last = actions
        outcome = self._after(actions)
        events = outcome.events if outcome and "dice" not in dict(last.options) else []
        throw = next((event for event in events if isinstance(event, Rolled)), None)
        if throw is None or throw.purpose != "attack":
            yield actions
            return
        for faces in product(("1", str(throw.sides)), repeat=len(throw.faces)):
            yield [*before, last.with_option("dice", ",".join(faces))]

    def _after(self, actions: Sequence[Action], match: Match[Any] | None = None) -> Outcome | None:
        """What they would do to that match, or to the one on the table. None if it is refused."""
        table = self._table
        outcome = preview(table.games, match or table.match, actions, table.shelves.by_game)
        return None if isinstance(outcome, Refusal) else outcome
