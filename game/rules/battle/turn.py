"""The order of play: set-up, then for each player Fire, Move and Melee."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.rules.battle.burning import points_from_fires
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.deployment import reinforce
from game.rules.battle.entering_hexes import claim
from game.rules.battle.events import BattleEvent
from game.rules.battle.melee_targets import MUST_ATTACK, obliged
from game.rules.battle.position import Battle, BattleState, Gate, Phase, ids
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.uncertain_help import roll_for_help
from game.rules.battle.units import names
from game.rules.battle.victory import objectives_held, outcome_now
from game.rules.dice import Dice
from game.rules.refusals import Refusal
from game.rules.rule_set import Action, Ended, Event


class EndPhase(Action, frozen=True):
    """Finish setting up, or the Fire, Move or Melee phase."""


class PhaseBegan(BattleEvent, frozen=True, tag="phase_began"):
    side: str
    phase: Phase

    def apply(self, battle: Battle) -> None:
        state = battle.state
        state.side, state.phase, state.attacked, state.undermined = self.side, self.phase, (), ()
        battle.actor_cache = None


class TurnBegan(BattleEvent, frozen=True, tag="turn_began"):
    """A player turn begins, and every unit may act again. The side earns points for objectives and fires."""

    turn: int
    side: str
    earned: int = 0

    def apply(self, battle: Battle) -> None:
        state = battle.state
        state.turn, state.side = self.turn, self.side
        if self.earned:
            (first, second), seat = state.earned, battle.scenario.seat(self.side)
            state.earned = (first, second + self.earned) if seat else (first + self.earned, second)
        state.ladders = tuple(replace(ladder, is_climbed=False, is_tried=False) for ladder in state.ladders)
        battle.refresh_units()

    def is_dawn(self, scenario: BattleScenario) -> bool:
        return self.turn == scenario.dawn and not scenario.seat(self.side)

    def tell(self, log: ChronicleWriter) -> None:
        log.add(f"Turn {self.turn} · {log.scenario.side(self.side).name}", is_heading=True)
        if self.is_dawn(log.scenario):
            log.add("Dawn came.", weight="great")


class Recovered(BattleEvent, frozen=True, tag="recovered"):
    units: tuple[str, ...]

    def apply(self, battle: Battle) -> None:
        for id in self.units:
            battle.change(id, disrupted_until=0)

    def tell(self, log: ChronicleWriter) -> None:
        log.add(f"{log.party(self.units)} recovered.", log.places[self.units[0]], weight="routine")


def opening(scenario: BattleScenario) -> Battle:
    """The garrison sets up first, unless it has no choice to make."""
    garrison = scenario.garrison
    usual = {unit.id: unit for unit in scenario.usual_units}
    present = {id: unit for id, unit in usual.items() if not unit.arrives}
    has_choice = scenario.choices_of(garrison) or any(
        unit.area for unit in present.values() if unit.side == garrison
    )
    gates = (side.between for side in scenario.board.hexsides if side.kind == "gate")
    state = BattleState(
        side=garrison if has_choice else scenario.enemy(garrison),
        phase="setup",
        units=present,
        waiting=ids(unit for unit in usual.values() if unit.arrives),
        left_out=ids(unit for unit in scenario.units if unit.id not in usual),
        cunning={side.id: side.cunning for side in scenario.sides},
        holders={objective.name: objective.held_by for objective in scenario.objectives if objective.held_by},
        gates=tuple(Gate(outer, inner, scenario.full_gate(inner), garrison) for outer, inner in gates),
    )
    return Battle(scenario, state)


def check_end_phase(battle: Battle, action: EndPhase) -> None:
    if battle.state.phase == "melee" and (bound := obliged(battle)):
        raise Refusal(
            f"A unit in an enemy zone of control must melee: {names(battle.own(bound))}.", MUST_ATTACK
        )


def resolve_end_phase(battle: Battle, action: EndPhase, dice: Dice) -> Iterator[Event]:
    state, scenario = battle.state, battle.scenario
    match state.phase:
        case "setup" if state.side == scenario.garrison:
            yield PhaseBegan(battle.enemy, "setup")
        case "setup":
            for side in scenario.sides:
                yield from claim(battle, side.id, battle.held(side.id))
            yield from _begin_turn(battle, 1, scenario.sides[0].id, dice)
        case "fire":
            yield PhaseBegan(state.side, "move")
        case "move":
            yield PhaseBegan(state.side, "melee")
        case "melee":
            if rested := ids(
                unit for unit in state.units.values() if 0 < unit.disrupted_until <= battle.clock
            ):
                yield Recovered(rested)
            if outcome := outcome_now(battle):
                yield Ended(outcome)
            else:
                yield from _begin_turn(battle, state.turn + scenario.seat(state.side), battle.enemy, dice)


def _begin_turn(battle: Battle, turn: int, side: str, dice: Dice) -> Iterator[Event]:
    income = sum(goal.points_per_turn for goal in objectives_held(battle, side))
    yield TurnBegan(turn, side, income + points_from_fires(battle, side))
    yield from roll_for_help(battle, dice)
    yield from reinforce(battle)
    yield PhaseBegan(side, "fire")
