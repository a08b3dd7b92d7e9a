"""Draws an author's own tiles over the painting, and the marked hexsides again on top of them."""

from operator import attrgetter

import pygame
from pygame import FRect, Rect, Surface

from game.rules.hexes import Hex
from game.ui.map.paint import masonry
from game.ui.map.paint.marks import render
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.time_of_day import Light
from game.ui.map.tiles.artwork_renderer import renderer_for

# No mark of a hexside strays further than this from the centre of its inner hex.
REACH = 2.5


class _AllWall(Land):
    """A painted tower has its own battlements and doors. An author's tile of one may not."""

    def __getitem__(self, hex: Hex) -> str:
        return "wall"


def draw_author_tiles(target: Surface, area: Rect, land: Land, scale: float, light: Light) -> None:
    renderer = renderer_for(land.board)
    if renderer is None:
        return
    tiles = renderer.draw(area, scale)
    tiles.fill(light.sky, special_flags=pygame.BLEND_RGB_MULT)
    target.blit(tiles, special_flags=pygame.BLEND_PREMULTIPLIED)
    window = FRect([length / scale for length in area]).inflate(2 * REACH, 2 * REACH)
    walled = _AllWall(land.board)
    marks = [mark for hex in land.within(window) for mark in masonry.hexsides(walled, hex)]
    if marks:
        sides = render(sorted(marks, key=attrgetter("order")), area, scale)
        # They show only where the tiles hide the painting, which has them already.
        tiles.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
        tiles.fill(light.sky, special_flags=pygame.BLEND_RGB_MULT)
        sides.blit(tiles, special_flags=pygame.BLEND_RGBA_MULT)
        target.blit(sides)
