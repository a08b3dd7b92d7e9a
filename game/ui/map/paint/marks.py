"""Marks, which are small vector drawings in map units; their z-order; and rendering them through SVG."""

import io
import re
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto

import pygame
from pygame import FRect, Vector2

Colour = tuple[int, int, int]
Line = Iterable[Vector2]

CANVAS_MASKS = (0xFF, 0xFF00, 0xFF0000, 0)


class ZOrder(IntEnum):
    """From the bottom up. Within a layer, what lies further south is painted later."""

    # Soft colour, painted small and stretched.
    MEADOW = auto()
    WASH = auto()
    SHADE = auto()
    # Crisp detail.
    TURF = auto()
    BANK = auto()
    EARTHWORK = auto()
    VERGE = auto()
    ROAD = auto()
    PAVING = auto()
    SHORE = auto()
    WATER = auto()
    DEPTHS = auto()
    RIPPLE = auto()
    CAVE_SHADOW = auto()
    CAVE = auto()
    CAVE_EDGE = auto()
    GRID = auto()
    SHADOW = auto()
    STANDING = auto()
    DECK_EDGE = auto()
    DECK = auto()
    WALL_FACE = auto()
    WALL = auto()
    WALL_SHADOW = auto()
    BATTLEMENT = auto()
    MERLON = auto()
    TOWER_SHADOW = auto()
    TOWER = auto()
    TOWER_DOOR = auto()
    PORTAL = auto()
    # The light that falls on all the above: soft, and multiplied in.
    GLOOM = auto()
    LAMPLIGHT = auto()
    GLARE = auto()
    # What shines by itself.
    FLAME = auto()
    # A cross-section has layers of its own. First the face of the rock.
    FIRELIGHT = auto()
    FACE = auto()
    VEIN = auto()
    SNOW = auto()
    SPUR = auto()
    RIM_SHADOW = auto()
    RIM = auto()
    # The opening above the skyline, and what is seen through it.
    OPEN_AIR = auto()
    SKY = auto()
    CLOUD = auto()
    RANGE = auto()
    HILLS = auto()
    SHOULDER = auto()
    # The openings in the rock, and what is seen through them.
    CUT_OUT = auto()
    LINING = auto()
    BACK_WALL = auto()
    ABYSS = auto()
    # What stands in front.
    POOL = auto()
    SECTION_GRID = auto()
    STEPS = auto()
    FLOORING = auto()
    FITTING = auto()
    PLACE_PICTURE = auto()


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from one to another.

    >>> mix((0, 0, 0), (200, 100, 50), 0.5)
    (100, 50, 25)
    """
    red, green, blue, _ = pygame.Color(a).lerp(b, min(1, max(0, share)))
    return red, green, blue


def ramp(colours: Sequence[Colour], share: float) -> Colour:
    """The colour that lies `share` of the way along a row of them.

    >>> ramp([(0, 0, 0), (100, 0, 0), (100, 80, 0)], 0.75)
    (100, 40, 0)
    """
    along = max(0, share) * (len(colours) - 1)
    index = min(int(along), len(colours) - 2)
    return mix(colours[index], colours[index + 1], along - index)


class Mark:
    """Shapes on one layer, all within `reach` of the point `at`. Each method returns the mark."""

    __slots__ = ("box", "layer", "order", "svg")

    def __init__(self, layer: ZOrder, at: Vector2, reach: float) -> None:
        self.layer = layer
        self.order = (layer, 0, at.y, at.x)
        self.box = FRect(at.x - reach, at.y - reach, 2 * reach, 2 * reach)
        self.svg = ""

    def on(self, layer: ZOrder, rank: int = 0) -> "Mark":
        """Move to a layer, where it is painted after every mark of a lower rank."""
        self.layer, self.order = layer, (layer, rank, *self.order[2:])
        return self

    def fill(self, outlines: Iterable[Line], colour: Colour, alpha: float = 1) -> "Mark":
        self.svg += f'<path d="{_path(outlines)}" fill="#{_rrggbb(colour)}" opacity="{alpha:.2f}"/>'
        return self

    def fade(self, outlines: Iterable[Line], top: Colour, foot: Colour, *, to_clear: bool = False) -> "Mark":
        """Fill with a vertical gradient, which with `to_clear` ends transparent."""
        self.svg += f'<path d="{_path(outlines)}" fill="{fading(top, foot, to_clear=to_clear)}"/>'
        return self

    def fade_out(self, outlines: Iterable[Line], colour: Colour, alpha: float) -> "Mark":
        """Fill with a colour that fades to transparent at the bottom."""
        self.svg += f'<path d="{_path(outlines)}" fill="url(#veil-{_rrggbb(colour)})" opacity="{alpha:.2f}"/>'
        return self

    def drawing(self, shapes: str, at: Vector2, unit: float) -> "Mark":
        """Add SVG shapes, drawn in a unit of their own about a point."""
        self.svg += f'<g transform="matrix({unit} 0 0 {unit} {at.x:.3f} {at.y:.3f})">{shapes}</g>'
        return self

    def stroke(self, lines: Iterable[Line], colour: Colour, width: float, alpha: float = 1) -> "Mark":
        self.svg += (
            f'<path d="{_path(lines)}" stroke="#{_rrggbb(colour)}" stroke-width="{width:.3f}"'
            f' opacity="{alpha:.2f}"/>'
        )
        return self

    def discs(self, discs: Iterable[tuple[Vector2, float]], colour: Colour, alpha: float = 1) -> "Mark":
        """Fill circles, each given by its centre and radius, as one shape."""
        path = "".join(
            f"M{x - r - 0.001:.3f} {y:.3f}a{r:.3f} {r:.3f} 0 0 0 {2 * r + 0.002:.3f} 0"
            f"a{r:.3f} {r:.3f} 0 0 0 {-2 * r - 0.002:.3f} 0"
            for (x, y), r in discs
        )
        self.svg += f'<path d="{path}" fill="#{_rrggbb(colour)}" opacity="{alpha:.2f}"/>'
        return self

    def blot(
        self, at: Vector2, radius: float, colour: Colour, alpha: float = 1, flatness: float = 1
    ) -> "Mark":
        """A soft spot of colour that fades towards its rim, `flatness` times as wide as it is high."""
        height = radius / flatness
        self.svg += (
            f'<circle r="1" transform="matrix({radius:.3f} 0 0 {height:.3f} {at.x:.3f} {at.y:.3f})"'
            f' fill="url(#blot-{_rrggbb(colour)})" opacity="{alpha:.2f}"/>'
        )
        return self


def fading(top: Colour, foot: Colour, *, to_clear: bool = False) -> str:
    """The SVG `fill` of a vertical gradient."""
    return f"url(#{'melt' if to_clear else 'fade'}-{_rrggbb(top)}-{_rrggbb(foot)})"


def blot(layer: ZOrder, at: Vector2, radius: float, colour: Colour, alpha: float = 1) -> Mark:
    """A mark of one blot."""
    return Mark(layer, at, radius).blot(at, radius, colour, alpha)


def spanning(layer: ZOrder, outlines: list[list[Vector2]]) -> Mark:
    """An empty mark whose box holds some outlines."""
    mark = Mark(layer, outlines[0][0], 0)
    points = (point for outline in outlines for point in outline)
    mark.box = mark.box.unionall([FRect(point - (0.5, 0.5), (1, 1)) for point in points])
    return mark


def render(marks: Iterable[Mark], area: pygame.Rect, scale: float) -> pygame.Surface:
    """The pixels of `area`, clear where unmarked, when a map unit is `scale` pixels long."""
    body = "".join(mark.svg for mark in marks)
    gradients = "".join(map(_gradient, set(re.findall(r"url\(#([\w-]+)", body))))
    document = (
        f'<svg width="{area.w}" height="{area.h}"><defs>{gradients}</defs>'
        f'<g transform="matrix({scale} 0 0 {scale} {-area.x} {-area.y})"'
        f' fill="none" stroke-linecap="round" stroke-linejoin="bevel">{body}</g></svg>'
    )
    return pygame.image.load_sized_svg(io.BytesIO(document.encode()), area.size)


def canvas(size: tuple[int, int], colour: Colour = (0, 0, 0)) -> pygame.Surface:
    """An opaque surface with its colours in the order that `render` gives, which blends much faster."""
    surface = pygame.Surface(size, 0, 32, CANVAS_MASKS)
    surface.fill(colour)
    return surface


def for_screen(painted: pygame.Surface) -> pygame.Surface:
    """A canvas with its colours in the order that windows use."""
    surface = pygame.Surface(painted.size, depth=32)
    surface.blit(painted)
    return surface


def _rrggbb(colour: Colour) -> str:
    return bytes(colour).hex()


def _path(lines: Iterable[Line]) -> str:
    """One format for all the numbers, which is much the quickest way."""
    form, numbers = "", list[float]()
    for line in lines:
        before = len(numbers)
        for point in line:
            numbers += point.x, point.y
        form += "M" + "%.3f " * (len(numbers) - before)
    return form % tuple(numbers)


# A gradient's stops: how far along, which of its colours, and how opaque.
_STOPS = {
    "blot": ((0, 0, 1), (0.35, 0, 0.88), (0.6, 0, 0.5), (0.82, 0, 0.14), (1, 0, 0)),
    "fade": ((0, 0, 1), (1, 1, 1)),
    "veil": ((0, 0, 1), (0.45, 0, 0.62), (1, 0, 0)),  # for `fade_out`
    "melt": ((0, 0, 1), (0.68, 1, 1), (1, 1, 0)),  # for `fade` with `to_clear`
}


def _gradient(name: str) -> str:
    """The definition of a gradient, whose name holds its kind and colours."""
    kind, *codes = name.split("-")
    stops = "".join(
        f'<stop offset="{offset}" stop-color="#{codes[which]}" stop-opacity="{alpha}"/>'
        for offset, which, alpha in _STOPS[kind]
    )
    if kind == "blot":
        place = 'gradientUnits="userSpaceOnUse" cx="0" cy="0" r="1"'
        return f'<radialGradient id="{name}" {place}>{stops}</radialGradient>'
    return f'<linearGradient id="{name}" x1="0%" y1="0%" x2="0%" y2="100%">{stops}</linearGradient>'
