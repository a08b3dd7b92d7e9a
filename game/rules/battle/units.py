"""Counters, their classes, and which may share a hex."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta

from game.rules.battle.tables import WORTH_OF_A_GRADE
from game.rules.hexes import Hex, Record
from game.rules.refusals import Reason, RuleId
from game.rules.text import listed

STACKING = RuleId("battle-stacking")
DISRUPTION = RuleId("battle-disruption")
Kind = Literal["A", "B", "C", "D", "E", "FF", "MF"]
CLASS_NAMES: dict[Kind, str] = {
    "A": "spearmen",
    "B": "swordsmen",
    "C": "cavalry",
    "D": "engines and monsters",
    "E": "leaders",
    "FF": "foot archers",
    "MF": "mounted archers",
}
KIND_BITS = {kind: 1 << number for number, kind in enumerate(CLASS_NAMES)}
FOOT = frozenset({"A", "B", "FF"})
ON_WALLS = FOOT | {"E"}
_JOIN_ANY = frozenset({"D", "E"})
_MIXES = ({"A", "FF"}, {"B", "FF"}, {"C", "MF"})
# `abilities.py` says who may have each.
Ability = Literal[
    "catapult", "fire-shot", "siege-tower", "great-ram", "oil",
    "shoring", "charge", "high-ground", "rally", "terror",
]  # fmt: skip
DeedEffect = Literal["rally", "sure-shot", "inspire", "second-strike", "dismay", "break-gate"]


class Deed(Record, frozen=True):
    """What a hero can do once in a battle. `deeds.py` says what the figures mean for each effect."""

    name: str
    effect: DeedEffect
    strength: int = 1
    reach: int = 1


class Unit(Record, frozen=True, kw_only=True, cache_hash=True, gc=False):
    """A counter: what is printed on it, where it stands, and what it has done this turn."""

    id: str
    side: str
    name: str
    kind: Kind
    attack: int = 0
    armour: int = 0
    move: int
    fire: int = 0
    range: int = 0
    grade: int = 0
    is_ram: bool = False
    has_ladder: bool = False
    has_blasting_fire: bool = False
    must_survive: bool = False  # its loss loses the battle
    abilities: tuple[Ability, ...] = ()
    deed: Deed | None = None  # until it is done
    hit_points: int = 0  # an engine's, which stones and oil take off
    price: int = 0  # what the enemy scores for its fall, besides its worth
    emblem: str = ""
    colour: Annotated[str, Meta(pattern="^(#[0-9a-fA-F]{6})?$")] = ""

    hex: Hex
    area: str = ""  # where it may set up or, if it comes later, enter
    arrives: int = 0  # the turn on which it comes; 0 if it is there from the start
    arrives_by: int = 0  # if that is uncertain, the last turn; before it, it comes on `arrival_roll` or more
    arrival_roll: int = 0
    choice: str = ""  # the choice of forces that brings it, if it is not always there

    disrupted_until: int = 0  # the last player turn of its disruption, by `Battle.clock`
    spent: int = 0
    has_moved: bool = False
    has_fired: bool = False
    has_fought: bool = False
    is_charging: bool = False
    inspired: int = 0  # columns that a deed adds to its attack
    is_docked: bool = False

    @property
    def is_leader(self) -> bool:
        return self.kind == "E"

    @property
    def is_foot(self) -> bool:
        return self.kind in FOOT

    @property
    def goes_on_walls(self) -> bool:
        """An engine that never moves may be built on a wall."""
        return self.kind in ON_WALLS or (not self.move and self.kind == "D")

    @property
    def is_engine(self) -> bool:
        return self.is_ram or self.hit_points > 0

    @property
    def is_archer(self) -> bool:
        return self.fire > 0 and "catapult" not in self.abilities

    @property
    def is_disrupted(self) -> bool:
        return self.disrupted_until > 0

    @property
    def points_left(self) -> int:
        return self.move - self.spent if self.move > self.spent else 0

    @property
    def worth(self) -> int:
        """What its loss counts for: attack plus armour, or so much for each of a leader's grades."""
        return self.attack + self.armour + WORTH_OF_A_GRADE * self.grade


kind_of = attrgetter("kind")


def go_on_walls(units: Iterable[Unit]) -> bool:
    """Whether all of a party may stand on walls."""
    return all(unit.goes_on_walls for unit in units)


def best_leader(stack: Iterable[Unit]) -> Unit | None:
    """The leader of the highest grade; of equals, the first."""
    best = None
    for unit in stack:
        if unit.kind == "E" and (best is None or unit.grade > best.grade):
            best = unit
    return best


def names(units: Iterable[Unit]) -> str:
    """Units by name, with those of one name counted: "Uruk-hai ×2 and Orcs"."""
    counts = Counter(unit.name for unit in units)
    return listed(name if n == 1 else f"{name} ×{n}" for name, n in counts.items())


def stacking_fault(stack: Sequence[Unit], limit: int) -> Reason | None:
    """A with FF, B with FF, or C with MF; D and E join any. Leaders do not count to the limit."""
    return mixing_fault(limit, *map(kind_of, stack))


@lru_cache(maxsize=4096)
def mixing_fault(limit: int, *stack: Kind) -> Reason | None:
    """`stacking_fault`, which depends only on the classes."""
    if len(stack) < 2:
        return None
    if sum(kind != "E" for kind in stack) > limit:
        return Reason(f"A hex holds at most {limit} of this side’s units, besides leaders.", STACKING)
    kinds = [kind for kind in stack if kind not in _JOIN_ANY]
    for index, kind in enumerate(kinds):
        for other in kinds[:index]:
            if kind != other and {kind, other} not in _MIXES:
                return Reason(
                    f"{CLASS_NAMES[kind].capitalize()} cannot stack with {CLASS_NAMES[other]}.", STACKING
                )
    return None


@lru_cache(maxsize=4096)
def kinds_shut_out(limit: int, *stack: Kind) -> int:
    """The `KIND_BITS` of the classes of which no more may join a stack."""
    return sum(bit for kind, bit in KIND_BITS.items() if mixing_fault(limit, *stack, kind))
