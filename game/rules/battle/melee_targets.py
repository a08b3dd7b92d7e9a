"""Who may melee whom, at what strength, and who must."""

from collections.abc import Sequence

from game.rules.battle import charge, tables, terror
from game.rules.battle.combat_results import LONE_LEADER, Attack
from game.rules.battle.entering_hexes import blocked_fault
from game.rules.battle.position import Battle, Ladder
from game.rules.battle.terrain import GATE, PARAPET, TOWER, TUNNEL, Crossing
from game.rules.battle.units import DISRUPTION, Unit, best_leader
from game.rules.hexes import Hex
from game.rules.refusals import Reason, RuleId

MELEE = RuleId("battle-melee")
MUST_ATTACK = RuleId("compulsory-attacks")
MANNING = RuleId("manning-a-ladder")
# Made once, because most units are asked in every Melee phase.
_LEADER = Reason("A leader fights only beside the troops in his hex.", LONE_LEADER)
_DISRUPTED = Reason("A disrupted unit cannot fight.", DISRUPTION)
_HAS_FIRED = Reason("A unit that has fired may not melee in the same turn.", MELEE)
_HAS_FOUGHT = Reason("That unit has had its melee this turn.", MELEE)


def climber(battle: Battle, ladder: Ladder) -> Unit | None:
    """The foot unit on a ladder: the one its player chose, or else the fittest that is on no other.

    A siege tower has none.
    """
    free = [unit for unit in battle.stack(ladder.foot) if unit.is_foot]
    if not free or ladder.tower:
        return None
    free.sort(key=lambda unit: (unit.is_disrupted, unit.has_fired, unit.has_fought, -unit.attack))
    enemies = battle.held(battle.scenario.enemy(free[0].side))
    here = [other for other in battle.state.ladders if other.foot == ladder.foot and not other.tower]
    # Ladders with a fight still to come are manned first.
    here.sort(key=lambda other: other.top not in enemies or other.top in battle.state.attacked)
    manned = {other.top: unit for other in here for unit in free if unit.id == other.chosen}
    spare = (unit for unit in free if unit not in manned.values())
    manned |= dict(zip([other.top for other in here if other.top not in manned], spare, strict=False))
    return manned.get(ladder.top)


def fighter_fault(unit: Unit) -> Reason | None:
    """Why a unit has no melee this turn, to use or to give up."""
    if unit.kind == "E":
        return _LEADER
    if unit.disrupted_until > 0:
        return _DISRUPTED
    if unit.has_fired:
        return _HAS_FIRED
    if unit.has_fought:
        return _HAS_FOUGHT
    return None


def strike_fault(battle: Battle, unit: Unit, target: Hex) -> Reason | None:
    """Any neighbouring hex, except up across a parapet or into a tower, which needs a ladder."""
    if fault := fighter_fault(unit):
        return fault
    if not unit.attack:
        return Reason(f"{unit.name} cannot melee: it has no attack.", MELEE)
    crossing = battle.ground.crossings(unit.hex).get(target)
    if crossing is None:
        if target.level or unit.hex.level:
            return Reason("The tunnel is next only to the stream hexes at its mouths.", TUNNEL)
        return Reason("Melee reaches only a neighbouring hex.", MELEE)
    if crossing is Crossing.UP:
        if fault := blocked_fault(battle, unit.hex, target):
            return fault
        ladder = battle.ladder(unit.hex, target)
        if ladder is None:
            if battle.ground.is_tower(target):
                return Reason("A tower can be attacked only by ladder, or through its arch or gate.", TOWER)
            return Reason("An attack up across a parapet needs a ladder.", PARAPET)
        if ladder.tower:
            return None if unit.is_foot else Reason("Only foot fight from a siege tower.", MANNING)
        if climber(battle, ladder) != unit:
            return Reason("Only the one foot unit on the ladder may fight across it.", MANNING)
    return None


def attack_of(battle: Battle, unit: Unit, target: Hex) -> int:
    """A unit in a stream has attack 1, except in a fight for the tunnel."""
    if battle.ground.terrain.get(unit.hex) == "stream" and not target.level:
        return min(unit.attack, tables.STREAM_ATTACK)
    return unit.attack


def shelter(battle: Battle, start: Hex, target: Hex) -> Reason | None:
    """Why a hex has armour +1 against melee from a neighbour."""
    if target.level:
        return Reason("In the tunnel", TUNNEL)
    if battle.ground.is_tower(target):
        return Reason("In the tower", TOWER)
    crossing = battle.ground.crossings(start)[target]
    if crossing is Crossing.GATE_IN:
        return Reason("Behind the gate", GATE)
    if crossing is Crossing.UP and target not in battle.state.collapsed:
        return None if battle.is_bridged(start, target) else Reason("Behind the parapet", PARAPET)
    return None


def build_attack(battle: Battle, troops: Sequence[Unit], target: Hex) -> Attack:
    """Total attack against total armour. The best leader in each hex adds his grade."""
    hexes, strength, shift = dict[Hex, None](), 0, 0
    for unit in troops:
        hexes[unit.hex] = None
        strength += attack_of(battle, unit, target) + (
            unit.is_charging and charge.bonus(battle, unit, target)
        )
        shift = max(shift, unit.inspired)
    if battle.scenario.terrible:
        shift -= bool(terror.daunting(battle, troops))
    stacks = ([unit for unit in battle.stack(hex) if not unit.has_fought] for hex in hexes)
    leaders = [*filter(None, map(best_leader, stacks))]
    for leader in leaders:
        strength += leader.grade

    shelters = [shelter(battle, hex, target) for hex in hexes]
    sheltered = shelters[0] if all(shelters) else None
    defenders = battle.stack(target)
    captain = best_leader(defenders)
    armour = sum([unit.armour + bool(sheltered) for unit in defenders if unit.kind != "E"])
    armour += captain.grade if captain else 0
    return Attack(False, (*troops, *leaders), target, defenders, strength, armour, sheltered, shift)


def compulsory_targets(battle: Battle, unit: Unit) -> list[Hex]:
    """The hexes of which a unit must attack one; none if it is free or excused.

    They are those whose zone it is in, not yet attacked, against which the unused units in that
    zone can together reach 1-2. The answer is shared with others who ask, and must not be changed.
    """
    known = battle.attack_cache()
    if (found := known.compulsory.get(unit)) is None:
        sources = battle.zones_over(battle.enemy, unit.hex) if unit.attack and not fighter_fault(unit) else ()
        fresh = [hex for hex in sources if hex not in battle.state.attacked]
        for hex in fresh:
            if hex not in known.is_assailable:
                known.is_assailable[hex] = not build_attack(battle, unused_in_zone(battle, hex), hex).fault
        found = known.compulsory[unit] = [hex for hex in fresh if known.is_assailable[hex]]
    return found


def unused_in_zone(battle: Battle, source: Hex) -> list[Unit]:
    return [
        unit
        for hex in battle.ground.zone(source)
        for unit in battle.stack(hex)
        if unit.side == battle.state.side and unit.attack and not fighter_fault(unit)
    ]


def engaged(battle: Battle, units: list[Unit]) -> list[Unit]:
    """Those who can still fight and are next to the enemy."""
    is_apart, around = battle.held(battle.enemy).isdisjoint, battle.ground.around
    return [unit for unit in units if not (is_apart(around(unit.hex)) or fighter_fault(unit))]


def obliged(battle: Battle) -> dict[str, list[Hex]]:
    """Each unit that still must attack, with its choice of hexes."""
    near = engaged(battle, battle.army(battle.state.side))
    return {unit.id: hexes for unit in near if (hexes := compulsory_targets(battle, unit))}


def siege_work_fault(battle: Battle, unit: Unit) -> Reason | None:
    """Why a unit cannot give up its melee for other work."""
    if compulsory_targets(battle, unit):
        return Reason(
            "A unit in an enemy zone of control must melee, and cannot do other work instead.", MUST_ATTACK
        )
    return fighter_fault(unit)
