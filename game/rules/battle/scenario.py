"""A battle's scenario (armies, turns, daylight and objectives), and the handicap applied to one."""

from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Literal

from msgspec.structs import replace

from game.rules.battle.step_graph import CellNumbers
from game.rules.battle.tables import GATE_POINTS
from game.rules.battle.terrain import Damage, Ground
from game.rules.battle.units import Unit
from game.rules.hexes import Hex, Record
from game.rules.rule_set import Scenario, Side

Light = Literal["day", "dusk", "night", "dawn"]


class Army(Side, frozen=True, kw_only=True):
    stack: int
    break_point: int
    cunning: int = 0
    points: int = 0
    wins_by_taking: str = ""  # an objective
    people: str = ""  # whose list it may buy from
    army_name: str = ""  # of the army that it bought, if it did


class Objective(Record, frozen=True):
    name: str
    hex: Hex
    points: int
    held_by: str | None = None
    points_per_turn: int = 0


class ForceChoice(Record, frozen=True):
    """One of the additions from which a side picks at set-up. Its units name it."""

    side: str
    name: str
    text: str = ""


class BattleScenario(Scenario, frozen=True, kw_only=True, dict=True):
    rules = "battle"
    sides: tuple[Army, Army]
    garrison: str  # holds the gates at the start, and sets up first
    turns: int
    nightfall: int | None = None
    dawn: int | None = None
    degrees: tuple[int, int]  # the lead in points for a clear victory, and for a decisive one
    objectives: tuple[Objective, ...] = ()
    units: tuple[Unit, ...]
    choices: tuple[ForceChoice, ...] = ()  # a side's first is its default
    gate_points: tuple[tuple[Hex, int], ...] = ()  # by the hex behind each gate that has not the usual
    unbreakable: tuple[Hex, ...] = ()  # wall hexes

    def side(self, id: str) -> Army:
        return self.sides[id != self.sides[0].id]

    @cached_property
    def enemies(self) -> dict[str, str]:
        return {side.id: self.enemy(side.id) for side in self.sides}

    @cached_property
    def roster(self) -> dict[str, Unit]:
        """Every unit as it began, by id."""
        return {unit.id: unit for unit in self.units}

    @cached_property
    def counter_order(self) -> dict[str, int]:
        return {unit.id: number for number, unit in enumerate(self.units)}

    @cached_property
    def alone(self) -> dict[str, tuple[str]]:
        """Each unit as a party of one. Events share them, which spares the garbage collector."""
        return {unit.id: (unit.id,) for unit in self.units}

    @cached_property
    def claimable(self) -> frozenset[Hex]:
        """The hexes by which a gate or an objective is held."""
        gates = (side.between[1] for side in self.board.hexsides if side.kind == "gate")
        return frozenset((*gates, *(objective.hex for objective in self.objectives)))

    @cached_property
    def ground(self) -> Callable[[Damage], Ground]:
        """The ground after some damage. Every position with that damage shares it."""
        return cache(partial(Ground, self.board, cells=CellNumbers(self.board)))

    @cached_property
    def has_abilities(self) -> bool:
        return bool(self.abilities)

    @cached_property
    def abilities(self) -> frozenset[str]:
        """Those that any of its units has, and "deed" if any has one."""
        deeds = ["deed" for unit in self.units if unit.deed]
        return frozenset(deeds).union(*(unit.abilities for unit in self.units))

    @cached_property
    def terrible(self) -> tuple[str, ...]:
        """The ids of the units that have terror."""
        return tuple(unit.id for unit in self.units if "terror" in unit.abilities)

    @cached_property
    def usual_units(self) -> tuple[Unit, ...]:
        """Those that take part if each side keeps to its first choice of forces."""
        firsts = {choice.side: choice.name for choice in reversed(self.choices)}
        return tuple(unit for unit in self.units if unit.choice in ("", firsts.get(unit.side)))

    def choices_of(self, side: str) -> list[ForceChoice]:
        return [choice for choice in self.choices if choice.side == side]

    def full_gate(self, inner: Hex) -> int:
        """The points with which the gate before a hex begins."""
        return dict(self.gate_points).get(inner, GATE_POINTS)

    def light(self, turn: int) -> Light:
        if self.dawn is not None and turn >= self.dawn:
            return "dawn"
        if self.nightfall is None:
            return "day"
        return "night" if max(turn, 1) >= self.nightfall else "dusk"


def with_handicap(scenario: BattleScenario, side: str, percent: int) -> BattleScenario:
    """Leave out that share of a side's worth, evenly through its order of battle.

    Leaders, engines, blasting fire, chosen forces and those who must survive always come.
    The break point falls with the army.
    """
    army = scenario.side(side)
    total = sum(unit.worth for unit in scenario.usual_units if unit.side == side)
    spare = [
        unit
        for unit in scenario.units
        if unit.side == side
        and not (
            unit.is_leader or unit.is_engine or unit.has_blasting_fire or unit.choice or unit.must_survive
        )
    ]
    spare_worth = sum(unit.worth for unit in spare)
    left_out: set[str] = set()
    seen = gone = 0
    for unit in spare:
        seen += unit.worth
        # Leave it out if that brings the loss nearer to its due share of the list so far.
        if (2 * gone + unit.worth) * 100 * spare_worth <= 2 * percent * total * seen:
            left_out.add(unit.id)
            gone += unit.worth
    smaller = replace(army, break_point=max(1, army.break_point * (total - gone) // total))
    return replace(
        scenario,
        sides=tuple(smaller if other is army else other for other in scenario.sides),
        units=tuple(unit for unit in scenario.units if unit.id not in left_out),
    )
