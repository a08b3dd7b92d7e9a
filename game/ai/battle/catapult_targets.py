"""Chooses what each catapult throws at: troops, an engine, a gate, a wall or the roofs."""

from game.ai.battle.siege_work import damage_value, harm_value, likelihood
from game.ai.battle.situation import Situation
from game.ai.battle.values import POINT
from game.ai.player import Advice
from game.rules.battle import action_table, burning, catapults, tables
from game.rules.battle.burning import ThrowFire
from game.rules.battle.catapults import Bombard
from game.rules.battle.combat_results import DIE
from game.rules.battle.engine_damage import engines_in
from game.rules.hexes import distance

FIREMEN_WITHIN = 4  # hexes
BREACH_NEEDS = 2  # turns after this one, to be of use
_REASONS = {
    "troops": "Throw a stone at the troops: it is the most telling shot.",
    "engine": "Throw a stone at the engine, before it does its work.",
    "gate": "Throw a stone at the gate: every point helps the ram.",
    "wall": "Batter the wall: a breach needs no ladder.",
}


def choose_stone(situation: Situation) -> Advice | None:
    """The best shot of the first catapult that has one worth taking."""
    battle = situation.battle
    for unit in situation.ours:
        if "catapult" not in unit.abilities or unit.has_fired:
            continue
        best = situation.weights.least_stone if unit.move and situation.values.turns_left else 0
        advice = None
        for shot in catapults.shots(battle, unit):
            if action_table.is_legal(battle, shot) and (value := _stone_value(situation, shot)) > best:
                best, advice = value, Advice(shot, _REASONS[shot.aim])
        for throw in burning.throws(battle, unit):
            if action_table.is_legal(battle, throw) and (value := _fire_value(situation, throw)) > best:
                best, advice = (
                    value,
                    Advice(throw, "Lob fire at the roofs: it scores, and draws men from the wall."),
                )
        if advice:
            return advice
    return None


def _stone_value(situation: Situation, shot: Bombard) -> int:
    battle, weights, total = situation.battle, situation.weights, 0
    if shot.aim == "troops":
        for die in DIE:
            harm = catapults.troop_harm(battle, shot, die)
            is_ours = any(unit.side == situation.side for unit in (*harm.destroyed, *harm.disrupted))
            total += harm_value(situation, harm) * (-1 if is_ours else 1)
        return total // len(DIE)
    if shot.aim == "engine":
        engine = engines_in(battle, shot.target)[0]
        return sum([damage_value(situation, engine, points) for points in tables.STONE_DAMAGE]) // len(DIE)
    if situation.values.turns_left < BREACH_NEEDS or situation.is_held(situation.grid.cell[shot.target]):
        return 0
    left, _ = catapults.points_of(battle, shot)
    damage = sum([min(points, left) for points in tables.STONE_DAMAGE])
    if shot.aim == "gate":
        return weights.stone_at_gate * damage // len(DIE)
    return weights.breach * damage // (len(DIE) * left * (1 + len(battle.state.breached)) ** 2)


def _fire_value(situation: Situation, throw: ThrowFire) -> int:
    """A fire scores for longer where fewer could come to fight it."""
    firemen = [
        unit
        for unit in situation.theirs
        if unit.is_foot and distance(unit.hex, throw.target) <= FIREMEN_WITHIN
    ]
    turns = min(tables.FIRE_TURNS, situation.values.turns_left)
    points = POINT * tables.FIRE_POINTS * turns * 4 // (4 + len(firemen))
    return (points + situation.weights.arson * bool(turns)) * likelihood(tables.IGNITE_ON) // 100
