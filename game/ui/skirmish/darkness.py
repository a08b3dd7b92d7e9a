"""Draws the dark over a map, with a pool of light round each lamp and torch. Figures go on top of it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

import pygame
from pygame import Surface, Vector2

from game.rules.hexes import Hex, Layout, neighbours
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish import ground_effects
from game.rules.skirmish.position import Skirmish
from game.ui.map import geometry
from game.ui.map.map_view import MapView

_DARK, _LAMPLIT, _TORCHLIT = (4, 6, 20, 128), (40, 30, 20, 0), (255, 196, 110, 30)
_LIT_WALL = (20, 16, 20, 60)
_MASK_RADIUS = 5  # pixels to a hex's radius in the small picture that is blurred and enlarged

Paths = Mapping[str, tuple[Hex, ...]]


def paths_of(coming: Sequence[Event]) -> Paths:
    """The way of each figure in a run of moves that is about to be animated."""
    moves = takewhile(lambda event: isinstance(event, ev.Moved | ev.Stepped), coming)
    return {move.figure: move.path for move in moves if isinstance(move, ev.Moved | ev.Stepped)}


def draw(view: MapView, skirmish: Skirmish, paths: Paths, progress: float) -> None:
    """A torch whose bearer is on one of `paths` lights the hex that it has come to."""
    if not skirmish.scenario.board.is_dark:
        return
    now, ground = skirmish.copy(), skirmish.ground
    for id, path in paths.items():
        if id in now and now[id].light:
            now.change(id, hex=path[round(min(1, progress) * (len(path) - 1))])
    torchlit = frozenset[Hex]().union(
        *(ground.lit_from(*light) for light in ground_effects.moving_lights(now))
    )
    lit = torchlit | ground.lamplit
    walls = frozenset(near for hex in lit for near in neighbours(hex) if ground.is_solid(near))
    area = view.canvas.pixels(view.rect)
    origin = round(view.offset.x - area.x), round(view.offset.y - area.y)
    layers = (walls, _LIT_WALL), (ground.lamplit, _LAMPLIT), (torchlit - ground.lamplit, _TORCHLIT)
    view.surface.blit(_veil(view.layout, view.radius, origin, area.size, layers), area)


@lru_cache(maxsize=1)
def _veil(
    layout: Layout,
    radius: int,
    origin: tuple[int, int],
    size: tuple[int, int],
    layers: tuple[tuple[frozenset[Hex], tuple[int, int, int, int]], ...],
) -> Surface:
    shrink = min(1, _MASK_RADIUS / radius)
    mask = Surface([max(1, round(length * shrink)) for length in size], pygame.SRCALPHA)
    mask.fill(_DARK)
    for hexes, colour in layers:
        for hex in hexes:
            corners = [(at * radius + Vector2(origin)) * shrink for at in geometry.corners(layout, hex)]
            pygame.draw.polygon(mask, colour, corners)
    return pygame.transform.smoothscale(pygame.transform.box_blur(mask, 2), size)
