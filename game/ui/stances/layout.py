"""Positions the fighters on the diagram. Lengths are from its centre, angles clockwise from its foot."""

from itertools import accumulate, pairwise
from math import degrees
from typing import Literal, NamedTuple

from pygame import Vector2

from game.rules.stances.engagement import slices
from game.rules.stances.fighters import Foe
from game.rules.stances.position import Fight, Stance
from game.rules.stances.stances import rearward

Ring = Stance | Literal["back"]


class Radii(NamedTuple):
    inner: float
    outer: float
    standing: float  # how far out its fighters stand


RADIUS = 310
RADII: dict[Ring, Radii] = {
    "rearward": Radii(0, 66, 33),
    "defensive": Radii(66, 124, 96),
    "open": Radii(124, 182, 153),
    "forward": Radii(182, 256, 206),
    "back": Radii(256, 300, 279),
}
# The degrees kept clear at the foot, where the circles are named.
GAP = 56
_HERO, _FOE, _GREAT, _LARGE = 24, 18, 22, 28
_GROWTH = {1: 1.2, 2: 1.2, 3: 1.2, 4: 1.18, 5: 1.12, 6: 1.06}
_HERO_SPACING = 72  # between heroes who share a slice
_BACK_STEP = 15  # degrees


class Layout(NamedTuple):
    places: dict[str, Vector2]
    # The angles between which each slice lies, and whether anyone in it is engaged.
    slices: tuple[tuple[float, float, bool], ...]


def polar(distance: float, angle: float) -> Vector2:
    return Vector2(0, distance).rotate(angle)


def ring_at(point: Vector2) -> Ring | None:
    return next((ring for ring, radii in RADII.items() if point.length() < radii.outer), None)


def radius_of(fight: Fight, id: str) -> float:
    """The smaller the company, the more room there is for everyone."""
    fighter, growth = fight[id], _GROWTH.get(len(fight.state.heroes), 0.88)
    if not isinstance(fighter, Foe):
        return growth * _HERO
    return growth * (_LARGE if fighter.is_large else _GREAT if fighter.might > 1 else _FOE)


def lay_out(fight: Fight) -> Layout:
    """Every hero has an equal angle, so that a change of stance is a step straight in or out."""
    step = (360 - GAP) / max(1, len(fight.heroes))
    places: dict[str, Vector2] = {}
    wedges, start = [], GAP / 2
    for heroes, foes in slices(fight):
        end = start + step * len(heroes)
        wedges.append((start, end, bool(foes)))
        distances = [RADII[fight.stance(id)].standing for id in heroes]
        turns = [0, *accumulate(min(step, _apart(*pair)) for pair in pairwise(distances))]
        for id, distance, turn in zip(heroes, distances, turns, strict=True):
            places[id] = polar(distance, (start + end - turns[-1]) / 2 + turn)
        start = end
    rear = rearward(fight)
    for index, id in enumerate(rear):
        places[id] = Vector2(58 * (index - (len(rear) - 1) / 2), -14) * (1 if len(rear) < 3 else 0.85)

    everyone = list(fight.state.foes)
    for foe in fight.foes:
        if not fight.opponents(foe.id):
            along = everyone.index(foe.id) - (len(everyone) - 1) / 2
            places[foe.id] = polar(RADII["back"].standing, 180 + _BACK_STEP * along)
    # The shared and the large have least choice of where to stand, and so choose first.
    engaged = [foe.id for foe in fight.foes if foe.id not in places]
    for id in sorted(engaged, key=lambda id: (-len(fight.opponents(id)), -radius_of(fight, id))):
        places[id] = _touching(fight, id, places)
    return Layout(places, tuple(wedges))


def _apart(first: float, second: float) -> float:
    """The angle between neighbours in a slice, who stand so far out. In different circles they need less."""
    return degrees(_HERO_SPACING * (1 if first == second else 0.6) / min(first, second))


def _touching(fight: Fight, foe: str, places: dict[str, Vector2]) -> Vector2:
    """The place against one of its heroes that is clear of others, and nearest to facing them all."""
    heroes, radius = [places[id] for id in fight.opponents(foe)], radius_of(fight, foe)
    middle = sum(heroes, Vector2()) / len(heroes)
    outwards = middle.normalize() if middle.length() > 1 else Vector2(0, -1)
    reach = radius + radius_of(fight, fight.opponents(foe)[0])
    wanted = middle + outwards * reach
    others = [(place, radius + radius_of(fight, id) - 1) for id, place in places.items()]

    def cost(spot: Vector2) -> float:
        overlap = sum(max(0, apart - spot.distance_to(place)) for place, apart in others)
        return 30 * overlap + spot.distance_to(wanted)

    ring = [outwards.rotate(turn) * reach for turn in range(0, 360, 10)]
    return min((hero + offset for hero in heroes for offset in ring), key=cost)
