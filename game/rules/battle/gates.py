"""Battering a gate."""

from collections.abc import Iterator

from game.rules.battle import tables
from game.rules.battle.action_button import MapButton
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import DIE
from game.rules.battle.events import BattleEvent, ShownRoll, SiegeRoll
from game.rules.battle.melee_targets import siege_work_fault
from game.rules.battle.position import Battle, Gate
from game.rules.battle.terrain import GATE
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Face, Factor, Odds
from game.rules.refusals import Refusal, RuleId, forbid
from game.rules.rule_set import Action, Event

BATTERING = RuleId("battering")


class Batter(Action, frozen=True):
    """Swing a ram at the gate in front of hex `gate`."""

    target_fields = ("gate",)
    unit: str
    gate: Hex


class GateBattered(SiegeRoll, frozen=True, tag="gate_battered"):
    outer: Hex
    inner: Hex
    die: int
    points: int  # what the gate has left

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, has_fought=True)
        battle.change_gate(self.outer, self.inner, points=self.points)
        battle.rebuild_ground()

    @property
    def roll(self) -> ShownRoll:
        return ShownRoll(self.inner, self.die, f"{self.points} left" if self.points else "Breached")

    def tell(self, log: ChronicleWriter) -> None:
        log.add_attempt(f"The ram struck home {log.where(self.inner)}.", self.inner, f"Rolled {self.die}.")
        if self.points:
            log.add_result(f"The gate is down to {self.points} of {tables.GATE_POINTS} points.")


class GateBreached(BattleEvent, frozen=True, tag="gate_breached"):
    outer: Hex
    inner: Hex

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result("The gate burst.", self.inner, is_great=True)


def batter_candidates(battle: Battle, unit: Unit) -> Iterator[Batter]:
    gates = battle.state.gates if unit.is_ram else ()
    return (Batter(unit.id, gate.inner) for gate in gates if gate.outer == unit.hex)


def button(battle: Battle, unit: Unit, action: Batter) -> MapButton:
    return MapButton("Batter", "ram", "Swing the ram at the gate.", unit.hex, action.gate)


def check(battle: Battle, action: Batter) -> None:
    [ram] = battle.own([action.unit])
    if not ram.is_ram:
        raise Refusal("Only a ram can batter a gate.", BATTERING)
    gate = _gate(battle, action)
    if not gate.points:
        raise Refusal("That gate is breached already.", BATTERING)
    if gate.holder == ram.side:
        raise Refusal("This side controls that gate, and may simply go through.", GATE)
    forbid(siege_work_fault(battle, ram))


def odds(battle: Battle, action: Batter) -> Odds:
    gate = _gate(battle, action)

    def face(die: int) -> Face:
        left = _points_after(gate, die)
        mark = f"−{gate.points - left}"
        return Face(die, mark, f"Gate down to {left}" if left else "Breached", "good" if left else "best")

    heavy = tables.HEAVY_BLOW_ON
    factors = [
        Factor("The gate’s points", f"{gate.points} of {tables.GATE_POINTS}", BATTERING),
        Factor("Every blow", "takes off 1", BATTERING),
        Factor(f"A roll of {heavy} or more", "takes off 2", BATTERING),
    ]
    return Odds("Batter the gate", "1 or 2", "points off", tuple(factors), tuple(map(face, DIE)))


def resolve(battle: Battle, action: Batter, dice: Dice) -> Iterator[Event]:
    gate = _gate(battle, action)
    die = dice.roll()
    left = _points_after(gate, die)
    yield GateBattered(action.unit, gate.outer, gate.inner, die, left)
    if not left:
        yield GateBreached(gate.outer, gate.inner)


def _gate(battle: Battle, action: Batter) -> Gate:
    gate = battle.gate(battle.state.units[action.unit].hex, action.gate)
    if gate is None:
        raise Refusal("A ram must stand right in front of the gate.", BATTERING)
    return gate


def _points_after(gate: Gate, die: int) -> int:
    return max(0, gate.points - (2 if die >= tables.HEAVY_BLOW_ON else 1))
