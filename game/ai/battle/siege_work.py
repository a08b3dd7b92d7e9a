"""Plans siege work in the Move phase: ladders, rams, and blasting or guarding the culvert."""

from game.ai.battle import distances
from game.ai.battle.assessment import LADDER_COST, MOST_NOISE, Strongpoint
from game.ai.battle.destinations import Destinations
from game.ai.battle.distances import UNREACHABLE, DistanceField
from game.ai.battle.move_plan import Plan
from game.ai.battle.strongpoints import culvert_mouths
from game.rules.battle import melee_targets, tables
from game.rules.battle.ladders import Climb, RaiseLadder, TakeLadder
from game.rules.battle.movement import Move
from game.rules.battle.position import ids
from game.rules.battle.units import Unit
from game.rules.hexes import Hex

ESCORT = 300
ENGINE_PULL = 200
ENEMY_IN_THE_WAY = 4
# How many movement points out of its way a unit goes to raise a ladder against an empty wall.
LADDER_DETOUR = 6


def climb_ladders(plan: Plan) -> None:
    """Send the best unit at the foot of each ladder up it, with a leader if there is one."""
    is_besieger = plan.side != plan.battle.scenario.garrison
    for ladder in plan.battle.state.ladders:
        if not is_besieger and ladder.top not in plan.strongpoints:
            continue
        below = [unit for unit in plan.friends(ladder.foot) if unit.id not in plan.settled]
        leaders = [unit for unit in below if unit.is_leader][:1]
        for unit in sorted((unit for unit in below if unit.is_foot), key=lambda unit: -unit.worth):
            party = [unit, *leaders]
            reason = "Climb: no enemy holds the top of this ladder."
            if plan.attempt(Climb(ids(party), ladder.top), party, reason):
                break


def raise_ladders(plan: Plan, destinations: Destinations) -> None:
    """Put spare ladders against empty wall, to be climbed next turn."""
    battle = plan.battle
    held = battle.held(battle.enemy)
    for unit in battle.army(plan.side):
        if not unit.is_foot or unit.is_disrupted or unit.fire or unit.id in plan.engaged:
            continue
        if not (unit.has_ladder or battle.state.fallen_ladders):
            continue
        field, costs = destinations.field(unit), plan.routes([unit]).cost
        worst = field.get(unit.hex, UNREACHABLE) - LADDER_COST - MOST_NOISE // 2 + LADDER_DETOUR
        sites = [
            (field[top] + costs[foot], foot, top)
            for foot, top in plan.assessment.fortress.entries
            if foot in costs
            and top not in held
            and top not in costs
            and field.get(top, UNREACHABLE) + costs[foot] < worst
            and can_raise(plan, unit, foot, top)
            and (foot == unit.hex or plan.fits((*plan.friends(foot), unit)))
        ]
        if sites:
            _, foot, top = min(sites)
            plan.move([unit], foot, "Bring a ladder here: no enemy holds the wall above.")
            reason = "Raise a ladder here: no enemy holds the wall above."
            plan.attempt(RaiseLadder(unit.id, top), [unit], reason)


def can_raise(plan: Plan, unit: Unit, foot: Hex, top: Hex) -> bool:
    """Whether a unit that can reach `foot` would have a ladder there, and the time to raise it."""
    battle = plan.battle
    return (
        unit.is_foot
        and (unit.has_ladder or foot in battle.state.fallen_ladders)
        and plan.routes([unit]).cost[foot] + tables.RAISE_COST <= unit.points_left
        and battle.ground.takes_ladder(foot, top)
        and not battle.ladder(foot, top)
    )


def gather_ladders(plan: Plan) -> None:
    """Those who are about to leave a felled ladder behind take it along, if walls remain to be climbed."""
    assessment = plan.assessment
    if assessment.is_garrison or any(unit.has_ladder for unit in plan.battle.army(plan.side)):
        return
    for unit in plan.free():
        if unit.hex in plan.battle.state.fallen_ladders and not unit.fire:
            reason = "Pick up the felled ladder: no other is left to carry."
            if plan.attempt(TakeLadder(unit.id), [unit], reason):
                plan.settled.remove(unit.id)


def bring_rams(plan: Plan) -> None:
    """Each ram makes for the nearest gate that is shut against it, and calls for an escort."""
    battle = plan.battle
    rams = [unit for unit in plan.free() if unit.is_ram]
    if not rams:
        return
    shut = {gate.outer: 0 for gate in battle.state.gates if gate.points and gate.holder != plan.side}
    field = _engine_field(plan, shut, on_foot=False)
    for ram in rams:
        if ram.hex not in field:
            _stand_aside(plan, ram)
            continue
        to = _approach(plan, ram, field)
        plan.move([ram], to, "Bring the ram up to the gate.")
        plan.strongpoints[to] = Strongpoint(ESCORT, "Escort the ram: alone, it is easy prey for a sally.")
        guards = [unit for unit in plan.free() if unit.is_foot and not unit.fire]
        guards = [unit for unit in guards if to in plan.routes([unit]).cost]
        guards = [unit for unit in guards if unit.hex == to or plan.fits((*plan.friends(to), unit))]
        is_guarded = any(unit.attack and unit.id in plan.settled for unit in plan.friends(to))
        if guards and ram is rams[-1] and not is_guarded:
            guard = max(
                guards, key=lambda unit: (not unit.has_blasting_fire, not unit.has_ladder, unit.worth)
            )
            plan.move([guard], to, plan.strongpoints[to].reason)


def bring_blasting_fire(plan: Plan) -> None:
    """Units with blasting fire make for an open tunnel, and wait in it for their next Fire phase."""
    battle = plan.battle
    for unit in plan.free():
        if not unit.has_blasting_fire:
            continue
        if unit.hex.level:
            plan.move([unit], unit.hex, "")
            continue
        tunnels = [hex for hex in battle.ground.tunnels if hex not in battle.held(battle.enemy)]
        if not battle.state.cunning[plan.side] or not plan.assessment.turns_left:
            return
        reason = "Into the culvert: next turn the blasting fire can breach the wall."
        if any(plan.attempt(Move((unit.id,), tunnel), [unit], reason) for tunnel in tunnels):
            continue
        mouths = {mouth: 0 for tunnel in tunnels for mouth in battle.ground.tunnels[tunnel]}
        if unit.hex in (field := _engine_field(plan, mouths, on_foot=True)):
            plan.move([unit], _approach(plan, unit, field), "Carry the blasting fire towards the culvert.")
            plan.engaged.add(unit.id)


def guard_culvert(plan: Plan) -> None:
    """Keep a unit at the inner mouth of an empty tunnel, to collapse it. The weakest will do."""
    strongpoints = plan.strongpoints
    for mouth in culvert_mouths(plan.assessment):
        if any(plan.battle.stack(hex) for hex in plan.battle.ground.crossings(mouth) if hex.level):
            continue
        fighters = (unit for unit in plan.free() if not melee_targets.fighter_fault(unit))
        able = [unit for unit in fighters if mouth in _open_hexes(plan, unit)]
        if able:
            guard = min(
                able,
                key=lambda unit: (unit.hex != mouth, unit.hex in strongpoints, unit.worth + 3 * unit.fire),
            )
            plan.move([guard], mouth, strongpoints[mouth].reason)
            plan.engaged.add(guard.id)


def _engine_field(plan: Plan, goals: dict[Hex, int], *, on_foot: bool) -> DistanceField:
    battle = plan.battle
    gates = dict.fromkeys(distances.own_gates(battle, plan.side), 0)
    tolls = dict.fromkeys(battle.held(battle.enemy), ENEMY_IN_THE_WAY)
    return distances.field(battle.ground, goals, gates, tolls, on_foot=on_foot)


def _open_hexes(plan: Plan, unit: Unit) -> list[Hex]:
    costs = plan.routes([unit]).cost
    return [
        hex for hex in costs if hex == unit.hex or (not hex.level and plan.fits((*plan.friends(hex), unit)))
    ]


def _approach(plan: Plan, unit: Unit, field: DistanceField) -> Hex:
    """The step that best trades safety for progress. At the goal itself danger is ignored."""

    def merit(hex: Hex) -> int:
        away = field.get(hex, UNREACHABLE)
        return plan.hex_value(hex, (unit,)) - ENGINE_PULL * away if away else 0

    return max(_open_hexes(plan, unit), key=merit)


def _stand_aside(plan: Plan, ram: Unit) -> None:
    """A ram with no gate left to break is only in the way."""
    away = plan.assessment.distance_of_enemy
    to = max(_open_hexes(plan, ram), key=lambda hex: min(away(hex), 2 * ram.move))
    plan.move([ram], to, "Draw the ram back: it has no gate left to break.")
