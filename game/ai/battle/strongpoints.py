"""The hexes that are worth standing on this turn."""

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
GATE_BESET = 480
WALL_WATCH = 260  # less a little for each movement point that the enemy is away
WATCH_FADES = 14
CULVERT_MOUTH = 700
RESERVE = 200
RESERVE_DEPTH = 2
# An objective needs a guard from when the enemy is this many movement points away.
GUARD_WITHIN = 9
GUARD_BEHIND_WALLS, GUARD_IN_THE_OPEN = 25, 50  # percent of its worth, until he can reach it
NARROW = 3  # a beaten garrison makes no stand on an objective with more open sides


def posts(situation: Assessment, threats: Threats, doctrine: Weights) -> dict[Hex, Strongpoint]:
    found = [*_objectives(situation, threats)]
    if situation.is_garrison:
        walls = dict(sorted(_walls(situation, threats), key=lambda it: it[1].value))
        found += [*walls.items(), *_reserve(situation, walls)]
        if doctrine.minds_culvert:
            reason = "Stand at the culvert’s mouth, to block it before it is blasted."
            found += [(mouth, Strongpoint(CULVERT_MOUTH, reason)) for mouth in culvert_mouths(situation)]
    merged: dict[Hex, Strongpoint] = {}
    for hex, post in sorted(found, key=lambda it: it[1].value):
        tenacity = doctrine.tenacity if situation.turns_left else max(doctrine.tenacity, doctrine.zeal)
        worth = post.value * tenacity * (100 + doctrine.favour(hex)) // 20_000  # ground is easier to judge
        merged[hex] = Strongpoint(worth + (merged[hex].value if hex in merged else 0), post.reason)
    return merged


def fears_for_culvert(battle: Battle) -> bool:
    """Whether the enemy still has both the fire and the cunning to blast a tunnel."""
    state = battle.state
    army = (*battle.army(battle.enemy), *(battle.scenario.roster[id] for id in state.waiting))
    bearers = [unit for unit in army if unit.has_blasting_fire and unit.side == battle.enemy]
    return any(unit.hex.level or state.cunning[battle.enemy] for unit in bearers)


def _objectives(situation: Assessment, threats: Threats) -> Iterator[tuple[Hex, Strongpoint]]:
    is_last_word = not situation.turns_left and situation.battle.scenario.seat(situation.side)
    for hex, objective in situation.objectives.items():
        worth, name = situation.worth_of(objective), objective.name
        if situation.is_given_up(hex) and situation.turns_left and situation.open_sides(hex) > NARROW:
            continue
        if not situation.is_ours(objective):
            yield hex, Strongpoint(worth, f"Take {name}: it is worth {objective.points} points.")
        elif is_last_word:
            continue
        elif hex in threats.comers:
            yield hex, Strongpoint(worth, f"Hold {name}: the enemy can reach it next turn.")
        elif situation.turns_left and situation.distance_of_enemy(hex) <= GUARD_WITHIN:
            share = GUARD_BEHIND_WALLS if situation.is_home(hex) else GUARD_IN_THE_OPEN
            yield hex, Strongpoint(worth * share // 100, f"Guard {name}: the enemy is drawing near.")


def _walls(situation: Assessment, threats: Threats) -> Iterator[tuple[Hex, Strongpoint]]:
    battle = situation.battle
    for outside, inside in situation.fortress.entries:
        if not situation.is_home(inside) or situation.is_home(outside):
            continue
        if battle.ground.is_blocked(outside, inside):
            continue
        crossing, is_beset = battle.ground.crossings(outside)[inside], outside in threats.comers
        away = situation.distance_of_enemy(outside)
        if crossing in (Crossing.OPEN, Crossing.DOORWAY):
            worth = OPEN_GAP if is_beset else OPEN_GAP // 2 - WATCH_FADES * away
            post = Strongpoint(worth, "Stand in the gap: the enemy could walk straight in.")
        elif battle.ladder(outside, inside) and is_beset:
            post = Strongpoint(LADDER_UP, "Man the wall here: a ladder stands against it.")
        elif crossing is Crossing.GATE_IN and is_beset:
            post = Strongpoint(GATE_BESET, "Stand behind the gate: the enemy is upon it.")
        elif crossing is Crossing.UP and is_beset and outside in threats.ladder_feet:
            post = Strongpoint(LADDER_COMING, "Man the wall here: ladders can reach it next turn.")
        else:
            post = Strongpoint(
                WALL_WATCH - WATCH_FADES * away, "Man this stretch of wall: the enemy is coming."
            )
        if post.value > 0:
            yield inside, post


def _reserve(situation: Assessment, walls: dict[Hex, Strongpoint]) -> Iterator[tuple[Hex, Strongpoint]]:
    """One hex behind the wall, within a step or two of as much of the danger as may be."""
    ground = situation.battle.ground
    cover: dict[Hex, int] = {}
    for hex, post in walls.items():
        near = [hex]
        for _ in range(RESERVE_DEPTH):
            near = [*dict.fromkeys(other for it in near for other, _ in ground.exits(it, True))]
        for other in near:
            if (
                other not in walls
                and situation.is_home(other)
                and ground.cost(other) == 1
                and not other.level
            ):
                cover[other] = cover.get(other, 0) + post.value
    if cover:
        ours = situation.battle.held(situation.side)
        best = max(cover, key=lambda hex: cover[hex] * (1 + (hex in ours)))
        yield best, Strongpoint(RESERVE, "Wait in reserve here, a step from the threatened wall.")


def culvert_mouths(situation: Assessment) -> list[Hex]:
    """The hexes from which a tunnel that is in danger can be collapsed."""
    ground = situation.battle.ground
    tunnels = ground.tunnels if fears_for_culvert(situation.battle) else ()
    return [mouth for tunnel in tunnels for mouth in ground.inner_mouths(tunnel) if situation.is_home(mouth)]
