"""Warns of unreachable objectives, armies that cannot meet, and a nightfall or dawn that never comes."""

from collections.abc import Iterator

from game.content.area_warnings import area_warnings
from game.content.battle.fortress_warnings import fortress_warnings, open_ground
from game.content.errors import Problem
from game.content.reachability import fast_steps, flood
from game.rules.battle.scenario import Army, BattleScenario
from game.rules.battle.terrain import Crossing, Damage
from game.rules.board import Board
from game.rules.hexes import Hex, neighbours
from game.rules.rule_set import Scenario

_CURE = "Open a way, or give them ladders or a ram."


def map_warnings(board: Board, scenario: Scenario | None) -> list[str]:
    """By itself, a map with no parapet or gate may be meant for rules in which masonry is merely solid."""
    is_fortress = any(side.kind in ("parapet", "gate") for side in board.hexsides)
    is_for_battle = isinstance(scenario, BattleScenario) if scenario else is_fortress
    return list(fortress_warnings(board)) if is_for_battle else []


def scenario_warnings(scenario: BattleScenario) -> Iterator[Problem]:
    board, ground = scenario.board, scenario.ground(Damage())
    yield from area_warnings(board, ((unit.name, unit.hex, unit.area) for unit in scenario.units))
    reach = {army.id: _reach(scenario, army) for army in scenario.sides}
    for index, objective in enumerate(scenario.objectives):
        at = ("objectives", index, "place")
        words = f"the objective {objective.name!r} at {board.name(objective.hex)} cannot be reached"
        takers = [army for army in scenario.sides if army.id != objective.held_by]
        barred = [army.name for army in takers if objective.hex not in reach[army.id]]
        if ground.cost(objective.hex) is None:
            yield Problem(f"{words}: it is on {board.terrain[objective.hex]}. Move the place.", at)
        elif barred:
            yield Problem(f"{words} by {' or '.join(barred)}. {_CURE}", at)
    first, second = reach.values()
    if not any(hex in second or not second.isdisjoint(neighbours(hex)) for hex in first):
        yield Problem(f"the two armies can never meet. {_CURE}", ("forces",))
    for key, turn in (("nightfall", scenario.nightfall), ("dawn", scenario.dawn)):
        if turn and turn > scenario.turns:
            yield Problem(f"{key} is on turn {turn}, after the last. Bring it sooner, or remove it.", (key,))
    if scenario.nightfall and scenario.dawn and scenario.dawn <= scenario.nightfall:
        yield Problem("dawn is no later than nightfall, so night never comes. Make it later.", ("dawn",))


def _reach(scenario: BattleScenario, army: Army) -> set[Hex]:
    """Where an army could go with no enemy in the way, using all the siege gear that it has."""
    ground = scenario.ground(Damage())
    units = [unit for unit in scenario.units if unit.side == army.id]
    on_foot = any(unit.goes_on_walls and not unit.is_leader for unit in units)
    has_ladders = any(unit.has_ladder or {"siege-tower", "catapult"} & {*unit.abilities} for unit in units)
    passable = {Crossing.OPEN, Crossing.DOORWAY, Crossing.GATE_OUT}
    if army.id == scenario.garrison or any(unit.is_ram for unit in units):
        passable.add(Crossing.GATE_IN)
    if has_ladders:
        passable.add(Crossing.UP)

    def steps_from(hex: Hex) -> list[Hex]:
        return [
            to
            for to, crossing in ground.crossings(hex).items()
            if crossing in passable and ground.cost(to, on_foot) and (army.cunning or not to.level)
        ]

    return flood((unit.hex for unit in units), fast_steps(open_ground(scenario.board, on_foot), steps_from))
