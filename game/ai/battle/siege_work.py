"""Values what a unit might do in place of an attack: at gates, ladders, culverts and fires, and with oil."""

from collections.abc import Iterator

from game.ai.battle.posts import fears_for_culvert
from game.ai.battle.situation import Situation
from game.ai.battle.values import POINT
from game.ai.player import Advice
from game.rules.battle import burning, culvert, gates, ladders, melee_targets, oil, shoring, tables
from game.rules.battle.combat_results import DIE, Harm
from game.rules.battle.engine_damage import engines_in
from game.rules.battle.ladders import ThrowDown
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.rule_set import Action


def siege_work(situation: Situation, unit: Unit) -> Iterator[tuple[object, int, Advice]]:
    """What a unit might do in place of an attack: a name for the job, its value, and the order."""
    battle, weights = situation.battle, situation.weights
    action: Action
    for action in gates.batter_candidates(battle, unit):
        yield action, weights.battering, Advice(action, "Swing the ram: every blow weakens the gate.")
    for throw in ladders.throw_candidates(battle, unit):
        advice = Advice(throw, "Throw down the ladder, before more come up it.")
        yield (throw.foot, unit.hex), _throw_value(situation, throw, unit), advice
    for collapse in culvert.collapses(battle, unit):
        if weights.collapsing and fears_for_culvert(battle):
            advice = Advice(collapse, "Collapse the culvert, before blasting fire gets into it.")
            yield collapse.culvert, weights.collapsing, advice
    for pour in oil.candidates(battle, unit):
        if pour.target in battle.held(situation.enemy):
            advice = Advice(pour, "Pour the oil: it will not find a better mark.")
            yield pour.target, oil_value(situation, pour.target), advice
    for shore in shoring.candidates(battle, unit):
        yield shore, shoring_value(situation), Advice(shore, "Shore the gate, to hold the ram off longer.")
    for quench in burning.quenchings(battle, unit):
        advice = Advice(quench, "Fight the fire: the enemy scores for each turn that it burns.")
        yield quench.target, quench_value(situation, quench.target), advice


def likelihood(needed: int) -> int:
    """The percentage chance of that roll or more."""
    return 100 * (DIE.stop - needed) // len(DIE)


def harm_value(situation: Situation, harm: Harm) -> int:
    """The cost of some harm by fire, to those who take it."""
    values = situation.values
    lost = sum([values.member(unit, False).value for unit in harm.destroyed])
    return lost + sum([values.member(unit, False).fire_hurt for unit in harm.disrupted])


def damage_value(situation: Situation, engine: Unit, points: int) -> int:
    value = situation.values.member(engine, False).value * situation.weights.stone_at_engine // 100
    return value * min(points, engine.hit_points) // engine.hit_points


def oil_value(situation: Situation, target: Hex) -> int:
    """What pouring gains, less what keeping the store would."""
    battle, weights, total = situation.battle, situation.weights, 0
    for die in DIE:
        _, harm, damage = oil.effect(battle, target, die)
        total += harm_value(situation, harm)
        total += sum([damage_value(situation, engine, damage) for engine in engines_in(battle, target)])
        total += (
            2
            * weights.ladder_felled
            * oil.ladders_at(battle, target)
            * bool(damage and situation.values.replies)
        )
    return total // len(DIE) - weights.oil_kept * situation.values.future // 100


def shoring_value(situation: Situation) -> int:
    """A try is worth nothing once the enemy has no way to break a gate."""
    is_at_risk = any(unit.is_ram or "catapult" in unit.abilities for unit in situation.theirs)
    return (
        situation.weights.shoring
        * likelihood(tables.SHORE_ON)
        // 100
        * bool(is_at_risk and situation.values.replies)
    )


def quench_value(situation: Situation, hex: Hex) -> int:
    state = situation.battle.state
    turns = min(
        [situation.values.replies, *(blaze.until - state.turn for blaze in state.fires if blaze.hex == hex)]
    )
    points = POINT * tables.FIRE_POINTS * max(turns, min(1, situation.values.replies))
    return points * likelihood(tables.QUENCH_ON) * situation.weights.quenching // 10_000


def _throw_value(situation: Situation, throw: ThrowDown, unit: Unit) -> int:
    battle, felled = situation.battle, situation.weights.ladder_felled * bool(situation.values.replies)
    ladder = battle.ladder(throw.foot, unit.hex)
    climber = melee_targets.climber(battle, ladder) if ladder else None
    if climber is None:
        return felled * (DIE.stop - tables.THROW_DOWN_ON) // len(DIE)
    member, is_led = (
        situation.values.member(climber, False),
        any(other.is_leader for other in battle.stack(climber.hex)),
    )
    fall = 0 if is_led else member.value if climber.is_disrupted else member.fire_hurt
    return (felled + fall) * (DIE.stop - tables.THROW_DOWN_MANNED_ON) // len(DIE)
