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


def _tell_points_left(log: ChronicleWriter, inner: Hex, points: int) -> None:
    if points:
        log.add_result(f"The gate is down to {points} of {log.scenario.full_gate(inner)} points.")


class GateBattered(SiegeRoll, frozen=True, tag="gate_battered"):
    outer: Hex
    inner: Hex
    die: int
    points: int  # what the gate has left

    def apply(self, battle: Battle) -> None:
        super().apply(battle)
        battle.change_gate(self.outer, self.inner, points=self.points)
        battle.rebuild_ground()

    @property
    def roll(self) -> ShownRoll:
        return ShownRoll(self.inner, self.die, f"{self.points} left" if self.points else "Breached")

    def tell(self, log: ChronicleWriter) -> None:
        log.add_attempt(f"The ram struck home {log.where(self.inner)}.", self.inner, f"Rolled {self.die}.")
        _tell_points_left(log, self.inner, self.points)


class GateDamaged(BattleEvent, frozen=True, tag="gate_damaged"):
    """By something other than a ram."""

    outer: Hex
    inner: Hex
    points: int  # what it has left

    def apply(self, battle: Battle) -> None:
        battle.change_gate(self.outer, self.inner, points=self.points)
        battle.rebuild_ground()

    def tell(self, log: ChronicleWriter) -> None:
        _tell_points_left(log, self.inner, self.points)


class GateBreached(BattleEvent, frozen=True, tag="gate_breached"):
    outer: Hex
    inner: Hex

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result("The gate burst.", self.inner, is_great=True)


def enemy_gates(battle: Battle) -> list[Gate]:
    """Those that are shut against the acting side."""
    return [gate for gate in battle.state.gates if gate.points and gate.holder != battle.state.side]


def damage_gate(gate: Gate, points: int) -> Iterator[Event]:
    yield GateDamaged(gate.outer, gate.inner, max(0, gate.points - points))
    if points >= gate.points:
        yield GateBreached(gate.outer, gate.inner)


def rams(battle: Battle, units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.is_ram]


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
    gate, ram = _gate(battle, action), battle.state.units[action.unit]

    def face(die: int) -> Face:
        left = _points_after(gate, ram, die)
        mark = f"−{gate.points - left}"
        return Face(die, mark, f"Gate down to {left}" if left else "Breached", "good" if left else "best")

    heavy, least = tables.HEAVY_BLOW_ON, blow(ram, 1)
    factors = [
        Factor("The gate’s points", f"{gate.points} of {battle.scenario.full_gate(gate.inner)}", BATTERING),
        Factor("Every blow", f"takes off {least}", BATTERING),
        Factor(f"A roll of {heavy} or more", f"takes off {least + 1}", BATTERING),
    ]
    return Odds(
        "Batter the gate", f"{least} or {least + 1}", "points off", tuple(factors), tuple(map(face, DIE))
    )


def resolve(battle: Battle, action: Batter, dice: Dice) -> Iterator[Event]:
    gate = _gate(battle, action)
    die = dice.roll()
    left = _points_after(gate, battle.state.units[action.unit], die)
    yield GateBattered(action.unit, gate.outer, gate.inner, die, left)
    if not left:
        yield GateBreached(gate.outer, gate.inner)


def _gate(battle: Battle, action: Batter) -> Gate:
    gate = battle.gate(battle.state.units[action.unit].hex, action.gate)
    if gate is None:
        raise Refusal("A ram must stand right in front of the gate.", BATTERING)
    return gate


def blow(ram: Unit, die: int) -> int:
    return 1 + (die >= tables.HEAVY_BLOW_ON) + ("great-ram" in ram.abilities)


def _points_after(gate: Gate, ram: Unit, die: int) -> int:
    return max(0, gate.points - blow(ram, die))
