"""Paints one chunk (a square of the map). Several threads may do so at once."""

from operator import attrgetter

import pygame
from pygame import FRect, Rect, Surface

from game.frame_gate import give_way
from game.ui.map.paint import paper, place_markers
from game.ui.map.paint.author_tiles import draw_author_tiles
from game.ui.map.paint.hex_marks import REACH, HexMarks
from game.ui.map.paint.marks import Colour, Mark, ZOrder, canvas, for_screen, render
from game.ui.map.paint.place_names import draw_labels
from game.ui.map.paint.time_of_day import LIGHTS, Light, tint

CHUNK = 256
# Soft layers are painted this many times smaller, and stretched.
SOFTNESS = 4
# The length of SVG that is rendered at a time. Each call waits several times for the interpreter's lock.
BATCH = 60_000
# Pixels to spare round the marks of a batch.
MARGIN = 3


def paint(hex_marks: HexMarks, area: Rect, scale: float, light: Light, has_names: bool = True) -> Surface:
    """Paint the pixels of a chunk, when a map unit is `scale` pixels long."""
    marks = _gather(hex_marks, area, scale, light)
    wash = soft(layers(marks, ZOrder.MEADOW, ZOrder.SHADE), area, scale, hex_marks.ground)
    paper.repeat(wash, shrunk(area), paper.mottle(scale / SOFTNESS), pygame.BLEND_RGB_MULT)
    chunk = pygame.transform.smoothscale(wash, area.size)
    apply(chunk, layers(marks, ZOrder.TURF, ZOrder.PORTAL), area, scale)
    paper.repeat(chunk, area, paper.grain(), pygame.BLEND_RGB_SUB)

    lamps = layers(marks, ZOrder.GLOOM, ZOrder.GLARE)
    if lamps or hex_marks.is_mottled or light != LIGHTS["day"]:
        lightmap = soft(lamps, area, scale, light.sky)
        if hex_marks.is_mottled:
            paper.repeat(lightmap, shrunk(area), paper.mottle(scale / SOFTNESS), pygame.BLEND_RGB_MULT)
        tint(chunk, light, pygame.transform.smoothscale(lightmap, area.size))
        apply(chunk, layers(marks, ZOrder.FLAME, ZOrder.FLAME), area, scale)

    draw_author_tiles(chunk, area, hex_marks.land, scale, light)
    if has_names:
        draw_labels(chunk, area, hex_marks.land, scale, light)
    place_markers.draw_markers(chunk, area, hex_marks.land, scale)
    paper.frame(chunk, area, hex_marks.land.bounds, scale, light.sky)
    return for_screen(chunk)


def covering(area: Rect) -> list[tuple[int, int]]:
    """The top left corners of the chunks that cover an area."""
    if not area:
        return []
    columns = range(area.left - area.left % CHUNK, area.right, CHUNK)
    return [(x, y) for y in range(area.top - area.top % CHUNK, area.bottom, CHUNK) for x in columns]


def window(area: Rect, scale: float) -> FRect:
    """The part of the map whose marks may touch an area."""
    return FRect([length / scale for length in area.inflate(4 * SOFTNESS, 4 * SOFTNESS)])


def layers(marks: list[Mark], first: ZOrder, last: ZOrder) -> list[Mark]:
    return [mark for mark in marks if first <= mark.layer <= last]


def _gather(hex_marks: HexMarks, area: Rect, scale: float, light: Light) -> list[Mark]:
    """The marks that touch an area, in painting order."""
    seen = window(area, scale)
    found: set[Mark] = set()
    marks = []
    for hex in hex_marks.land.within(seen.inflate(2 * REACH, 2 * REACH)):
        give_way()
        with hex_marks.lock:
            own = hex_marks.marks(hex) + (hex_marks.night_fires(hex) if light.torches else ())
        for mark in own:
            if seen.colliderect(mark.box) and mark not in found:
                found.add(mark)
                marks.append(mark)
    return sorted(marks, key=attrgetter("order"))


def apply(target: Surface, marks: list[Mark], area: Rect, scale: float) -> None:
    batch, length = [], 0
    for mark in marks:
        batch.append(mark)
        length += len(mark.svg)
        if length > BATCH or mark is marks[-1]:
            # Each shape costs a pass over every row, so only the part that the batch covers is rendered.
            covered = paper.in_pixels(batch[0].box.unionall([member.box for member in batch]), scale)
            if part := covered.inflate(2 * MARGIN, 2 * MARGIN).clip(area):
                target.blit(render(batch, part, scale), part.move(-area.x, -area.y))
            batch, length = [], 0
            give_way()


def shrunk(area: Rect) -> Rect:
    """An area's soft pixels. The last row and column are the next chunk's first, so no seam shows."""
    return Rect(area.x // SOFTNESS, area.y // SOFTNESS, area.w // SOFTNESS + 1, area.h // SOFTNESS + 1)


def soft(marks: list[Mark], area: Rect, scale: float, ground: Colour) -> Surface:
    small = shrunk(area)
    surface = canvas(small.size, ground)
    apply(surface, marks, small, scale / SOFTNESS)
    return surface
