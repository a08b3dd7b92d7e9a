"""`TurnReport`: what the enemy last did, as a rule set's `ui/NAME/last_turn.py` gives it in `report`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from math import atan2, pi
from typing import NamedTuple

from game.rules.board import Board, mid_sentence
from game.rules.hexes import Hex, distance
from game.rules.text import counted
from game.ui.map import geometry

_MOST_ARROWS = 9
_WIDEST_MERGE = 5  # in hexes
_BODIES_TOLD = 3
_NEARBY = 4  # hexes from a named place
_WAYS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Deed(NamedTuple):
    """A line of the summary. With a `label`, it is also marked on the map at each of its hexes."""

    weight: int  # from 0 to 100: the heaviest is told first
    emblem: str
    text: str
    detail: str
    hexes: tuple[Hex, ...]
    label: str = ""
    is_grave: bool = False


class Blow(NamedTuple):
    source: Hex
    target: Hex
    is_missile: bool = False


class Trail(NamedTuple):
    """The way that some pieces went."""

    path: tuple[Hex, ...]
    pieces: tuple[str, ...]


class TurnReport(NamedTuple):
    title: str
    deeds: Sequence[Deed]
    blows: Sequence[Blow]
    trails: Sequence[Trail]
    occasion: object  # when this changes, the report is news again
    keep_clear: Sequence[Hex] = ()  # where no label may stand, besides the hexes with pieces

    def numbered(self) -> Iterator[tuple[int, Deed]]:
        """The deeds, each with the number of its label, or 0 if it has none."""
        numbers = count(1)
        return ((next(numbers) if deed.label else 0, deed) for deed in self.deeds)


def heaviest_first(deeds: Iterable[Deed]) -> list[Deed]:
    """Deeds with the same words become one, at all their places."""
    merged: dict[tuple[str, str], Deed] = {}
    for deed in sorted(deeds, key=lambda deed: -deed.weight):
        first = merged.setdefault((deed.text, deed.detail), deed)
        merged[deed.text, deed.detail] = first._replace(hexes=tuple(dict.fromkeys(first.hexes + deed.hexes)))
    return [*merged.values()]


def merged_trails(paths: dict[str, tuple[Hex, ...]]) -> list[Trail]:
    """One trail for each body of pieces that went much the same way, the largest first.

    The more there are, the less alike they need be. A body's trail is that of its most central piece.
    """
    moved = {id: path for id, path in paths.items() if path[0] != path[-1]}
    for slack in range(_WIDEST_MERGE + 1):
        bodies: list[list[str]] = []
        for id, path in moved.items():
            if body := next((body for body in bodies if _are_alike(moved[body[0]], path, slack)), None):
                body.append(id)
            else:
                bodies.append([id])
        if len(bodies) <= _MOST_ARROWS:
            break
    bodies.sort(key=len, reverse=True)
    return [Trail(_most_central([moved[id] for id in body]), tuple(body)) for body in bodies]


def _are_alike(a: tuple[Hex, ...], b: tuple[Hex, ...], slack: int) -> bool:
    (aq, ar), (bq, br) = ((path[-1].q - path[0].q, path[-1].r - path[0].r) for path in (a, b))
    is_same_way = 2 * aq * bq + 2 * ar * br + aq * br + ar * bq > 0  # the dot product, in axial coordinates
    return is_same_way and max(distance(a[0], b[0]), distance(a[-1], b[-1])) <= slack


def _most_central(paths: list[tuple[Hex, ...]]) -> tuple[Hex, ...]:
    return min(paths, key=lambda a: sum(distance(a[0], b[0]) + distance(a[-1], b[-1]) for b in paths))


def far_apart(hexes: Iterable[Hex]) -> tuple[Hex, ...]:
    """The first of each cluster."""
    chosen: list[Hex] = []
    for hex in hexes:
        if all(distance(hex, other) > _NEARBY for other in chosen):
            chosen.append(hex)
    return tuple(chosen)


def moves_deed(board: Board, trails: Sequence[Trail], noun: str, names: Callable[[list[str]], str]) -> Deed:
    """One line for all the moves, which tells where the largest bodies went."""
    courses: dict[str, list[str]] = {}
    for trail in trails:
        courses.setdefault(_course(board, trail), []).extend(trail.pieces)
    largest = sorted(courses.items(), key=lambda item: -len(item[1]))[:_BODIES_TOLD]
    detail = "; ".join(f"{names(pieces)} went {way}" for way, pieces in largest)
    text = f"{counted(sum(len(trail.pieces) for trail in trails), noun)} moved"
    return Deed(25, "boot", text, detail, tuple(trail.path[-1] for trail in trails))


def _course(board: Board, trail: Trail) -> str:
    """A trail in words, such as "south, near the Great Gate"."""
    start, end = trail.path[0], trail.path[-1]
    step = geometry.centre(board.layout, end) - geometry.centre(board.layout, start)
    way = _WAYS[round(atan2(step.y, step.x) / (pi / 4)) % len(_WAYS)]
    place = min(board.places, key=lambda place: distance(end, place.hex), default=None)
    if place is None or distance(end, place.hex) > _NEARBY:
        return way
    is_closer = distance(end, place.hex) < distance(start, place.hex)
    return f"{way}{' towards' if is_closer else ', near'} {mid_sentence(place.name)}"
