"""Making a melee attack."""

from collections.abc import Iterator

from game.rules.battle import tables
from game.rules.battle.actions import Melee
from game.rules.battle.advance import offer_advance
from game.rules.battle.combat_results import (
    Attack,
    Harm,
    attack_odds,
    die_bonus,
    inflict,
    names,
    target_fault,
    unled,
)
from game.rules.battle.events import Fought, LadderFell, Repulsed
from game.rules.battle.melee_targets import attack_of, blow_fault, duties, reckon, shelter, unused_in_zone
from game.rules.battle.position import Battle, forbid, ids
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit, best_leader
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Factor, Odds
from game.rules.refusals import Refusal
from game.rules.rule_set import Event


def attacker_fault(battle: Battle, unit: Unit, target: Hex) -> str | None:
    """Why a unit cannot be part of an attack on a hex."""
    if fault := blow_fault(battle, unit, target):
        return fault
    if target not in battle.zones(battle.enemy).get(unit.hex, ()) and duties(battle, unit):
        return "A unit in an enemy zone of control must attack a hex whose zone it is in."
    return None


def bound_to(battle: Battle, target: Hex) -> list[Unit]:
    """The obliged units that have no other hex left to attack."""
    return [unit for unit in unused_in_zone(battle, target) if duties(battle, unit) == [target]]


def all_in(battle: Battle, target: Hex) -> Melee:
    """The attack on a hex by everyone who may join it."""
    around = (unit for hex in battle.ground.crossings(target) for unit in battle.stack(hex))
    side = battle.state.side
    return Melee(ids(u for u in around if u.side == side and not attacker_fault(battle, u, target)), target)


def attacks(battle: Battle, unit: Unit) -> Iterator[Melee]:
    """On each neighbour: alone, and with everyone who may join."""
    enemies = battle.held(battle.enemy)
    for target in battle.ground.crossings(unit.hex):
        if target in enemies and not attacker_fault(battle, unit, target):
            yield Melee((unit.id,), target)
            if len((together := all_in(battle, target)).units) > 1:
                yield together


def check_melee(battle: Battle, action: Melee) -> None:
    units = battle.own(action.units)
    forbid(target_fault(battle, action.target))
    for unit in units:
        forbid(attacker_fault(battle, unit, action.target))
    if left_out := [unit for unit in bound_to(battle, action.target) if unit not in units]:
        raise Refusal(f"{names(left_out)} must join this attack, having no other hex left to attack.")
    forbid(reckon(battle, units, action.target).fault)


def melee_odds(battle: Battle, action: Melee) -> Odds:
    troops, target = battle.own(action.units), action.target
    attack = reckon(battle, troops, target)
    feet = _ladder_feet(battle, attack)
    groups: dict[str, list[Unit]] = {}
    for unit in troops:
        is_wading = attack_of(battle, unit, target) < unit.attack
        how = ", in the stream" if is_wading else ", by ladder" if unit.hex in feet else ""
        groups.setdefault(how, []).append(unit)
    factors = [
        Factor(names(units) + how, f"attack {sum(attack_of(battle, unit, target) for unit in units)}")
        for how, units in groups.items()
    ]
    factors += [Factor(f"{it.name} leads", f"attack +{it.grade}") for it in attack.units if it.is_leader]

    defenders = battle.troops(target)
    factors.append(Factor(names(defenders), f"armour {sum(unit.armour for unit in defenders)}"))
    if attack.shelter:
        factors.append(Factor(attack.shelter, "armour +1" + (" each" if len(defenders) > 1 else "")))
    elif any(shelter(battle, unit.hex, target) for unit in troops):
        factors.append(Factor("Also attacked by an open side", "no +1"))
    if captain := best_leader(attack.defenders):
        factors.append(Factor(f"{captain.name} stands with them", f"armour +{captain.grade}"))

    costs = ["attackers disrupted"] * bool(unled(battle, troops)) + ["ladders fall"] * bool(feet)
    repulse = "Repulsed: " + (", ".join(costs) or "no harm")
    return attack_odds(attack, "Assault by ladder" if feet else "Melee", factors, repulse)


def resolve_melee(battle: Battle, action: Melee, dice: Dice) -> Iterator[Event]:
    troops, target = battle.own(action.units), action.target
    attack = reckon(battle, troops, target)
    feet = _ladder_feet(battle, attack)
    die = dice.roll()
    odds, bonus = tables.COLUMNS[attack.column], die_bonus(attack.defenders)
    yield Fought(ids(attack.units), ids(attack.defenders), target, odds, die, bonus, attack.result(die), feet)
    if attack.is_repulse(die):
        yield Repulsed(action.units)
        yield from (LadderFell(foot, target) for foot in feet)
        yield from inflict(battle, Harm(disrupted=tuple(unled(battle, troops))), tables.OTHER_DISRUPTION)
        return
    yield from inflict(battle, attack.harm(die), tables.MELEE_DISRUPTION)
    if not battle.troops(target):
        yield from offer_advance(battle, troops, target)


def _ladder_feet(battle: Battle, attack: Attack) -> tuple[Hex, ...]:
    hexes = dict.fromkeys(unit.hex for unit in attack.units)
    return tuple(hex for hex in hexes if battle.ground.crossings(hex)[attack.target] is Crossing.UP)
