"""What each game adds to a phone: facts to show, and its common actions as buttons."""

from typing import Any

from msgspec import Struct

from companion.rules.caster import offers
from companion.rules.caster.state import AETHERS, ELEMENTS
from companion.rules.gaia.board import reachable, square
from companion.rules.gaia.combat import ATTACK_STAT, aim
from companion.rules.maple.state import COLORS
from companion.rules.notation import Seat, other


class Button(Struct, frozen=True):
    """`words` is an action without its seat. With `then`, a second tap picks the action."""

    label: str
    words: str = ""
    note: str = ""
    color: str = ""
    take_turn: bool = False
    then: list["Button"] = []


Groups = list[tuple[str, list[Button]]]


class Extras:
    """A game that adds nothing is still played whole, from its forms."""

    def facts(self, match: Any, seat: Seat) -> list[str]:
        """The first stands under the seat's total."""
        return []

    def quick(self, match: Any, seat: Seat) -> Groups:
        return []

    def board(self, match: Any, seat: Seat) -> list[list[tuple[str, str]]] | None:
        """Rows from the top, of each square's name and what it is."""
        return None


def _hp(hits: range, heals: tuple[int, ...]) -> list[Button]:
    return [
        *(Button(f"−{amount}", f"damage {amount}") for amount in hits),
        *(Button(f"+{amount}", f"heal {amount}") for amount in heals),
    ]


class _Maple(Extras):
    def facts(self, match: Any, seat: Seat) -> list[str]:
        side = match.side(seat)
        items = f"Items: {side.items}" * bool(side.items)
        return [f"Level {side.level}", side.cards_under(), items, *map(str, side.monsters)]

    def quick(self, match: Any, seat: Seat) -> Groups:
        levels = [
            Button(color.title(), f"level {color}", color=color, take_turn=True)
            for color in COLORS[:4]
        ]
        monsters = [Button("Monster in", "spawn"), Button("Monster out", "remove")]
        return [
            ("Level up: +20 HP", levels),
            ("One hit on me, or healing", _hp(range(10, 70, 10), (10, 20))),
            ("Table", [*monsters, Button("Roll 2d8", "roll"), Button("End turn", "end")]),
        ]


class _Gaia(Extras):
    def facts(self, match: Any, seat: Seat) -> list[str]:
        side = match.side(seat)
        return [
            f"Cards: {' '.join(map(str, side.hand[:20])) or 'none'}",
            *(f"{stat.title()} {points}" for stat, points in side.stats.items()),
            f"Element: {side.element}" * bool(side.element),
            f"Weapon: {side.weapon}" * bool(side.weapon),
            f"At {side.at}" * bool(side.at),
            (f"Item back in {side.item_in}" if side.item_in else "Item ready") * match.rpg,
        ]

    def quick(self, match: Any, seat: Seat) -> Groups:
        def attack(kind: str, heavy: bool) -> Button:
            strike = aim(match, seat, kind, heavy)
            kill = strike.kill(match.side(other(seat)).hp)
            odds = f"hit {strike.chance * 100:g}%, mean {strike.mean:.3g}, kill {kill * 100:.3g}%"
            label, words = f"{kind.title()}{', heavy' * heavy}", f"attack {kind}{' heavy' * heavy}"
            return Button(label, words, "out of reach" if strike.out_of_reach else odds)

        def boost(stat: str) -> Button:
            amounts = [Button(f"{n:+}", f"boost {stat}={n}") for n in (-1, 1, 2, 3)]
            return Button(stat.title(), then=amounts)

        table = [Button("Draw five", "draw"), Button("Item", "item"), Button("Roll 2d8", "roll")]
        return [
            ("Attack", [attack(kind, heavy) for heavy in (False, True) for kind in ATTACK_STAT]),
            ("Boost", list(map(boost, ("power", "speed", "technique", "special")))),
            ("A card's effect on me", _hp(range(1, 6), (1, 2, 3))),
            ("Table", [*table, Button("Pass", "end")]),
        ]

    def board(self, match: Any, seat: Seat) -> list[list[tuple[str, str]]] | None:
        if match.mode != "board":
            return None
        marks = dict.fromkeys(reachable(match, seat), "in reach")
        marks |= {match.side(other(seat)).at: "enemy", match.side(seat).at: "you"}
        rows = [[square(x, y) for x in range(match.size)] for y in reversed(range(match.size))]
        return [[(name, marks.get(name, "")) for name in row] for row in rows]


class _Caster(Extras):
    def facts(self, match: Any, seat: Seat) -> list[str]:
        side = match.side(seat)
        pool = ", ".join(f"{count} {kind}" for kind, count in side.aether.items() if count)
        return [
            f"Aether: {pool or 'empty'}",
            "Has the coin" * side.coin,
            f"Barriers: {side.barriers}" * bool(side.barriers),
            "Next to resolve" * (match.chase[:1] == [seat]),
            *(label for _, label in offers.cards(match, seat)),
        ]

    def quick(self, match: Any, seat: Seat) -> Groups:
        def each(label: str, words: str, kinds: tuple[str, ...]) -> Button:
            return Button(label, then=[Button(kind, words.format(kind)) for kind in kinds])

        call = each("Call", "call {}", (*ELEMENTS, "facedown"))
        attacks = [Button("Attack", "attack"), Button("Double", "attack double")]
        return [
            ("Aether", [call, each("Add one", "aether {}", AETHERS), Button("Coin", "coin")]),
            ("Pay", [each(f"Pay {n}", f"pay {n} {{}}", AETHERS) for n in range(1, 9)]),
            ("Table", [*attacks, Button("Roll 2d8", "roll"), Button("End turn", "end")]),
        ]


EXTRAS: dict[str, Extras] = {"maple": _Maple(), "gaia": _Gaia(), "caster": _Caster()}
