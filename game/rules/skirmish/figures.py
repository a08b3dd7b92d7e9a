"""A figure: what it is, where it stands, what it holds and what it has done this turn."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from game.rules.cast_abilities import CastAbility
from game.rules.hexes import Hex, Record

Posture = Literal["upright", "kneeling", "prone"]
Letter = Literal[
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k",
    "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v",
]  # fmt: skip

WEAK_ST = 3


class Figure(Record, frozen=True, kw_only=True):
    id: str
    side: str
    name: str
    st: int  # at full strength
    dx: int
    iq: int
    ma: int
    armour: str = ""
    hide: int = 0  # what its own skin stops
    is_large: bool = False
    is_fireproof: bool = False
    is_aquatic: bool = False  # it lives in the water, and never leaves it
    sees_in_dark: bool = False
    light: int = 0  # how many hexes its torch lights
    abilities: tuple[CastAbility, ...] = ()
    is_wizard: bool = False
    spells: tuple[str, ...] = ()  # secret
    maker: str = ""  # the wizard who conjured it
    must_survive: bool = False  # its loss loses the fight
    spare_st: int = 0  # how far below 0 its ST may go and leave it senseless, not dead
    emblem: str = ""
    colour: str = ""

    hex: Hex
    tail: tuple[Hex, ...] = ()  # the other hexes of a large figure
    facing: int = 0  # an index of `DIRECTIONS`
    posture: Posture = "upright"
    area: str = ""  # where it enters if its own hex is taken
    arrives: int = 0  # the turn on which it comes; 0 if it is there from the start

    weapon: str = ""  # ready
    shield: str = ""  # ready
    carried: tuple[str, ...] = ()  # weapons and shields that are slung
    reload: int = 0  # turns until it can shoot again
    has_shot_last: bool = False  # since it was last disengaged

    wounds: int = 0
    fatigue: int = 0  # ST spent on spells: secret
    is_weak: bool = False  # it is down to `WEAK_ST`, which anyone can see
    is_shaken: bool = False  # until its next action
    is_distracted: bool = False  # likewise
    is_lame: bool = False
    is_tended: bool = False  # a healer has kept it in the fight once
    seized_by: str = ""

    was_engaged: bool | None = None  # when its turn to move came; None until then
    has_moved: bool = False
    has_turned: bool = False
    steps: int = 0  # hexes moved
    spent: int = 0  # MA used
    straight: int = 0  # how many of its last steps were in one line
    charged: tuple[str, ...] = ()  # the enemies that its move brought it up to
    option: Letter | None = None
    is_chosen: bool = False  # its player picked the option, so the obvious one does not replace it
    is_committed: bool = False  # its Dodge or Defend has been rolled against
    has_acted: bool = False
    has_second_arrow: bool = False
    wears_ring: bool = False  # it has paid the Ring's price this turn
    has_shoved: bool = False
    has_disengaged: bool = False
    is_stooping: bool = False
    damage: int = 0  # taken this turn
    hurt: tuple[str, ...] = ()  # the enemies that it hurt in melee and has yet to push back
    has_retreated: bool = False

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return (self.hex, *self.tail)

    @property
    def st_left(self) -> int:
        """Of an enemy wizard, the most that it can have."""
        return self.st - self.wounds - self.fatigue

    @property
    def is_down(self) -> bool:
        return self.posture != "upright"

    @property
    def is_terror(self) -> bool:
        return self.is_large and "fear" in self.abilities

    @property
    def held(self) -> tuple[str, ...]:
        return tuple(item for item in (self.weapon, self.shield) if item)


def numbered(figures: Sequence[Figure]) -> list[Figure]:
    """Figures that share a name are told apart as Orc 1, Orc 2 and so on."""
    namesakes, seen = Counter(figure.name for figure in figures), Counter[str]()
    found = []
    for figure in figures:
        seen[figure.name] += 1
        is_shared = namesakes[figure.name] > 1
        found.append(replace(figure, name=f"{figure.name} {seen[figure.name]}") if is_shared else figure)
    return found
