"""The outline of each kind of thrust, as a staff map draws it. Lengths are in hex radii."""

from collections.abc import Callable
from itertools import pairwise

from pygame import Vector2

Polygon = list[Vector2]

RING = 2.05  # clear of a stack and its markers
_RING_WIDTH, _TOOTH, _RING_SEGMENTS = 0.36, 0.42, 48
_SHORTEST = 3.6  # a shorter arrow would be lost under the counters at its ends
_FAR = 6  # troops this far from what they are to hold get an arrow to it
_BEND, _MOST_BEND = 0.1, 1.6  # how far an arrow bows: as a share of its length, and at most
_SEGMENT = 0.5


def shape(kind: str, start: Vector2, end: Vector2, *, is_straight: bool = False) -> list[Polygon]:
    """Small polygons that make up the mark. A thrust that goes nowhere is a ring."""
    if kind == "hold" or start == end:
        is_far = start.distance_to(end) > _FAR
        edge = end.move_towards(start, RING + _TOOTH + 0.2)
        return _ring(end) + (_solid(_Curve(start, edge, _BEND), 0.5) if is_far else [])
    return _ARROWS[kind](_Curve(start, end, 0 if is_straight else _BEND))


class _Curve:
    """A gentle bow from one point to another, which begins further back if they are close."""

    def __init__(self, start: Vector2, end: Vector2, bend: float) -> None:
        self.length = max(start.distance_to(end), _SHORTEST)
        self._along = (end - start).normalize()
        self._start = end - self._along * self.length
        self._bow = self._along.rotate(90 if end.x < start.x else -90) * min(bend * self.length, _MOST_BEND)

    def at(self, gone: float, aside: float = 0) -> Vector2:
        share = gone / self.length
        heading = (self._along * self.length + self._bow * 4 * (1 - 2 * share)).normalize()
        middle = self._start + self._along * gone + self._bow * 4 * share * (1 - share)
        return middle + heading.rotate(90) * aside

    def band(self, first: float, last: float, first_half: float, last_half: float) -> list[Polygon]:
        """A stretch of it, given half its width at each end."""
        count = max(1, round((last - first) / _SEGMENT))
        shares = (index / count for index in range(count + 1))
        cuts = [(first + (last - first) * s, first_half + (last_half - first_half) * s) for s in shares]
        return [
            [self.at(a, -half_a), self.at(b, -half_b), self.at(b, half_b), self.at(a, half_a)]
            for (a, half_a), (b, half_b) in pairwise(cuts)
        ]

    def head(self, long: float, half: float) -> Polygon:
        neck = self.length - long
        return [self.at(neck, -half), self.at(self.length), self.at(neck, half)]


def _solid(curve: _Curve, size: float = 1) -> list[Polygon]:
    size *= min(1, 0.45 + curve.length / 14)  # a short one is slimmer
    head = 2.1 * size
    return [*curve.band(0, curve.length - head, 1.05 * size, 0.62 * size), curve.head(head, 1.5 * size)]


def _dashed(curve: _Curve) -> list[Polygon]:
    head = 1.6
    count = max(2, round((curve.length - head) / 1.15))
    pitch = (curve.length - head) / count
    dashes = (curve.band(index * pitch, (index + 0.62) * pitch, 0.32, 0.32) for index in range(count))
    return [*(polygon for dash in dashes for polygon in dash), curve.head(head, 0.95)]


def _chevrons(curve: _Curve) -> list[Polygon]:
    """They lead back to a bar, the line on which the troops will stand."""
    count = max(2, round((curve.length - 1.2) / 1.15))
    pitch = (curve.length - 1.2) / count
    corners = ((0, -0.85), (0.42, -0.85), (1.1, 0), (0.42, 0.85), (0, 0.85), (0.68, 0))
    chevrons = [[curve.at(index * pitch + on, aside) for on, aside in corners] for index in range(count)]
    return [*chevrons, *curve.band(curve.length - 0.8, curve.length - 0.38, 1.6, 1.6)]


def _ring(middle: Vector2) -> list[Polygon]:
    """With teeth that face outwards."""

    def at(segment: float, reach: float) -> Vector2:
        return middle + Vector2(reach, 0).rotate(360 * segment / _RING_SEGMENTS)

    inner = RING - _RING_WIDTH
    band = [[at(n, inner), at(n, RING), at(n + 1, RING), at(n + 1, inner)] for n in range(_RING_SEGMENTS)]
    teeth = [
        [at(n - 1, RING), at(n, RING + _TOOTH), at(n + 1, RING), at(n, inner)]
        for n in range(0, _RING_SEGMENTS, 4)
    ]
    return band + teeth


_ARROWS: dict[str, Callable[[_Curve], list[Polygon]]] = {
    "attack": _solid,
    "feint": _dashed,
    "withdraw": _chevrons,
}
