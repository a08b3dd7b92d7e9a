"""Draws a large figure from above, as one creature on one base that covers its hexes.

A file in assets/miniatures is a row of four square cells, all facing up: the whole creature, for three hexes
in a triangle; and its fore, middle and hind parts, which are laid over each other when it goes in file.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

import pygame
from pygame import Surface, Vector2

from game.rules.hexes import distance
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.scenario import SkirmishScenario
from game.ui.map.map_view import MapView
from game.ui.skirmish import tokens
from game.ui.widgets import sprites
from game.ui.widgets.theme import Colour

# In hex radii: the width of a cell, and of the emblem of a figure that has no miniature.
_CELL, _EMBLEM = 4.4, 2.5
_WHOLE, _FORE, _MIDDLE, _HIND = _CELLS = range(4)
_UP = Vector2(0, -1)
_ALIASES = {"troll": "cave-troll"}


def draw(
    view: MapView,
    scenario: SkirmishScenario,
    figure: Figure,
    head: Vector2,
    way: Vector2,
    *,
    opacity: float,
    glow: Colour | None,
    is_dim: bool,
) -> None:
    """`head` is the middle of its leading hex, and `way` the direction that it faces."""
    size, fill = tokens.size_in(view.radius), tokens.colour_of(scenario, figure)
    joints, middle = _joints(view, figure), _centre(view, figure)
    spine = tuple((round(joint.x - middle.x), round(joint.y - middle.y)) for joint in joints)
    if glow:
        view.put(tokens.glow(size, glow, spine), head + middle)
    layers = [(tokens.base(spine, size, fill, tokens.is_toothed(scenario, figure)), middle)]
    if (name := _ALIASES.get(figure.emblem, figure.emblem)) in sprites.picture_names("miniatures"):
        for cell, at, heading in _parts(view, figure, way):
            layers.append((_turned(name, cell, view.radius, round(heading.angle_to(_UP))), at))
    elif _is_triangle(figure):
        layers.append((tokens.face(figure.emblem, round(view.radius * _EMBLEM), fill), middle))
    else:
        for _, at, heading in list(_parts(view, figure, way))[:-1]:
            layers.append((_chevrons(size, sprites.ink_on(fill), round(heading.angle_to(_UP))), at))
        layers.append((tokens.face(figure.emblem, size, fill), Vector2()))
    for picture, at in layers:
        view.put(tokens.dimmed(picture) if is_dim else picture, head + at, opacity)


def _centre(view: MapView, figure: Figure) -> Vector2:
    """The middle of a figure's hexes, from its leading one."""
    return sum(map(view.centre, figure.hexes), Vector2()) / len(figure.hexes) - view.centre(figure.hex)


def _is_triangle(figure: Figure) -> bool:
    return len(figure.hexes) == 3 and all(distance(a, b) == 1 for a, b in combinations(figure.hexes, 2))


def _joints(view: MapView, figure: Figure) -> list[Vector2]:
    """A line through its hexes, from neighbour to neighbour. A triangle's is closed."""
    lead, *tail = figure.hexes
    if _is_triangle(figure):
        line = [lead, *tail, lead]
    elif len(tail) == 2 and distance(*tail) > 1:
        line = [tail[0], lead, tail[1]]
    else:
        line = [lead, *tail]
    return [view.centre(hex) - view.centre(lead) for hex in line]


def _parts(view: MapView, figure: Figure, way: Vector2) -> Iterator[tuple[int, Vector2, Vector2]]:
    """Each cell to draw, from the hindmost, with its place and its heading."""
    if _is_triangle(figure):
        middle = _centre(view, figure)
        # The leading hex is off the triangle's axis, so the creature is drawn a little towards it.
        yield _WHOLE, middle.lerp(middle.project(way), 0.3), way
        return
    at = [view.centre(hex) - view.centre(figure.hex) for hex in figure.hexes]
    is_chain = len(at) == 3 and distance(*figure.tail) == 1
    yield _HIND, at[-1], (at[1] if is_chain else at[0]) - at[-1]
    if len(at) == 3:
        yield _MIDDLE, at[1], -at[2] if is_chain else -at[1]
    yield _FORE, Vector2(), way


@lru_cache(maxsize=4)
def _cells(name: str, side: int) -> list[Surface]:
    row = sprites.load_picture("miniatures", name, (side * len(_CELLS), side))
    width = row.width // len(_CELLS)
    return [row.subsurface(cell * width, 0, width, row.height) for cell in _CELLS]


@lru_cache(maxsize=32)
def _turned(name: str, cell: int, radius: int, degrees: int) -> Surface:
    """Turned at twice its size and then shrunk, to keep it sharp."""
    large = _cells(name, 2 * round(radius * _CELL))[cell]
    return pygame.transform.smoothscale_by(pygame.transform.rotate(large, degrees), 0.5)


@lru_cache(maxsize=16)
def _chevrons(size: int, ink: Colour, degrees: int) -> Surface:
    """The back of a figure in file that has no miniature. They point to its head."""
    side = size * sprites.OVERSAMPLE
    large = Surface((side, side), pygame.SRCALPHA)
    for y in (-0.38, -0.1, 0.18):
        corners = ((0, y), (0.26, y + 0.2), (0, y + 0.11), (-0.26, y + 0.2))
        points = [(Vector2(corner).rotate(-degrees) + Vector2(0.5)) * side for corner in corners]
        pygame.draw.polygon(large, (*ink[:3], 150), points)
    return pygame.transform.smoothscale(large, (size, size))
