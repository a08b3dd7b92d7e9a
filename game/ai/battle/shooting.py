"""The Fire phase: one volley at a time, the most telling first."""

from msgspec.structs import replace

from game.ai.battle.doctrine import Doctrine
from game.ai.battle.situation import Situation
from game.ai.battle.threats import Threats
from game.ai.battle.values import expected, prospect
from game.ai.player import Advice
from game.rules.battle import fire, orders, tables
from game.rules.battle.actions import Blast, EndPhase, Fire
from game.rules.battle.combat import Attack
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit
from game.rules.hexes import Hex

# Troops disrupted by arrows are destroyed by a D in the melee that follows: the percentage of this to count on.
FOLLOW_UP = 70


def shoot(situation: Situation, doctrine: Doctrine) -> Advice:
    battle = situation.battle
    army = battle.army(situation.side)
    for unit in army:
        if unit.has_blasting_fire and orders.is_legal(battle, Blast(unit.id)):
            return Advice(Blast(unit.id), "Set off the blasting fire: it opens the wall for good.")
    marks = {unit.id: fire.targets(battle, unit) for unit in army if unit.fire}
    shooters: dict[Hex, list[Unit]] = {}
    for unit in sorted((it for it in army if it.fire), key=lambda it: (-it.fire, len(marks[it.id]))):
        for target in marks[unit.id]:
            shooters.setdefault(target, []).append(unit)

    most = tables.MOST_SHOOTERS if doctrine.combines else 1
    best, best_merit, ours = None, 0, None
    for target, units in shooters.items():
        attack = _leanest(battle, units[:most], target)
        hope = expected(attack)
        merit = hope.harm + situation.prize(target) * hope.headway // 200
        if doctrine.combines and hope.silenced > hope.cleared:
            ours = ours or Threats(battle, situation.side)
            merit += _softening(battle, ours, target) * (hope.silenced - hope.cleared) * FOLLOW_UP // 10_000
        if merit > best_merit:
            best, best_merit = attack, merit
    if best is None:
        return Advice(EndPhase(), "Hold your fire: no shot that is left could do any harm.")
    return Advice(Fire(ids(best.units), best.target), _reason(battle, best))


def _softening(battle: Battle, ours: Threats, target: Hex) -> int:
    """How much more this turn's melee would do to a hex if it were disrupted first."""
    stack = battle.stack(target)
    strength, is_sheltered = ours.exposure(target, battle.held(battle.enemy))
    armour = sum(unit.armour + is_sheltered for unit in stack)
    shaken = tuple(replace(unit, disrupted_until=1) for unit in stack)
    return max(0, prospect(shaken, strength, armour).harm - prospect(stack, strength, armour).harm)


def _leanest(battle: Battle, units: list[Unit], target: Hex) -> Attack:
    """The best odds, with the fewest archers that give them."""
    attacks = [fire.reckon(battle, units[:count], target) for count in range(1, len(units) + 1)]
    return max(attacks, key=lambda attack: -1 if attack.fault else attack.column)


def _reason(battle: Battle, attack: Attack) -> str:
    odds, troops = tables.COLUMNS[attack.column], battle.troops(attack.target)
    if any(unit.is_disrupted for unit in troops):
        return f"Shoot at {troops[0].name} at {odds}: a second disruption destroys."
    if battle.ground.is_protected(attack.target):
        return f"Shoot at {troops[0].name} at {odds}, to clear the wall."
    return f"Shoot at {troops[0].name}: at {odds} it is the most telling volley."
