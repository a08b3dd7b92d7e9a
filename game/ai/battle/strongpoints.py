"""Finds the strongpoints: the hexes that are worth standing on this turn, each with its value."""

from collections.abc import Iterator

from game.ai.battle.assessment import Assessment, Strongpoint
from game.ai.battle.threats import Threats
from game.ai.battle.weights import Weights
from game.rules.battle.position import Battle
from game.rules.battle.terrain import Crossing
from game.rules.hexes import Hex

# What it is worth to hold a hex of the wall, by what faces it.
OPEN_GAP = 1100
LADDER_UP = 900
LADDER_COMING = 480
GATE_THREATENED = 480
WALL_WATCH = 260  # less a little for each movement point that the enemy is away
WATCH_FADES = 14
CULVERT_MOUTH = 700
RESERVE = 200
RESERVE_DEPTH = 2
# An objective needs a guard from when the enemy is this many movement points away.
GUARD_WITHIN = 9
GUARD_BEHIND_WALLS, GUARD_IN_THE_OPEN = 25, 50  # percent of its value, until the enemy can reach it
NARROW = 3  # a beaten garrison makes no stand on an objective with more open sides


def find_strongpoints(assessment: Assessment, threats: Threats, weights: Weights) -> dict[Hex, Strongpoint]:
    found = [*_objectives(assessment, threats)]
    if assessment.is_garrison:
        walls = dict(sorted(_walls(assessment, threats), key=lambda entry: entry[1].value))
        found += [*walls.items(), *_reserve(assessment, walls)]
        if weights.minds_culvert:
            reason = "Stand at the culvert’s mouth, to block it before it is blasted."
            found += [(mouth, Strongpoint(CULVERT_MOUTH, reason)) for mouth in culvert_mouths(assessment)]
    merged: dict[Hex, Strongpoint] = {}
    for hex, strongpoint in sorted(found, key=lambda entry: entry[1].value):
        holding = weights.holding if assessment.turns_left else max(weights.holding, weights.aggression)
        # Bias counts half here, since ground is easier to judge than an attack.
        worth = strongpoint.value * holding * (100 + weights.bias_percent(hex)) // 20_000
        merged[hex] = Strongpoint(worth + (merged[hex].value if hex in merged else 0), strongpoint.reason)
    return merged


def fears_for_culvert(battle: Battle) -> bool:
    """Whether the enemy still has both the fire and the cunning to blast a tunnel."""
    state = battle.state
    army = (*battle.army(battle.enemy), *(battle.scenario.roster[id] for id in state.waiting))
    bearers = [unit for unit in army if unit.has_blasting_fire and unit.side == battle.enemy]
    return any(unit.hex.level or state.cunning[battle.enemy] for unit in bearers)


def _objectives(assessment: Assessment, threats: Threats) -> Iterator[tuple[Hex, Strongpoint]]:
    moves_last = not assessment.turns_left and assessment.battle.scenario.seat(assessment.side)
    for hex, objective in assessment.objectives.items():
        worth, name = assessment.value_of(objective), objective.name
        is_decisive = assessment.is_decisive(objective)
        can_wait = assessment.turns_left and not is_decisive
        if assessment.is_given_up(hex) and can_wait and assessment.open_sides(hex) > NARROW:
            continue
        if not assessment.is_ours(objective):
            points = objective.points + objective.points_per_turn * assessment.turns_left
            why = "the battle turns on it" if is_decisive else f"it is worth {points} points"
            yield hex, Strongpoint(worth, f"Take {name}: {why}.")
        elif moves_last:
            continue
        elif hex in threats.in_reach:
            yield hex, Strongpoint(worth, f"Hold {name}: the enemy can reach it next turn.")
        elif assessment.turns_left and assessment.distance_of_enemy(hex) <= GUARD_WITHIN:
            share = GUARD_BEHIND_WALLS if assessment.is_defended(hex) else GUARD_IN_THE_OPEN
            yield hex, Strongpoint(worth * share // 100, f"Guard {name}: the enemy is drawing near.")


def _walls(assessment: Assessment, threats: Threats) -> Iterator[tuple[Hex, Strongpoint]]:
    battle = assessment.battle
    for outside, inside in assessment.fortress.entries:
        if not assessment.is_defended(inside) or assessment.is_defended(outside):
            continue
        if battle.ground.is_blocked(outside, inside):
            continue
        crossing, is_threatened = battle.ground.crossings(outside)[inside], outside in threats.in_reach
        away = assessment.distance_of_enemy(outside)
        if crossing in (Crossing.OPEN, Crossing.DOORWAY):
            worth = OPEN_GAP if is_threatened else OPEN_GAP // 2 - WATCH_FADES * away
            strongpoint = Strongpoint(worth, "Stand in the gap: the enemy could walk straight in.")
        elif battle.ladder(outside, inside) and is_threatened:
            strongpoint = Strongpoint(LADDER_UP, "Man the wall here: a ladder stands against it.")
        elif crossing is Crossing.GATE_IN and is_threatened:
            strongpoint = Strongpoint(GATE_THREATENED, "Stand behind the gate: the enemy is upon it.")
        elif crossing is Crossing.UP and is_threatened and outside in threats.ladder_feet:
            strongpoint = Strongpoint(LADDER_COMING, "Man the wall here: ladders can reach it next turn.")
        else:
            worth = WALL_WATCH - WATCH_FADES * away
            strongpoint = Strongpoint(worth, "Man this stretch of wall: the enemy is coming.")
        if strongpoint.value > 0:
            yield inside, strongpoint


def _reserve(assessment: Assessment, walls: dict[Hex, Strongpoint]) -> Iterator[tuple[Hex, Strongpoint]]:
    """One hex behind the wall, within a step or two of as much of the danger as may be."""
    ground = assessment.battle.ground
    cover: dict[Hex, int] = {}
    for hex, strongpoint in walls.items():
        near = [hex]
        for _ in range(RESERVE_DEPTH):
            near = [*dict.fromkeys(other for step in near for other, _ in ground.exits(step, True))]
        for other in near:
            is_plain_ground = not other.level and ground.cost(other) == 1
            if is_plain_ground and other not in walls and assessment.is_defended(other):
                cover[other] = cover.get(other, 0) + strongpoint.value
    if cover:
        ours = assessment.battle.held(assessment.side)
        best = max(cover, key=lambda hex: cover[hex] * (1 + (hex in ours)))
        yield best, Strongpoint(RESERVE, "Wait in reserve here, a step from the threatened wall.")


def culvert_mouths(assessment: Assessment) -> list[Hex]:
    """The hexes from which a tunnel that is in danger can be collapsed."""
    ground = assessment.battle.ground
    tunnels = ground.tunnels if fears_for_culvert(assessment.battle) else ()
    mouths = (mouth for tunnel in tunnels for mouth in ground.inner_mouths(tunnel))
    return [mouth for mouth in mouths if assessment.is_defended(mouth)]
