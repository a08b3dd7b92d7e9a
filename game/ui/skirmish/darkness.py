"""Draws the dark over a map, with a pool of light round each lamp and torch. Figures go on top of it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.hexes import Hex, Layout, neighbours
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish import ground_effects
from game.rules.skirmish.position import Skirmish
from game.ui.map import geometry
from game.ui.map.layers import Layer
from game.ui.map.map_view import MapView
from game.ui.map.shading import Shading

_DARK, _LAMPLIT, _TORCHLIT = (4, 6, 20, 128), (40, 30, 20, 0), (255, 196, 110, 30)
_LIT_WALL = (20, 16, 20, 60)
_GRAIN = 5  # pixels to a hex's radius in the small picture that is blurred and enlarged
_BEYOND = 16  # hex radii of plain dark round it, more than a square of shading

Paths = Mapping[str, tuple[Hex, ...]]


def paths_of(coming: Sequence[Event]) -> Paths:
    """The way of each figure in a run of moves that is about to be animated."""
    moves = takewhile(lambda event: isinstance(event, ev.Moved | ev.Stepped), coming)
    return {move.figure: move.path for move in moves if isinstance(move, ev.Moved | ev.Stepped)}


def layer(skirmish: Skirmish, paths: Paths, progress: float) -> Layer:
    """A torch whose bearer is on one of `paths` lights the hex that it has come to."""
    if not skirmish.scenario.board.is_dark:
        return Layer(None, lambda view: None)
    now, ground = skirmish.copy() if paths else skirmish, skirmish.ground
    for id, path in paths.items():
        if id in now and now[id].light:
            now.change(id, hex=path[round(min(1, progress) * (len(path) - 1))])
    lights = tuple(ground_effects.moving_lights(now))

    def draw(view: MapView) -> None:
        torchlit = frozenset[Hex]().union(*(ground.lit_from(*light) for light in lights))
        lit = torchlit | ground.lamplit
        walls = frozenset(near for hex in lit for near in neighbours(hex) if ground.is_solid(near))
        tints = (walls, _LIT_WALL), (ground.lamplit, _LAMPLIT), (torchlit - ground.lamplit, _TORCHLIT)
        for square, area in _veil(view.layout, tints).squares(view):
            view.surface.blit(square, area)

    return Layer((lights, ground), draw, may_wait=False)


@lru_cache(maxsize=1)
def _veil(layout: Layout, tints: tuple[tuple[frozenset[Hex], tuple[int, int, int, int]], ...]) -> Shading:
    boxes = [Rect(geometry.centre(layout, hex), (1, 1)) for hexes, _ in tints for hex in hexes] or [Rect()]
    bounds = boxes[0].unionall(boxes).inflate(2 * _BEYOND, 2 * _BEYOND)
    plan = Surface(Vector2(bounds.size) * _GRAIN, pygame.SRCALPHA)
    plan.fill(_DARK)
    for hexes, colour in tints:
        for hex in hexes:
            corners = [(at - bounds.topleft) * _GRAIN for at in geometry.corners(layout, hex)]
            pygame.draw.polygon(plan, colour, corners)
    return Shading(pygame.transform.box_blur(plan, 2), bounds, _GRAIN)
