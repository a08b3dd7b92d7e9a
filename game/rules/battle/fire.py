"""The Fire phase."""

from collections.abc import Iterator, Sequence

from game.rules.battle import tables
from game.rules.battle.actions import Fire
from game.rules.battle.combat_results import Attack, attack_odds, die_bonus, inflict, names, target_fault
from game.rules.battle.events import Fired
from game.rules.battle.line_of_sight import sight, within
from game.rules.battle.position import Battle, forbid, ids
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.odds import Factor, Odds
from game.rules.refusals import Refusal
from game.rules.rule_set import Event


def fire_range(battle: Battle, unit: Unit) -> int:
    """At night fire range is one less."""
    return max(1, unit.range - (battle.scenario.light(battle.state.turn) == "night"))


def shooter_fault(battle: Battle, unit: Unit) -> str | None:
    """Why a unit cannot fire at all."""
    if not unit.fire:
        return "Only missile units can fire."
    if unit.is_disrupted:
        return "A disrupted unit cannot fire."
    if unit.has_fired:
        return "A unit fires once a turn."
    if unit.hex.level:
        return "No fire enters or leaves the tunnel."
    if unit.kind == "FF" and battle.ground.terrain[unit.hex] == "stream":
        return "Foot archers cannot fire from a stream."
    return None


def shot_fault(battle: Battle, unit: Unit, target: Hex) -> str | None:
    """Why a unit cannot fire at a hex."""
    if fault := shooter_fault(battle, unit):
        return fault
    if target.level:
        return "No fire enters or leaves the tunnel."
    reach, away = fire_range(battle, unit), distance(unit.hex, target)
    if away > reach:
        night = " at night" if reach < unit.range else ""
        return f"Out of range: the target is {away} hexes off, and range is {reach}{night}."
    obstacle = sight(battle.ground, unit.hex, target).obstacle
    return f"No line of sight: {obstacle} is in the way." if obstacle else None


def targets(battle: Battle, unit: Unit) -> list[Hex]:
    if shooter_fault(battle, unit):
        return []
    near = sorted(battle.held(battle.enemy).intersection(within(unit.hex, unit.range)))
    return [hex for hex in near if not target_fault(battle, hex) and not shot_fault(battle, unit, hex)]


def volley(battle: Battle, target: Hex, including: Sequence[Unit] = ()) -> Fire:
    """The heaviest fire that can be brought on a hex; of equals, from those with the fewest other marks."""
    others = [
        unit
        for unit in battle.army(battle.state.side)
        if unit.fire and unit not in including and not shot_fault(battle, unit, target)
    ]
    if len(including) + len(others) > tables.MOST_SHOOTERS:
        others.sort(key=lambda unit: (-unit.fire, len(targets(battle, unit))))
    return Fire(ids([*including, *others][: tables.MOST_SHOOTERS]), target)


def shots(battle: Battle, unit: Unit) -> Iterator[Fire]:
    """At each target: alone, and in the heaviest volley."""
    for target in targets(battle, unit):
        yield Fire((unit.id,), target)
        if len((together := volley(battle, target, [unit])).units) > 1:
            yield together


def reckon(battle: Battle, units: Sequence[Unit], target: Hex) -> Attack:
    """Total fire against the best single armour, +1 if there is cover from every shooter."""
    shelter = None
    if all(sight(battle.ground, unit.hex, target).has_cover for unit in units):
        shelter = "Cover in the tower" if battle.ground.is_tower(target) else "Cover behind the parapet"
    armour = max(unit.armour for unit in battle.troops(target)) + bool(shelter)
    strength = sum(unit.fire for unit in units)
    return Attack(True, tuple(units), target, battle.stack(target), strength, armour, shelter)


def check_fire(battle: Battle, action: Fire) -> None:
    units = battle.own(action.units)
    forbid(target_fault(battle, action.target))
    for unit in units:
        forbid(shot_fault(battle, unit, action.target))
    if len(units) > tables.MOST_SHOOTERS:
        raise Refusal(f"At most {tables.MOST_SHOOTERS} units may fire at one hex.")
    forbid(reckon(battle, units, action.target).fault)


def fire_odds(battle: Battle, action: Fire) -> Odds:
    attack = reckon(battle, battle.own(action.units), action.target)
    troops = battle.troops(action.target)
    best = max(troops, key=lambda unit: unit.armour)
    factors = [
        Factor(names(attack.units), f"fire {attack.strength}"),
        Factor(best.name + (", the best armoured" if len(troops) > 1 else ""), f"armour {best.armour}"),
    ]
    if attack.shelter:
        factors.append(Factor(attack.shelter, "armour +1"))
    if len(troops) < len(attack.defenders):
        factors.append(Factor("A leader steadies them", "no D"))
    elif any(unit.is_ram for unit in troops):
        factors.append(Factor("A ram ignores arrows", "no D"))
    return attack_odds(attack, "Volley", factors)


def resolve_fire(battle: Battle, action: Fire, dice: Dice) -> Iterator[Event]:
    attack = reckon(battle, battle.own(action.units), action.target)
    die = dice.roll()
    odds, bonus = tables.COLUMNS[attack.column], die_bonus(attack.defenders)
    yield Fired(action.units, ids(attack.defenders), action.target, odds, die, bonus, attack.result(die))
    yield from inflict(battle, attack.harm(die), tables.OTHER_DISRUPTION)
