"""Which seat a set of controls serves. One that both players share follows the turn."""

from collections.abc import Mapping

from companion.console.situation import Situation
from companion.console.stack import Stack
from companion.controls import Station
from companion.rules.notation import SEATS, Seat, other


class Seating:
    def __init__(self, stacks: Mapping[Seat, Stack], *, solo: bool) -> None:
        self.solo, self._stacks = solo, stacks
        self.stations: tuple[Station, ...] = ("p1",) if solo else SEATS
        # Who was active when the controls were handed to the other seat.
        self._swapped_from: Seat | None = None

    def seat_at(self, station: Station | None, situation: Situation) -> Seat:
        if not self.solo:
            return station or "p1"
        for seat in SEATS:
            if self._stacks[seat].entry:
                return seat  # an open entry is never hidden
        for seat in SEATS:
            if self._stacks[seat].pages:
                return seat  # or a card that changes who is active would hand the keys over
        active = _active(situation)
        return other(active) if self._swapped_from else active

    def station_of(self, seat: Seat) -> Station:
        return "p1" if self.solo else seat

    def swap(self, situation: Situation) -> None:
        self._swapped_from = None if self._swapped_from else _active(situation)

    def follow(self, situation: Situation, *, afresh: bool) -> None:
        """A swap lasts until the turn passes, or the match is another."""
        if afresh or _active(situation) != self._swapped_from:
            self._swapped_from = None


def _active(situation: Situation) -> Seat:
    return situation.match.active if situation.match else "p1"
