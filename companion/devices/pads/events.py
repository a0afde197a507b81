"""From a pad's events to presses and touches, on the table's clock."""

from typing import cast

from companion.controls import KEYS, Key, Press, Station, Touch

_KEY = "|".join(KEYS)
EVENT = rf"(?:=?[+-]\d{{1,4}}|(?i:{_KEY})|[_^](?:{_KEY}))/\d{{1,6}}(?:/\d{{1,3}})?"
# Two crystals differ by far less than this.
_MOST_DRIFT = 0.0005


class PadClock:
    """Where a pad's milliseconds lie on our clock. A line can be late but never early, so the
    one that came the most promptly tells the most."""

    def __init__(self) -> None:
        self._start, self._told_at = float("inf"), 0.0

    def tell(self, milliseconds: int, now: float) -> None:
        drifted = self._start + (now - self._told_at) * _MOST_DRIFT
        self._start, self._told_at = min(drifted, now - milliseconds / 1000), now

    def ours(self, milliseconds: int) -> float:
        return self._start + milliseconds / 1000


class Events:
    """Keeps count of the keys that are down, so that a lost link can lift them."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._down: list[Key] = []

    def read(self, name: str, at: float, seconds: float = 0) -> list[Press | Touch]:
        if name[0] in "+-":
            return [Press(self._station, "dial", steps=int(name), at=at)]
        if name[0] == "=":
            steps = int(name[1:])
            return [Press(self._station, "dial", steps=steps, at=at, by_keys=True, is_amount=True)]
        key = cast(Key, name.lstrip("_^").lower())
        if name[0] in "_^":
            return self._touch(key, name[0] == "_", at)
        return [Press(self._station, key, hold=name.isupper(), at=at, seconds=seconds)]

    def lift_all(self, at: float) -> list[Press | Touch]:
        return [touch for key in list(self._down) for touch in self._touch(key, False, at)]

    def _touch(self, key: Key, down: bool, at: float) -> list[Press | Touch]:
        if down == (key in self._down):
            return []
        (self._down.append if down else self._down.remove)(key)
        return [Touch(self._station, key, down, at)]
