"""Draws a numbered roundel at each marked place, and puts its name nearby where it hides least."""

import textwrap
from collections.abc import Iterator
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.frame_gate import give_way
from game.rules.board import Board, Place
from game.ui.map.paint import place_names
from game.ui.map.paint.marks import Colour, mix
from game.ui.map.paint.palette import INK, PAPER
from game.ui.map.paint.terrain_layout import CLOSED, Land
from game.ui.map.paint.time_of_day import LIGHTS
from game.ui.widgets.fonts import font

# Regions take these in the order in which their places come.
REGION_COLOURS = (
    (74, 118, 52), (164, 50, 36), (160, 108, 20), (48, 104, 164),
    (104, 62, 148), (24, 116, 112), (150, 58, 104),
)  # fmt: skip
# In map units: a roundel's radius and its place below the hex's centre, the type's height, and a line's.
ROUNDEL = 0.46
DROP = Vector2(0, 1.12)
TEXT_HEIGHT = 0.6
LINE_HEIGHT = 0.66
# Where a name may go, from its roundel, and what it costs to cover a square unit of ground or of lettering.
SHIFTS = [Vector2(x * 0.4, y * 0.33) for x in range(-14, 15) for y in range(-14, 9)]
GROUND_COST = 1.2
LETTERING_COST = 40
OVERSAMPLE = 3

_laying_out = Lock()  # each name avoids those before it, so threads take turns


class NameBox(NamedTuple):
    lines: tuple[str, ...]
    box: FRect


def marked(board: Board) -> list[Place]:
    return [place for place in board.places if place.mark]


def region_colours(board: Board) -> dict[str, Colour]:
    regions = dict.fromkeys(place.region for place in marked(board))
    return {region: REGION_COLOURS[i % len(REGION_COLOURS)] for i, region in enumerate(regions)}


def short_name(place: Place) -> str:
    """The name without the mark that tells it from its namesakes, as in "Guardroom (a)"."""
    return place.name.removesuffix(f"({place.mark})").strip()


def draw_markers(target: Surface, area: Rect, land: Land, scale: float) -> None:
    """Paint the roundels and names that fall in `area`."""
    if TEXT_HEIGHT * scale < place_names.SMALLEST_LEGIBLE:
        return
    seen = FRect([length / scale for length in area]).inflate(1, 1)

    def put(picture: Surface, at: Vector2) -> None:
        middle = round(at.x * scale) - area.x, round(at.y * scale) - area.y
        target.blit(picture, picture.get_rect(center=middle))

    for place, (lines, box) in placed(land):
        give_way()
        if seen.colliderect(box):
            for i, line in enumerate(lines):
                name = place_names.typeset(line, 0, TEXT_HEIGHT * scale, 0, LIGHTS["night"], False)
                put(name, Vector2(box.centerx, box.top + LINE_HEIGHT * (i + 0.5)))
        if seen.collidepoint(at := land.centre(place.hex) + DROP):
            put(roundel(place.mark, region_colours(land.board)[place.region], ROUNDEL * scale), at)


def roundel(mark: str, colour: Colour, radius: float) -> Surface:
    half = max(1, round(radius)) * OVERSAMPLE
    large = Surface((2 * half, 2 * half), pygame.SRCALPHA)
    for share, ring in ((1, INK), (0.92, mix(PAPER, (255, 220, 130), 0.5)), (0.8, colour)):
        pygame.draw.circle(large, ring, (half, half), half * share)
    figure = font("bold", round(half * 1.16)).render(place_names.printable(mark), True, (255, 255, 255))
    ink = figure.get_bounding_rect()
    large.blit(figure, (half - ink.centerx, half - ink.centery))
    return pygame.transform.smoothscale(large, (2 * half // OVERSAMPLE,) * 2)


def placed(land: Land) -> Iterator[tuple[Place, NameBox]]:
    """Each marked place and the box of its name, which is laid out when first asked for."""
    names = _laid_out(land)
    for place in marked(land.board):
        with _laying_out:
            if place not in names:
                names[place] = _best_name_box(land, place, list(names.values()))
        yield place, names[place]


@lru_cache(maxsize=3)
def _laid_out(land: Land) -> dict[Place, NameBox]:
    """A cache of the names laid out so far, always in the same order."""
    return {}


def _best_name_box(land: Land, place: Place, others: list[NameBox]) -> NameBox:
    """The name goes by its roundel, or where the author has put a label with the same words."""
    pins = [place_names.extent(land, label).center for label in land.board.labels if label.text == place.name]
    at = Vector2(pins[0]) if pins else land.centre(place.hex) + DROP
    around = _square(at, 10)
    places = marked(land.board)
    words = [name.box for name in others]
    words += [place_names.extent(land, label) for label in place_names.labels(land)]
    words += [_square(land.centre(other.hex) + DROP, ROUNDEL + 0.08) for other in places]
    ground = [_square(land.centre(hex), 0.8) for hex in land.within(around) if land[hex] not in CLOSED]
    ground += [_square(land.centre(other.hex) - (0, 1), 1.2) for other in places if other.art]
    # A name under the wrong roundel would mislead.
    ground += [_square(land.centre(other.hex) + DROP * 1.6, 1.4) for other in places if other != place]
    choices = []
    for lines in _wrappings(short_name(place)):
        longest = max(place_names.width(line, 0) for line in lines)
        size = Vector2(longest * TEXT_HEIGHT + 0.4, LINE_HEIGHT * len(lines))
        for shift in [Vector2()] if pins else SHIFTS:
            gap = Vector2(max(0, abs(shift.x) - size.x / 2), max(0, abs(shift.y) - size.y / 2)).length()
            cost = gap + 0.16 * shift.length() + 0.03 * len(lines) ** 2 + 0.01 * size.x
            choices.append((cost, lines, at + shift - size / 2, size))
    least, best = float("inf"), NameBox((), FRect())
    for cost, lines, corner, size in sorted(choices, key=lambda choice: choice[0]):
        if cost >= least:
            break
        box = FRect(corner, size)
        cost += GROUND_COST * _covered(box, ground) + LETTERING_COST * _covered(box, words)
        if cost < least and land.bounds.contains(box):
            least, best = cost, NameBox(lines, box)
    return best


def _wrappings(name: str) -> list[tuple[str, ...]]:
    """A name on one line, on two and on three, as even as can be."""
    wrapped = (textwrap.wrap(name, width, break_long_words=False) for width in range(len(name), 0, -1))
    return list({len(lines): tuple(lines) for lines in wrapped if len(lines) <= 3}.values())


def _square(middle: Vector2, half: float) -> FRect:
    return FRect(middle - (half, half), (2 * half, 2 * half))


def _covered(box: FRect, others: list[FRect]) -> float:
    parts = (box.clip(others[i]) for i in box.collidelistall(others))
    return sum(part.w * part.h for part in parts)
