"""What a melee or a volley would gain against each enemy stack.

Most troops are lost to a second disruption, so much of a blow's worth is in the blow that can follow it.
"""

from game.ai.battle.cells import PerCell
from game.ai.battle.situation import Situation
from game.ai.battle.threats import Threats
from game.ai.battle.values import SECOND_BLOW, Profile, column_of
from game.frame_gate import give_way
from game.rules.battle import fire, tables
from game.rules.hexes import distance

SAFE_FROM_REPULSE = tables.COLUMNS.index("4-1")
RESCUE_WITHIN = 5  # hexes


def melee_gains(situation: Situation, cell: int, profile: Profile, prize: int) -> list[int]:
    """For each column. `prize` is the value of winning the cell."""
    give_way()
    weights, values, battle, hex = (
        situation.weights,
        situation.values,
        situation.battle,
        situation.grid.hexes[cell],
    )
    archers = [
        unit
        for unit in situation.ours
        if unit.is_archer and distance(unit.hex, hex) <= fire.fire_range(battle, unit) + 2
    ]
    column = column_of(
        sum([unit.fire for unit in archers[:2]]),
        profile.best_armour + situation.grid.ground.is_protected(hex),
    )
    volley = weights.second_volley * SECOND_BLOW[column] if column >= 0 and not hex.level else 0
    has_rescuer = any(
        unit.is_leader and distance(unit.hex, hex) <= RESCUE_WITHIN for unit in situation.theirs
    )
    kept = max(0, 100 - weights.rescue * has_rescuer) if values.turns_left else 0
    risk = weights.repulse * profile.armour * bool(values.replies)
    prize_for_silence = weights.silencing * _menace(situation, cell)
    return [
        harm
        + prize_for_silence * profile.silenced[column] // 100
        + profile.shaken[column] * (weights.second_melee * SECOND_BLOW[column] + volley) * kept // 1_000_000
        + prize * profile.hex_lost[column] // 100
        - (risk * max(1, column) if column < SAFE_FROM_REPULSE else 0)
        for column, harm in enumerate(profile.melee)
    ]


def _menace(situation: Situation, cell: int) -> int:
    """What an enemy stack could strike with in its next turn."""
    clock, stack = situation.battle.clock, situation.enemy_stacks[cell]
    ready = [unit for unit in stack if unit.disrupted_until <= clock and situation.values.replies]
    return sum([unit.attack + 2 * unit.fire for unit in ready])


def fire_gains(situation: Situation, cell: int, profile: Profile, prize: int, ours: Threats) -> list[int]:
    """For each column. `ours` is what our melee could bring on the cell later in the turn."""
    exposure = ours.exposure(cell)
    strength = min(exposure.pool, sum([approach.force for approach in exposure.approaches]))
    is_open = any(not approach.is_sheltered for approach in exposure.approaches)
    column = column_of(strength, 100 * (profile.armour + profile.troops * (not is_open)))
    if column < 0:
        return profile.fire
    # Where the melee would destroy them anyway, the volley saves only some of its strength.
    chance = SECOND_BLOW[min(column, 2)] * situation.weights.follow_up // 100
    return [
        harm + (profile.value + prize) * chance * profile.silenced_by_fire[column] // 10_000
        for column, harm in enumerate(profile.fire)
    ]


def shots(
    situation: Situation, strength: int, reach: int, has_high_ground: bool, disruption: PerCell[int]
) -> dict[int, int]:
    """What an archer could hope to do next turn from each cell, as one of a pair.

    `disruption` has the percentage chance that our melee leaves each cell's troops disrupted.
    """
    values, grid, weights = situation.values, situation.grid, situation.weights
    best: dict[int, int] = {}
    for target, stack in situation.enemy_stacks.items():
        profile = Profile([values.member(unit, False) for unit in stack], len(stack))
        worths = []
        for has_cover in (False, True):
            column = column_of(2 * strength, profile.best_armour + has_cover)
            worth = weights.shot
            if column >= 0:
                follow_up = profile.silenced_by_fire[column] * profile.value * weights.follow_up // 20_000
                worth += (profile.fire[column] + follow_up) * weights.shot // 200
                worth += (
                    profile.value
                    * disruption[target]
                    * SECOND_BLOW[column]
                    * weights.killing_shot
                    // 2_000_000
                )
            worths.append(worth)
        for cell, _, has_cover in grid.in_range(target, reach, has_high_ground, False):
            if worths[has_cover] > best.get(cell, 0) and grid.ground.terrain[grid.hexes[cell]] != "stream":
                best[cell] = worths[has_cover]
    return best
