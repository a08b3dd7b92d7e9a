"""Chooses the actions of a Fire phase, one volley at a time, the best expected result first."""

from game.ai.battle.assessment import Assessment
from game.ai.battle.values import expected
from game.ai.battle.weights import Weights
from game.ai.player import Advice
from game.rules.battle import action_table, fire, tables
from game.rules.battle.combat_results import Attack
from game.rules.battle.culvert import Blast
from game.rules.battle.fire import Fire
from game.rules.battle.position import Battle, ids
from game.rules.battle.turn import EndPhase
from game.rules.battle.units import Unit
from game.rules.hexes import Hex


def choose_fire(assessment: Assessment, weights: Weights) -> Advice:
    battle = assessment.battle
    army = battle.army(assessment.side)
    for unit in army:
        if unit.has_blasting_fire and action_table.is_legal(battle, Blast(unit.id)):
            return Advice(Blast(unit.id), "Set off the blasting fire: it opens the wall for good.")
    archers = [unit for unit in army if unit.fire]
    targets = {unit.id: fire.targets(battle, unit) for unit in archers}
    shooters: dict[Hex, list[Unit]] = {}
    for unit in sorted(archers, key=lambda unit: (-unit.fire, len(targets[unit.id]))):
        for target in targets[unit.id]:
            shooters.setdefault(target, []).append(unit)

    most = tables.MOST_SHOOTERS if weights.combines_attacks else 1
    best, best_merit = None, 0
    for target, units in shooters.items():
        attack = _leanest(battle, units[:most], target)
        mean = expected(attack)
        merit = mean.harm + assessment.capture_value(target) * mean.hex_won // 200
        if merit > best_merit:
            best, best_merit = attack, merit
    if best is None:
        return Advice(EndPhase(), "Hold your fire: no shot that is left could do any harm.")
    return Advice(Fire(ids(best.units), best.target), _reason(battle, best))


def _leanest(battle: Battle, units: list[Unit], target: Hex) -> Attack:
    """The best odds, with the fewest archers that give them."""
    attacks = [fire.build_attack(battle, units[:count], target) for count in range(1, len(units) + 1)]
    return max(attacks, key=lambda attack: -1 if attack.fault else attack.column)


def _reason(battle: Battle, attack: Attack) -> str:
    odds, troops = tables.COLUMNS[attack.column], battle.troops(attack.target)
    if any(unit.is_disrupted for unit in troops):
        return f"Shoot at {troops[0].name} at {odds}: a second disruption destroys."
    if battle.ground.is_protected(attack.target):
        return f"Shoot at {troops[0].name} at {odds}, to clear the wall."
    return f"Shoot at {troops[0].name}: at {odds} it is the most telling volley."
