"""The Melee phase: attacks, siege work in place of them, and advances."""

from collections.abc import Iterator

from game.ai.battle.assessment import Assessment
from game.ai.battle.attack_assignment import AttackAssignment
from game.ai.battle.move_plan import Plan
from game.ai.battle.positioning import LEAVING_THE_WALLS
from game.ai.battle.strongpoints import fears_for_culvert
from game.ai.battle.values import FIRE_DISRUPTION, value
from game.ai.battle.weights import Weights
from game.ai.player import Advice
from game.rules.battle import action_table, advance, culvert, gates, ladders, melee, melee_targets, tables
from game.rules.battle.actions import Advance, EndPhase, Melee, ThrowDown
from game.rules.battle.combat_results import DIE, Attack, unled
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit
from game.rules.hexes import Hex

LADDER_FELLED = 350
BATTERING = 1000
COLLAPSING = 500
# For each unit that advances: into the fortress, and anywhere while its side is pressing.
INWARD = 100
ONWARD = 20


def fight(situation: Assessment, doctrine: Weights) -> Advice:
    battle = situation.battle
    if battle.state.opening:
        return _follow_up(Plan(situation, doctrine), battle.state.opening.hex)
    fighters = [unit for unit in battle.army(situation.side) if not melee_targets.fighter_fault(unit)]
    options = [*_attacks(situation, doctrine, fighters), *_siege_work(situation, doctrine, fighters)]
    for merit, advice in sorted(options, key=lambda option: -option[0]):
        if merit > 0 and (legal := _made_legal(battle, advice)):
            return legal
    for hexes in melee_targets.obliged(battle).values():
        reason = "Attack, though the odds are poor: a unit in an enemy zone of control must."
        return Advice(melee.all_in(battle, hexes[0]), reason)
    return Advice(EndPhase(), "End the turn: no attack that is left is worth its risk.")


def _attacks(situation: Assessment, doctrine: Weights, fighters: list[Unit]) -> Iterator[tuple[int, Advice]]:
    allotment = AttackAssignment(situation, fighters)
    share = allotment.shared if doctrine.shares_blows else allotment.greedy
    for attack in share() if doctrine.combines else allotment.piecemeal():
        if not attack.fault:
            action = Melee(ids(unit for unit in attack.units if not unit.is_leader), attack.target)
            yield allotment.merit(attack), Advice(action, _reason(situation, attack))


def _made_legal(battle: Battle, advice: Advice) -> Advice | None:
    """An attack must include each obliged unit that has no other hex left."""
    action = advice.action
    if isinstance(action, Melee):
        bound = ids(melee.bound_to(battle, action.target))
        action = Melee(tuple(dict.fromkeys(action.units + bound)), action.target)
    return Advice(action, advice.reason) if action_table.is_legal(battle, action) else None


def _reason(situation: Assessment, attack: Attack) -> str:
    odds, troops = tables.COLUMNS[attack.column], situation.battle.troops(attack.target)
    if any(unit.is_disrupted for unit in troops):
        return f"Attack {troops[0].name} at {odds}: a second disruption destroys."
    if situation.is_home(attack.target):
        return f"Attack {troops[0].name} at {odds}, to crush the foothold."
    if attack.shelter:
        return f"Storm the defences at {odds}: {troops[0].name} must be shifted."
    return f"Attack {troops[0].name}: at {odds} it is the best blow left."


def _siege_work(
    situation: Assessment, doctrine: Weights, fighters: list[Unit]
) -> Iterator[tuple[int, Advice]]:
    """The weakest come first, so that the strong are kept for fighting."""
    battle = situation.battle
    for unit in sorted(fighters, key=lambda it: it.attack):
        for blow in gates.blows(battle, unit):
            yield BATTERING, Advice(blow, "Swing the ram: every blow weakens the gate.")
        for throw in ladders.throws(battle, unit):
            reason = "Throw down the ladder, before more come up it."
            yield _throw_merit(battle, throw, unit), Advice(throw, reason)
        if doctrine.minds_culvert and situation.is_garrison:
            for collapse in culvert.collapses(battle, unit):
                if fears_for_culvert(battle):
                    yield (
                        COLLAPSING,
                        Advice(collapse, "Collapse the culvert, before blasting fire gets into it."),
                    )


def _throw_merit(battle: Battle, throw: ThrowDown, unit: Unit) -> int:
    ladder = battle.ladder(throw.foot, unit.hex)
    on_it = melee_targets.climber(battle, ladder) if ladder else None
    if on_it is None:
        return LADDER_FELLED * (DIE.stop - tables.THROW_DOWN_ON) // len(DIE)
    share = 100 - FIRE_DISRUPTION if on_it.is_disrupted else FIRE_DISRUPTION
    fall = sum(map(value, unled(battle, [on_it]))) * share // 100
    return (LADDER_FELLED + fall) * (DIE.stop - tables.THROW_DOWN_MANNED_ON) // len(DIE)


def _follow_up(plan: Plan, hex: Hex) -> Advice:
    """Advance with all, with one, or not at all: whichever leaves the troops best placed."""
    battle, situation = plan.battle, plan.situation
    options = (action for unit in battle.army(plan.side) for action in advance.advances(battle, unit))
    best, best_gain = Advance(()), 0
    for action in dict.fromkeys(options):
        party = tuple(battle.own(action.units))
        starts = dict.fromkeys(unit.hex for unit in party)
        left = {it: tuple(unit for unit in plan.friends(it) if unit not in party) for it in starts}
        emptied = {start for start, rest in left.items() if all(unit.is_leader for unit in rest)}
        gain = plan.standing(hex, party, plan.threats.exposure(hex, plan.ours - emptied))
        gain += sum(
            plan.standing(it, rest) - plan.standing(it, plan.friends(it)) for it, rest in left.items()
        )
        if situation.is_garrison:
            gain -= LEAVING_THE_WALLS * sum(
                situation.is_home(it.hex) > situation.is_home(hex) for it in party
            )
        elif situation.is_within(hex):
            gain += situation.prize(hex) + INWARD * len(party)
        gain += ONWARD * len(party) * situation.is_pressing
        if gain > best_gain and action_table.is_legal(battle, action):
            best, best_gain = action, gain
    if not best.units:
        return Advice(best, "Stand fast: these troops are better placed where they are.")
    if situation.is_within(hex) and not situation.is_garrison:
        return Advice(best, "Advance, and win a footing inside the defences.")
    return Advice(best, plan.posts[hex].reason if hex in plan.posts else "Advance, and hold the ground won.")
