"""What is fixed about a skirmish: the figures, their arms, the doors and how it ends."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import cast

from msgspec.structs import replace

from game.rules.cast_abilities import CastAbility
from game.rules.hexes import Hex, Record
from game.rules.rule_set import Scenario, Side
from game.rules.skirmish.figure_design import Armoury, Design
from game.rules.skirmish.figures import WEAK_ST, Figure
from game.rules.skirmish.terrain import Ground, Obstacles
from game.rules.skirmish.weapons import Protection, Weapon

_GROUNDS_KEPT = 32


class SkirmishSide(Side, frozen=True, kw_only=True):
    area: str = ""  # where it deploys, and where a line-up of a player's own stands
    exit: str = ""  # the area by which it must get out, if that is its aim
    must_escape: int = 0  # how many of its figures
    wins_by_taking: str = ""  # a place or an area
    retreat: str = ""  # an area by which its figures may leave alive, and count for nothing
    deploys: bool = False  # before the first turn it may place its figures anywhere in `area`


class Doorway(Record, frozen=True, kw_only=True):
    """Door hexsides that join end to end, and so open and shut as one."""

    name: str
    hexsides: tuple[tuple[Hex, Hex], ...]
    starts_open: bool = False
    opens_from: int = 0  # before this turn nothing opens or harms it


class SkirmishScenario(Scenario, frozen=True, kw_only=True, dict=True):
    rules = "skirmish"
    sides: tuple[SkirmishSide, SkirmishSide]
    turns: int
    doorways: tuple[Doorway, ...] = ()
    weapons: tuple[Weapon, ...]
    protections: tuple[Protection, ...]
    creature: Design  # what Summon wolf, Image and Illusion bring
    allows_designs: bool = False  # players may bring line-ups of their own
    ready_made: tuple[Design, ...] = ()  # for them to pick from
    figures: tuple[Figure, ...]

    def side(self, id: str) -> SkirmishSide:
        return cast(SkirmishSide, super().side(id))

    @cached_property
    def roster(self) -> dict[str, Figure]:
        """Every figure as it began, by id."""
        return {figure.id: figure for figure in self.figures}

    @cached_property
    def bearers(self) -> dict[tuple[CastAbility, str], list[str]]:
        """The ids of the figures that have each ability, on each side."""
        found: dict[tuple[CastAbility, str], list[str]] = {}
        for figure in self.figures:
            for ability in figure.abilities:
                found.setdefault((ability, figure.side), []).append(figure.id)
        return found

    @cached_property
    def armoury(self) -> Armoury:
        weapons = {weapon.id: weapon for weapon in self.weapons}
        return Armoury(weapons, {protection.id: protection for protection in self.protections})

    @cached_property
    def longest_reach(self) -> int:
        """Of any weapon in the fight."""
        owned = {id for figure in self.figures for id in (figure.weapon, *figure.carried)}
        owned.update(self.creature.weapons)
        return max((weapon.reach for weapon in self.weapons if weapon.id in owned), default=1)

    @cached_property
    def exits(self) -> dict[str, tuple[Hex, ...]]:
        """The hexes by which each side leaves the map."""
        return {side.id: self.board.area(side.exit) if side.exit else () for side in self.sides}

    @cached_property
    def retreats(self) -> dict[str, tuple[Hex, ...]]:
        """The hexes by which each side may give up the fight."""
        return {side.id: self.board.area(side.retreat) if side.retreat else () for side in self.sides}

    @cached_property
    def ground(self) -> Callable[[Obstacles], Ground]:
        return lru_cache(_GROUNDS_KEPT)(partial(Ground, self.board))

    def seen_by(self, side: str) -> "SkirmishScenario":
        """Without the other side's spell lists."""
        if side not in self._seen:
            known = (figure if figure.side == side else replace(figure, spells=()) for figure in self.figures)
            seen = self._seen[side] = replace(self, figures=tuple(known))
            vars(seen)["ground"] = self.ground
        return self._seen[side]

    @cached_property
    def _seen(self) -> dict[str, "SkirmishScenario"]:
        return {}


def with_handicap(scenario: SkirmishScenario, side: str, percent: int) -> SkirmishScenario:
    """Every figure of a side begins with that share of its ST lost to wounds, but none begins weak."""

    def wounded(figure: Figure) -> Figure:
        wounds = min((figure.st * percent + 50) // 100, figure.st - WEAK_ST - 1)
        return replace(figure, wounds=max(figure.wounds, wounds))

    figures = (wounded(figure) if figure.side == side else figure for figure in scenario.figures)
    return replace(scenario, figures=tuple(figures))
