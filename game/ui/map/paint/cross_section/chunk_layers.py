"""One chunk of a section: the rock, then the halls and the sky seen through it, then what stands before."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.map.paint import chunks, paper, place_markers
from game.ui.map.paint.author_tiles import overlay
from game.ui.map.paint.chunks import SOFTNESS, Job
from game.ui.map.paint.cross_section.halls import SHAFT_WALL
from game.ui.map.paint.cross_section.outdoors import sky_colour
from game.ui.map.paint.cross_section.rock import rock_colour
from game.ui.map.paint.cross_section.section_marks import Section
from game.ui.map.paint.lighting import LIGHTS
from game.ui.map.paint.marks import Colour, Mark, ZOrder, canvas, for_screen, render
from game.ui.map.paint.place_names import letter

# The light in a hall, far from any torch.
GLOOM = (138, 118, 128)
# A graded colour is worked out once in so many pixels.
GRADING = 32


def paint(section: Section, area: Rect, scale: float) -> Job:
    """A section has an hour of its own, so it is the same in every light."""
    marks: list[Mark] = []
    yield from section.gather(chunks.window(area, scale), marks)
    layers = partial(chunks.layers, marks)

    def apply(target: Surface, first: ZOrder, last: ZOrder) -> Iterator[None]:
        return chunks.apply(target, layers(first, last), area, scale)

    def show(plane: Surface, through: ZOrder) -> None:
        opening = render(layers(through, through), area, scale)
        opening.blit(plane, special_flags=pygame.BLEND_RGB_MULT)
        chunk.blit(opening)

    rock = _graded(partial(rock_colour, section.survey), area, scale, chunks.shrunk(area).size)
    paper.lay(rock, chunks.shrunk(area), paper.mottle(scale / SOFTNESS), pygame.BLEND_RGB_MULT)
    yield from chunks.apply(
        rock, layers(ZOrder.FIRELIGHT, ZOrder.FIRELIGHT), chunks.shrunk(area), scale / SOFTNESS
    )
    chunk = pygame.transform.smoothscale(rock, area.size)
    yield from apply(chunk, ZOrder.FACE, ZOrder.RIM)

    if layers(ZOrder.HOLLOW, ZOrder.HOLLOW):
        halls = canvas(area.size, SHAFT_WALL)
        yield from apply(halls, ZOrder.LINING, ZOrder.BACK_WALL)
        lamps = yield from chunks.soft(layers(ZOrder.LAMPLIGHT, ZOrder.GLARE), area, scale, GLOOM)
        halls.blit(pygame.transform.smoothscale(lamps, area.size), special_flags=pygame.BLEND_RGB_MULT)
        yield from apply(halls, ZOrder.ABYSS, ZOrder.ABYSS)
        show(halls, ZOrder.HOLLOW)
        yield
    if layers(ZOrder.OPEN_AIR, ZOrder.OPEN_AIR):
        sky = _graded(partial(sky_colour, section.survey), area, scale, area.size)
        yield from apply(sky, ZOrder.HEAVENS, ZOrder.SHOULDER)
        show(sky, ZOrder.OPEN_AIR)
        yield
    yield from apply(chunk, ZOrder.POOL, ZOrder.VIGNETTE)
    paper.lay(chunk, area, paper.grain(), pygame.BLEND_RGB_SUB)
    yield from overlay(chunk, area, section.land, scale, LIGHTS["day"])
    yield from letter(chunk, area, section.land, scale, LIGHTS["night"])
    yield from place_markers.post(chunk, area, section.land, scale)
    paper.frame(chunk, area, section.land.bounds, scale, LIGHTS["day"].sky)
    return for_screen(chunk)


def _graded(
    colour_at: Callable[[Vector2], Colour], area: Rect, scale: float, size: tuple[int, int]
) -> Surface:
    samples = canvas((area.w // GRADING + 1, area.h // GRADING + 1))
    for x in range(samples.width):
        for y in range(samples.height):
            samples.set_at((x, y), colour_at((Vector2(x, y) * GRADING + area.topleft) / scale))
    return pygame.transform.smoothscale(samples, size)
