"""Paints one chunk of a cross-section: the rock, the halls and sky seen through it, then the foreground."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.map.paint import chunks, paper, place_markers
from game.ui.map.paint.author_tiles import draw_author_tiles
from game.ui.map.paint.chunks import SOFTNESS
from game.ui.map.paint.cross_section.halls import SHAFT_WALL
from game.ui.map.paint.cross_section.outdoors import sky_colour
from game.ui.map.paint.cross_section.rock import rock_colour
from game.ui.map.paint.cross_section.section_marks import SectionMarks
from game.ui.map.paint.marks import Colour, ZOrder, canvas, for_screen, render
from game.ui.map.paint.place_names import draw_labels
from game.ui.map.paint.time_of_day import LIGHTS

# The light in a hall, far from any torch.
GLOOM = (138, 118, 128)
# A gradient's colour is sampled once in so many pixels.
SAMPLE_SPACING = 32


def paint(source: SectionMarks, area: Rect, scale: float) -> Surface:
    """A cross-section has its own lighting, so it is the same at every time of day."""
    layers = partial(chunks.layers, source.gather(chunks.window(area, scale)))

    def apply(target: Surface, first: ZOrder, last: ZOrder) -> None:
        chunks.apply(target, layers(first, last), area, scale)

    def show(plane: Surface, through: ZOrder) -> None:
        opening = render(layers(through, through), area, scale)
        opening.blit(plane, special_flags=pygame.BLEND_RGB_MULT)
        chunk.blit(opening)

    small, small_scale = chunks.shrunk(area), scale / SOFTNESS
    rock = _gradient(partial(rock_colour, source.section), area, scale, small.size)
    paper.repeat(rock, small, paper.mottle(small_scale), pygame.BLEND_RGB_MULT)
    chunks.apply(rock, layers(ZOrder.FIRELIGHT, ZOrder.FIRELIGHT), small, small_scale)
    chunk = pygame.transform.smoothscale(rock, area.size)
    apply(chunk, ZOrder.FACE, ZOrder.RIM)

    if layers(ZOrder.CUT_OUT, ZOrder.CUT_OUT):
        halls = canvas(area.size, SHAFT_WALL)
        apply(halls, ZOrder.LINING, ZOrder.BACK_WALL)
        lamps = chunks.soft(layers(ZOrder.LAMPLIGHT, ZOrder.GLARE), area, scale, GLOOM)
        halls.blit(pygame.transform.smoothscale(lamps, area.size), special_flags=pygame.BLEND_RGB_MULT)
        apply(halls, ZOrder.ABYSS, ZOrder.ABYSS)
        show(halls, ZOrder.CUT_OUT)
    if layers(ZOrder.OPEN_AIR, ZOrder.OPEN_AIR):
        sky = _gradient(partial(sky_colour, source.section), area, scale, area.size)
        apply(sky, ZOrder.SKY, ZOrder.SHOULDER)
        show(sky, ZOrder.OPEN_AIR)
    apply(chunk, ZOrder.POOL, ZOrder.PLACE_PICTURE)
    paper.repeat(chunk, area, paper.grain(), pygame.BLEND_RGB_SUB)
    draw_author_tiles(chunk, area, source.land, scale, LIGHTS["day"])
    draw_labels(chunk, area, source.land, scale, LIGHTS["night"])
    place_markers.draw_markers(chunk, area, source.land, scale)
    paper.frame(chunk, area, source.land.bounds, scale, LIGHTS["day"].sky)
    return for_screen(chunk)


def _gradient(
    colour_at: Callable[[Vector2], Colour], area: Rect, scale: float, size: tuple[int, int]
) -> Surface:
    samples = canvas((area.w // SAMPLE_SPACING + 1, area.h // SAMPLE_SPACING + 1))
    for x in range(samples.width):
        for y in range(samples.height):
            samples.set_at((x, y), colour_at((Vector2(x, y) * SAMPLE_SPACING + area.topleft) / scale))
    return pygame.transform.smoothscale(samples, size)
