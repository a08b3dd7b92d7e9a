"""Decides when a leader rallies troops, and when a hero does his deed."""

from game.ai.battle.posts import prizes
from game.ai.battle.siege_work import likelihood
from game.ai.battle.situation import Situation
from game.ai.battle.targets import melee_gains
from game.ai.player import Advice
from game.rules.battle import action_table, deeds, melee, melee_targets, rally
from game.rules.battle.combat_results import Destroyed, Disrupted, LeaderReduced
from game.rules.battle.gates import GateDamaged
from game.rules.battle.position import Battle
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.rule_set import Event

ATTACK_POINT = 60  # what a point of attack is worth, with an enemy at hand
WAITS_FOR = 6  # with fewer turns left than this, a hero asks less and less of his deed
UNFINISHED = 9  # a blow that leaves a gate standing is worth this many times less


def rally_value(situation: Situation, units: list[Unit], is_before_move: bool) -> int:
    """Troops who would recover at the end of this turn gain only what they can do in the rest of it."""
    battle, total = situation.battle, 0
    for unit in units:
        if unit.disrupted_until > battle.clock and situation.values.replies:
            total += situation.values.member(unit, False).value * situation.weights.rallying // 100
        if is_before_move or unit.hex in battle.beside(situation.enemy):
            total += ATTACK_POINT * (unit.attack + 2 * unit.fire * is_before_move)
    return total


def choose_rally(situation: Situation) -> Advice | None:
    """Before the attacks, which those who rally may join. A leader in contact gives up leading one."""
    battle, best, advice = situation.battle, 0, None
    for leader in situation.ours:
        for action in rally.candidates(battle, leader):
            can_lead = any(not melee_targets.fighter_fault(unit) for unit in battle.stack(leader.hex))
            cost = ATTACK_POINT * leader.grade * (can_lead and leader.hex in battle.beside(situation.enemy))
            value = rally_value(situation, rally.shaken(battle, action.target), False)
            value = value * likelihood(rally.needed(leader)) // 100 - cost
            if value > best and action_table.is_legal(battle, action):
                best, advice = (
                    value,
                    Advice(action, f"Let {leader.name} rally them, before a second blow falls."),
                )
    return advice


def deed_kept(situation: Situation, hero: Unit) -> int:
    """What a deed must gain to be done now. A wounded hero may not live to do it later."""
    value = situation.weights.deed_kept * min(situation.values.turns_left, WAITS_FOR) // WAITS_FOR
    return value // 2 if hero.grade < situation.battle.scenario.roster[hero.id].grade else value


def choose_deed(situation: Situation, is_last: bool) -> Advice | None:
    """A second strike waits until nothing else is left to do."""
    battle, best, advice = situation.battle, 0, None
    for hero in situation.ours:
        if not hero.deed or (hero.deed.effect == "second-strike") != is_last:
            continue
        for action in deeds.candidates(battle, hero):
            if action_table.is_legal(battle, action):
                result = deeds.result_of(battle, action)
                value = sum([_value(situation, hero, event) for event in result.events]) - deed_kept(
                    situation, hero
                )
                if value > best:
                    best, advice = value, Advice(action, f"This is the hour for {hero.name}: {result.words}.")
    return advice


def _value(situation: Situation, hero: Unit, event: Event) -> int:
    battle, values, weights = situation.battle, situation.values, situation.weights
    if isinstance(event, deeds.Inspired | deeds.Renewed):
        after = battle.copy()
        event.apply(after)
        return _best_attack(situation, after, hero.hex) - _best_attack(situation, battle, hero.hex)
    if isinstance(event, GateDamaged):
        gate = battle.gate(event.outer, event.inner)
        value = weights.battering * (gate.points - event.points) if gate and values.turns_left else 0
        return value // UNFINISHED if event.points else value
    if isinstance(event, LeaderReduced):
        return values.member(battle.state.units[event.unit], False).melee_hurt
    if isinstance(event, rally.Rallied):
        return rally_value(situation, [battle.state.units[id] for id in event.units], True)
    if isinstance(event, Destroyed | Disrupted):
        total = sum([values.member(battle.state.units[id], False).value for id in event.units])
        return total if isinstance(event, Destroyed) else total * weights.dismay // 100
    return 0


def _best_attack(situation: Situation, battle: Battle, start: Hex) -> int:
    """The gain from the best attack that troops in a hex could join."""
    best = 0
    for hex in battle.ground.crossings(start):
        if hex in battle.held(situation.enemy) and action_table.is_legal(
            battle, action := melee.all_in(battle, hex)
        ):
            units, cell = battle.own(action.units), situation.grid.cell[hex]
            if any(unit.hex == start for unit in units):
                profile = situation.values.profile(battle.stack(hex))
                gains = melee_gains(situation, cell, profile, prizes(situation)[cell])
                best = max(best, gains[melee_targets.build_attack(battle, units, hex).column])
    return best
