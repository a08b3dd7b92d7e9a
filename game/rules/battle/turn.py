"""The order of play: set-up, then for each player Fire, Move and Melee."""

from collections.abc import Iterator

from game.rules.battle import action_table, tables
from game.rules.battle.combat_results import names
from game.rules.battle.deployment import reinforce
from game.rules.battle.entering_hexes import claim
from game.rules.battle.events import PhaseBegan, Recovered, TurnBegan
from game.rules.battle.melee_targets import obliged
from game.rules.battle.position import Battle, BattleState, Gate, ids
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.victory import verdict
from game.rules.refusals import Refusal
from game.rules.rule_set import Ended, Event


def opening(scenario: BattleScenario) -> Battle:
    """The garrison sets up first, unless it has no choice to make."""
    garrison = scenario.garrison
    present = {unit.id: unit for unit in scenario.units if not unit.arrives}
    has_choice = any(unit.area for unit in present.values() if unit.side == garrison)
    gates = (side.between for side in scenario.board.hexsides if side.kind == "gate")
    state = BattleState(
        side=garrison if has_choice else scenario.enemy(garrison),
        phase="setup",
        units=present,
        waiting=ids(unit for unit in scenario.units if unit.arrives),
        cunning={side.id: side.cunning for side in scenario.sides},
        holders={objective.name: objective.held_by for objective in scenario.objectives if objective.held_by},
        gates=tuple(Gate(outer, inner, tables.GATE_POINTS, garrison) for outer, inner in gates),
    )
    return Battle(scenario, state)


def check_end_phase(battle: Battle) -> None:
    action_table.check_no_opening(battle)
    if battle.state.phase == "melee" and (bound := obliged(battle)):
        raise Refusal(f"A unit in an enemy zone of control must melee: {names(battle.own(bound))}.")


def end_phase(battle: Battle) -> Iterator[Event]:
    """End this phase, and each one after it in which there is nothing to do."""
    yield from _next_phase(battle)
    while not battle.state.outcome and not any(action_table.actors(battle)):
        yield from _next_phase(battle)


def end_phase_if_spent(battle: Battle) -> Iterator[Event]:
    """Fire and Melee pass once nothing is left to roll. Moving ends only when asked: it can be undone."""
    if battle.state.phase in ("fire", "melee") and not any(action_table.actors(battle)):
        yield from end_phase(battle)


def _next_phase(battle: Battle) -> Iterator[Event]:
    state, scenario = battle.state, battle.scenario
    match state.phase:
        case "setup" if state.side == scenario.garrison:
            yield PhaseBegan(battle.enemy, "setup")
        case "setup":
            for side in scenario.sides:
                yield from claim(battle, side.id, battle.held(side.id))
            yield from _begin_turn(battle, 1, scenario.sides[0].id)
        case "fire":
            yield PhaseBegan(state.side, "move")
        case "move":
            yield PhaseBegan(state.side, "melee")
        case "melee":
            if rested := ids(it for it in state.units.values() if 0 < it.disrupted_until <= battle.clock):
                yield Recovered(rested)
            if outcome := verdict(battle):
                yield Ended(outcome)
            else:
                yield from _begin_turn(battle, state.turn + scenario.seat(state.side), battle.enemy)


def _begin_turn(battle: Battle, turn: int, side: str) -> Iterator[Event]:
    yield TurnBegan(turn, side)
    yield from reinforce(battle)
    yield PhaseBegan(side, "fire")
