"""Chooses the actions of a Melee phase: attacks, siege work in place of them, and advances."""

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
from game.rules.battle.advance import Advance
from game.rules.battle.combat_results import DIE, Attack, without_leader
from game.rules.battle.ladders import ThrowDown
from game.rules.battle.melee import Melee
from game.rules.battle.position import Battle, ids
from game.rules.battle.turn import EndPhase
from game.rules.battle.units import Unit
from game.rules.hexes import Hex

LADDER_FELLED = 350
BATTERING = 1000
COLLAPSING = 500
# The value of each unit that advances: into the fortress, and anywhere while its side is pressing.
INWARD = 100
ONWARD = 20


def choose_melee(assessment: Assessment, weights: Weights) -> Advice:
    battle = assessment.battle
    if battle.state.opening:
        return _choose_advance(Plan(assessment, weights), battle.state.opening.hex)
    fighters = [unit for unit in battle.army(assessment.side) if not melee_targets.fighter_fault(unit)]
    options = [*_attacks(assessment, weights, fighters), *_siege_work(assessment, weights, fighters)]
    for merit, advice in sorted(options, key=lambda option: -option[0]):
        if merit > 0 and (legal := _made_legal(battle, advice)):
            return legal
    for hexes in melee_targets.obliged(battle).values():
        reason = "Attack, though the odds are poor: a unit in an enemy zone of control must."
        return Advice(melee.all_in(battle, hexes[0]), reason)
    return Advice(EndPhase(), "End the turn: no attack that is left is worth its risk.")


def _attacks(assessment: Assessment, weights: Weights, fighters: list[Unit]) -> Iterator[tuple[int, Advice]]:
    assignment = AttackAssignment(assessment, fighters)
    assign = assignment.shared if weights.assigns_jointly else assignment.greedy
    for attack in assign() if weights.combines_attacks else assignment.piecemeal():
        if not attack.fault:
            action = Melee(ids(unit for unit in attack.units if not unit.is_leader), attack.target)
            yield assignment.merit(attack), Advice(action, _reason(assessment, attack))


def _made_legal(battle: Battle, advice: Advice) -> Advice | None:
    """An attack must include each obliged unit that has no other hex left."""
    action = advice.action
    if isinstance(action, Melee):
        bound = ids(melee.bound_to(battle, action.target))
        action = Melee(tuple(dict.fromkeys(action.units + bound)), action.target)
    return Advice(action, advice.reason) if action_table.is_legal(battle, action) else None


def _reason(assessment: Assessment, attack: Attack) -> str:
    odds, troops = tables.COLUMNS[attack.column], assessment.battle.troops(attack.target)
    if any(unit.is_disrupted for unit in troops):
        return f"Attack {troops[0].name} at {odds}: a second disruption destroys."
    if assessment.is_defended(attack.target):
        return f"Attack {troops[0].name} at {odds}, to crush the foothold."
    if attack.shelter:
        return f"Storm the defences at {odds}: {troops[0].name} must be shifted."
    return f"Attack {troops[0].name}: at {odds} it is the best blow left."


def _siege_work(
    assessment: Assessment, weights: Weights, fighters: list[Unit]
) -> Iterator[tuple[int, Advice]]:
    """The weakest come first, so that the strong are kept for fighting."""
    battle = assessment.battle
    for unit in sorted(fighters, key=lambda unit: unit.attack):
        for blow in gates.batter_candidates(battle, unit):
            yield BATTERING, Advice(blow, "Swing the ram: every blow weakens the gate.")
        for throw in ladders.throw_candidates(battle, unit):
            reason = "Throw down the ladder, before more come up it."
            yield _throw_merit(battle, throw, unit), Advice(throw, reason)
        if weights.minds_culvert and assessment.is_garrison:
            for collapse in culvert.collapses(battle, unit):
                if fears_for_culvert(battle):
                    reason = "Collapse the culvert, before blasting fire gets into it."
                    yield COLLAPSING, Advice(collapse, reason)


def _throw_merit(battle: Battle, throw: ThrowDown, unit: Unit) -> int:
    ladder = battle.ladder(throw.foot, unit.hex)
    climber = melee_targets.climber(battle, ladder) if ladder else None
    if climber is None:
        return LADDER_FELLED * (DIE.stop - tables.THROW_DOWN_ON) // len(DIE)
    share = 100 - FIRE_DISRUPTION if climber.is_disrupted else FIRE_DISRUPTION
    fall = sum(map(value, without_leader(battle, [climber]))) * share // 100
    return (LADDER_FELLED + fall) * (DIE.stop - tables.THROW_DOWN_MANNED_ON) // len(DIE)


def _choose_advance(plan: Plan, hex: Hex) -> Advice:
    """Advance with all, with one, or not at all: whichever leaves the troops best placed."""
    battle, assessment = plan.battle, plan.assessment
    options = (action for unit in battle.army(plan.side) for action in advance.advances(battle, unit))
    best, best_gain = Advance(()), 0
    for action in dict.fromkeys(options):
        party = tuple(battle.own(action.units))
        starts = dict.fromkeys(unit.hex for unit in party)
        left = {start: tuple(unit for unit in plan.friends(start) if unit not in party) for start in starts}
        emptied = {start for start, rest in left.items() if all(unit.is_leader for unit in rest)}
        gain = plan.hex_value(hex, party, plan.threats.exposure(hex, plan.ours - emptied))
        for start, rest in left.items():
            gain += plan.hex_value(start, rest) - plan.hex_value(start, plan.friends(start))
        if assessment.is_garrison:
            leaving = sum(assessment.is_defended(unit.hex) > assessment.is_defended(hex) for unit in party)
            gain -= LEAVING_THE_WALLS * leaving
        elif assessment.is_inside(hex):
            gain += assessment.capture_value(hex) + INWARD * len(party)
        gain += ONWARD * len(party) * assessment.is_pressing
        if gain > best_gain and action_table.is_legal(battle, action):
            best, best_gain = action, gain
    if not best.units:
        return Advice(best, "Stand fast: these troops are better placed where they are.")
    if assessment.is_inside(hex) and not assessment.is_garrison:
        return Advice(best, "Advance, and win a footing inside the defences.")
    strongpoint = plan.strongpoints.get(hex)
    return Advice(best, strongpoint.reason if strongpoint else "Advance, and hold the ground won.")
