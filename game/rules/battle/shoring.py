"""Shoring a battered gate."""

from collections.abc import Iterator

from game.rules.battle import tables
from game.rules.battle.action_button import MapButton
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import trial_odds
from game.rules.battle.events import BattleEvent, ShownRoll, SiegeRoll
from game.rules.battle.melee_targets import siege_work_fault
from game.rules.battle.position import Battle, Gate
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Face, Factor, Odds
from game.rules.refusals import Refusal, RuleId, forbid
from game.rules.rule_set import Action, Event

SHORING = RuleId("shoring")


class Shore(Action, frozen=True):
    """Try to mend the gate between a unit's hex and the hex `outside`."""

    target_fields = ("outside",)
    unit: str
    outside: Hex


class ShoringTried(SiegeRoll, frozen=True, tag="shoring_tried"):
    outer: Hex
    inner: Hex
    die: int
    needed: int

    @property
    def roll(self) -> ShownRoll:
        return ShownRoll(self.outer, self.die, "Shored up" if self.die >= self.needed else "It slips")

    def tell(self, log: ChronicleWriter) -> None:
        text = f"{log.names([self.unit])} set timbers {log.where(self.inner)}."
        log.add_trial(text, self.inner, self.needed, self.die, "they slipped")


class GateShored(BattleEvent, frozen=True, tag="gate_shored"):
    outer: Hex
    inner: Hex
    points: int  # what it now has

    def apply(self, battle: Battle) -> None:
        battle.change_gate(self.outer, self.inner, points=self.points)

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result(
            f"The gate is shored up to {self.points} of {log.scenario.full_gate(self.inner)} points."
        )


def candidates(battle: Battle, unit: Unit) -> Iterator[Shore]:
    gates = battle.state.gates if "shoring" in unit.abilities else ()
    return (Shore(unit.id, gate.outer) for gate in gates if gate.inner == unit.hex)


def button(battle: Battle, unit: Unit, action: Shore) -> MapButton:
    tip = f"{unit.name}: give up the melee to try to mend the gate."
    return MapButton("Shore", "beam", tip, unit.hex, action.outside)


def check(battle: Battle, action: Shore) -> None:
    [unit] = battle.own([action.unit])
    if "shoring" not in unit.abilities:
        raise Refusal(f"{unit.name} cannot shore a gate: they have no timber.", SHORING)
    gate = _gate(battle, action)
    if not gate.points:
        raise Refusal("A breached gate is past mending.", SHORING)
    if gate.points >= battle.scenario.full_gate(gate.inner):
        raise Refusal("That gate is whole.", SHORING)
    forbid(siege_work_fault(battle, unit))


def odds(battle: Battle, action: Shore) -> Odds:
    gate = _gate(battle, action)
    factors = [
        Factor("The gate’s points", f"{gate.points} of {battle.scenario.full_gate(gate.inner)}", SHORING)
    ]
    success, failure = Face(0, "+1", f"Gate up to {gate.points + 1}", "best"), Face(0, "-", "No gain", "none")
    return trial_odds("Shore the gate", tables.SHORE_ON, factors, success, failure)


def resolve(battle: Battle, action: Shore, dice: Dice) -> Iterator[Event]:
    gate, die = _gate(battle, action), dice.roll()
    yield ShoringTried(action.unit, gate.outer, gate.inner, die, tables.SHORE_ON)
    if die >= tables.SHORE_ON:
        yield GateShored(gate.outer, gate.inner, gate.points + 1)


def _gate(battle: Battle, action: Shore) -> Gate:
    gate = battle.gate(action.outside, battle.state.units[action.unit].hex)
    if gate is None:
        raise Refusal("A gate is shored from the hex right behind it.", SHORING)
    return gate
