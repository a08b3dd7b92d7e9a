"""Battering a gate."""

from collections.abc import Iterator

from game.rules.battle import tables
from game.rules.battle.actions import Batter
from game.rules.battle.combat_results import DIE
from game.rules.battle.events import GateBattered, GateBreached
from game.rules.battle.melee_targets import spare_melee_fault
from game.rules.battle.position import Battle, Gate, forbid
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.odds import Face, Factor, Odds
from game.rules.refusals import Refusal
from game.rules.rule_set import Event


def blows(battle: Battle, unit: Unit) -> Iterator[Batter]:
    return (Batter(unit.id, it.inner) for it in battle.state.gates if unit.is_ram and it.outer == unit.hex)


def check_batter(battle: Battle, action: Batter) -> None:
    [ram] = battle.own([action.unit])
    if not ram.is_ram:
        raise Refusal("Only a ram can batter a gate.")
    gate = _gate(battle, action)
    if not gate.points:
        raise Refusal("That gate is breached already.")
    if gate.holder == ram.side:
        raise Refusal("This side controls that gate, and may simply go through.")
    forbid(spare_melee_fault(battle, ram))


def batter_odds(battle: Battle, action: Batter) -> Odds:
    gate = _gate(battle, action)

    def face(die: int) -> Face:
        left = _points_after(gate, die)
        mark = f"−{gate.points - left}"
        return (
            Face(die, mark, f"Gate down to {left}", "good") if left else Face(die, mark, "Breached", "best")
        )

    heavy = tables.HEAVY_BLOW_ON
    factors = [
        Factor("The gate’s points", f"{gate.points} of {tables.GATE_POINTS}"),
        Factor("Every blow", "takes off 1"),
        Factor(f"A roll of {heavy} or more", "takes off 2"),
    ]
    return Odds("Batter the gate", "1 or 2", "points off", tuple(factors), tuple(map(face, DIE)))


def resolve_batter(battle: Battle, action: Batter, dice: Dice) -> Iterator[Event]:
    gate = _gate(battle, action)
    die = dice.roll()
    left = _points_after(gate, die)
    yield GateBattered(action.unit, gate.outer, gate.inner, die, left)
    if not left:
        yield GateBreached(gate.outer, gate.inner)


def _gate(battle: Battle, action: Batter) -> Gate:
    gate = battle.gate(battle.state.units[action.unit].hex, action.gate)
    if gate is None:
        raise Refusal("A ram must stand right in front of the gate.")
    return gate


def _points_after(gate: Gate, die: int) -> int:
    return max(0, gate.points - (2 if die >= tables.HEAVY_BLOW_ON else 1))
