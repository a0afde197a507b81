"""A MapleStory match."""

from msgspec import Struct, field

from companion.rules.play import Play
from companion.rules.state import Match, Side

COLORS = ("green", "red", "gray", "blue", "none")
USUAL_HP = 200
USUAL_SHIELD = 10


class Monster(Struct):
    id: str
    atk: int | None = None
    hp: int | None = None
    damage: int = 0
    shield: int = USUAL_SHIELD
    boss: bool = False
    attacked: bool = False

    def __str__(self) -> str:
        parts = [f"ATK {self.atk}" * (self.atk is not None), f"HP {self.hp}" * bool(self.hp)]
        parts += [f"- {self.damage}" * bool(self.damage), "boss" * self.boss]
        return " ".join(filter(None, [self.id, *parts]))


class Turn(Struct):
    """How far a seat has got in the current turn."""

    levelled: bool = False
    acted: bool = False
    last_action: int = 0
    attacked: bool = False


class MapleSide(Side, kw_only=True):
    hp: int
    start_hp: int
    level: int = 0
    colors: dict[str, int] = field(default_factory=lambda: dict.fromkeys(COLORS, 0))
    items: int = 0
    monsters: list[Monster] = []
    this_turn: Turn = field(default_factory=Turn)

    def cards_under(self) -> str:
        return ", ".join(f"{count} {color}" for color, count in self.colors.items() if count)


class Maple(Match[MapleSide], kw_only=True):
    monsters_made: int = 0


MaplePlay = Play[Maple, MapleSide]
