"""The March action, which moves several figures at once as a list of ordinary moves."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event, apply_events
from game.rules.skirmish import departures, missiles, movement, options
from game.rules.skirmish.actions import March, Move
from game.rules.skirmish.facing import is_beside
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.terrain import Obstacles

GROUP_MOVES = RuleId("skirmish-group-moves")

_NO_WAY = 1_000_000


def plan(skirmish: Skirmish, action: March) -> list[Move]:
    """Large figures go first and archers last, so that no weak one blocks a doorway; otherwise the foremost.

    Those who are engaged or down stay where they are, and so does an archer who can see the enemy that its
    group is sent at.
    """
    away = skirmish.ground.rough_distances((action.towards,))
    figures = [skirmish[id] for id in dict.fromkeys(action.figures)]
    if not any(figure.hex in away for figure in figures):
        # Shut doors or conjured walls bar the way, so they go as far as those.
        away = skirmish.scenario.ground(Obstacles(broken=skirmish.state.broken)).rough_distances(
            (action.towards,)
        )

    def remoteness(hex: Hex) -> tuple[int, int]:
        return away.get(hex, _NO_WAY), distance(hex, action.towards)

    quarry = next((other for other in skirmish.at(action.towards) if other.side != skirmish.state.side), None)
    if quarry and len(figures) > 1:
        figures = [figure for figure in figures if not _covers(skirmish, figure, quarry)]
    trial = skirmish.copy()
    moves = []
    figures.sort(key=lambda mover: remoteness(mover.hex))
    for figure in sorted(figures, key=lambda mover: (not mover.is_large, not skirmish.melee_weapon(mover))):
        if figure.id not in trial or figure.is_down or options.footing(trial, figure) != "disengaged":
            continue
        nearer = [
            hex
            for hex in movement.destinations(trial, figure)
            if remoteness(hex) < remoteness(figure.hex) and hex not in trial.fires
        ]
        wanted = None if quarry else departures.way_out_at(trial, figure, action.towards) or "exit"
        nearer = [hex for hex in nearer if departures.way_out_by(trial, figure, hex) in (None, wanted)]
        if nearer:
            is_fleeing = skirmish.scenario.exits[figure.side] and not quarry
            charges = [] if is_fleeing else _charges(trial, figure, nearer)
            moves.append(Move(figure.id, min(charges or nearer, key=remoteness)))
            apply_events(trial, movement.resolve_move(trial, figure, moves[-1], Dice(0)))
    return moves


def _covers(skirmish: Skirmish, figure: Figure, enemy: Figure) -> bool:
    is_archer = bool(figure.weapon) and not skirmish.melee_weapon(figure)
    return is_archer and missiles.is_in_sight(skirmish, figure, enemy)


def _charges(skirmish: Skirmish, figure: Figure, hexes: list[Hex]) -> list[Hex]:
    """The hexes from which the figure could still strike someone."""
    if not skirmish.melee_weapon(figure):
        return []
    cost, reach = movement.reach(skirmish, figure).cost, figure.ma // 2 + 1
    enemies = [
        enemy
        for enemy in skirmish.enemies(figure)
        if distance(figure.hex, enemy.hex) <= reach + len(enemy.tail)
    ]
    within_half = (hex for hex in hexes if 2 * cost[hex] <= figure.ma)
    return [hex for hex in within_half if any(is_beside(skirmish, [hex], enemy) for enemy in enemies)]


def march_fault(skirmish: Skirmish, side: str, action: March) -> Reason | None:
    if plan(skirmish, action):
        return None
    return Reason("None of these figures can get any nearer.", GROUP_MOVES)


def resolve_march(skirmish: Skirmish, side: str, action: March, dice: Dice) -> Iterator[Event]:
    for move in plan(skirmish, action):
        yield from movement.resolve_move(skirmish, skirmish[move.figure], move, dice)
