"""Cached sprites for the widgets: rounded boxes, text, emblems and pips. Sizes are in pixels."""

import re
from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface

from game.files import ASSETS
from game.ui.widgets import theme
from game.ui.widgets.fonts import Face, font
from game.ui.widgets.own_emblems import own_emblem
from game.ui.widgets.theme import INK, TEXT, Colour

# Shapes are drawn this many times too large and shrunk, for smooth edges.
OVERSAMPLE = 3
_LIGHT_GROUND = 150
_SMALL_PORTRAIT, _CLOSE_UP = 32, 1.12
# A word, with any number or MP that would otherwise be left alone on the last line.
_UNBROKEN = re.compile(r"\S+(?: (?:\d+|MP)$)?")


def shrunk(large: Surface) -> Surface:
    """A shape that was drawn `OVERSAMPLE` times too large, at its true size."""
    return pygame.transform.smoothscale(large, [length // OVERSAMPLE for length in large.size])


@lru_cache(maxsize=256)
def rounded(
    size: tuple[int, int], radius: int, fill: Colour | None, edge: Colour | None, line: int
) -> Surface:
    """A rectangle with smooth round corners."""
    times = OVERSAMPLE if size[0] * size[1] < 100_000 else 1
    large = Surface((size[0] * times, size[1] * times), pygame.SRCALPHA)
    large.fill((*(edge or fill or (0, 0, 0))[:3], 0))
    if fill:
        pygame.draw.rect(large, fill, large.get_rect(), border_radius=radius * times)
    if edge:
        pygame.draw.rect(large, edge, large.get_rect(), line * times, radius * times)
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=1024)
def rendered_text(text: str, face: Face, pixels: int, colour: Colour) -> Surface:
    return font(face, pixels).render(printable(text), True, colour)


@lru_cache(maxsize=1024)
def text_width(text: str, face: Face, pixels: int) -> int:
    return font(face, pixels).size(printable(text))[0]


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


@lru_cache(maxsize=1024)
def wrap(text: str, face: Face, pixels: int, width: int) -> tuple[str, ...]:
    """Lines no wider than `width`. A word that is wider by itself is cut short."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _UNBROKEN.findall(printable(paragraph)):
            if line and font(face, pixels).size(f"{line} {word}")[0] > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
        lines.append(line)
    return tuple(shorten(line, face, pixels, width) for line in lines)


@lru_cache(maxsize=1024)
def shorten(text: str, face: Face, pixels: int, width: int) -> str:
    """The text, cut with an ellipsis if it is wider than `width`."""
    text, measure = printable(text)[:300], font(face, pixels).size
    if measure(text)[0] <= width:
        return text
    while text and measure(text + "…")[0] > width:
        text = text[:-1]
    return text.rstrip() + "…"


@cache
def picture_names(folder: str) -> frozenset[str]:
    """The pictures in one folder of the assets."""
    return frozenset(path.stem for path in (ASSETS / folder).glob("*.svg"))


def load_picture(folder: str, name: str, size: tuple[int, int]) -> Surface:
    """An SVG of the assets, as large as fits a size."""
    drawn = pygame.image.load_sized_svg(ASSETS / folder / f"{name}.svg", (max(1, size[0]), max(1, size[1])))
    # An SVG's bytes come in an order that is many times slower to blit.
    return drawn.convert(Surface((1, 1), pygame.SRCALPHA))


def has_portrait(name: str) -> bool:
    return name in picture_names("portraits")


@lru_cache(maxsize=256)
def emblem(name: str, pixels: int, colour: Colour) -> Surface:
    """An emblem in a colour, or a round portrait in its own colours. An unknown name is drawn as a banner."""
    if has_portrait(name):
        return _portrait(name, max(1, pixels))
    if own := own_emblem(name, max(1, pixels), colour):
        return own
    picture = load_picture(
        "emblems", name if name in picture_names("emblems") else "banner", (pixels, pixels)
    )
    picture.fill((*colour[:3], 255), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _portrait(name: str, pixels: int) -> Surface:
    """A small one is cut closer to the face."""
    side = round(2 * pixels * (_CLOSE_UP if pixels < _SMALL_PORTRAIT else 1))
    large = load_picture("portraits", name, (side, side))
    kept = Rect(0, 0, 2 * pixels, 2 * pixels).move_to(center=large.get_rect().center).clip(large.get_rect())
    picture = pygame.transform.smoothscale(large.subsurface(kept), (pixels, pixels))
    disc = rounded(picture.size, pixels, theme.WHITE, None, 0)
    picture.blit(disc, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@lru_cache(maxsize=256)
def pip(text: str, size: int, fill: Colour, ink: Colour, mark: str = "") -> Surface:
    """A small disc with a letter, a figure or an emblem on it."""
    face = (
        emblem(mark, round(size * 0.7), ink) if mark else rendered_text(text, "bold", round(size * 0.74), ink)
    )
    picture = rounded((max(size, face.width + size // 3), size), size // 2, fill, INK, 1).copy()
    picture.blit(face, face.get_rect(center=picture.get_rect().center))
    return picture


def ink_on(ground: Colour) -> Colour:
    """Dark or pale, whichever can be read."""
    return INK if pygame.Color(ground).grayscale().r > _LIGHT_GROUND else TEXT


def rgb(colour: str) -> Colour:
    """A scenario's "#rrggbb", as the palette in use shows it."""
    return theme.palette.side_colour(pygame.Color(colour))
