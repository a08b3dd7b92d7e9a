"""Renders the diagram's images from SVG: the floor, its slices, and the medallions."""

from functools import lru_cache
from io import BytesIO

import pygame
from pygame import Color, Surface

from game.rules.dice import draw
from game.ui.stances.layout import GAP, RADII, RADIUS, Ring, polar
from game.ui.widgets import sprites, theme
from game.ui.widgets.theme import Colour

STONES: dict[Ring, Colour] = {
    "rearward": (52, 92, 74),
    "defensive": (54, 78, 112),
    "open": (124, 104, 66),
    "forward": (124, 58, 42),
    "back": (44, 41, 48),
}
LETTERING: dict[Ring, Colour] = {
    "rearward": (164, 224, 184),
    "defensive": (170, 204, 250),
    "open": (250, 228, 164),
    "forward": (255, 178, 144),
    "back": (190, 182, 186),
}
# A medallion's picture is this much wider than the medallion, for its shadow.
MARGIN = 1.24
_GOLD = "#d9b05a"
# How much of the backdrop is hidden by the dark glass under the whole floor, and by each circle's colour.
_SMOKE = 0.22
_TINT: dict[Ring, float] = {"rearward": 0.4, "defensive": 0.3, "open": 0.16, "forward": 0.14, "back": 0}
_RUNES = (
    "M0-3V3M0-1l2.5-2", "M0-3V3M0-3l2.5 1.5L0 0", "M-1-3V3M2-3V3M-1-1L2 1", "M0-3V3M-2.5-3L0 0l2.5-3",
    "M-2 3L0-3L2 3", "M0-3V3M0-1l2.5-2M0 1l2.5-2", "M-2-3L2 3M2-3L-2 3", "M0-3V3M0 0l2.5 3",
)  # fmt: skip


def picture(body: str, half: tuple[float, float], size: tuple[int, int]) -> Surface:
    """SVG shapes about a centre, reaching `half` each way, as a picture of some size in pixels."""
    box = f'viewBox="{-half[0]} {-half[1]} {2 * half[0]} {2 * half[1]}" width="{size[0]}" height="{size[1]}"'
    drawn = pygame.image.load(BytesIO(f"<svg {box}>{body}</svg>".encode()), "picture.svg")
    # An SVG's bytes come in an order that is many times slower to blit.
    return drawn.convert(Surface((1, 1), pygame.SRCALPHA))


def svg_colour(colour: Colour, light: float = 0) -> str:
    """A colour for SVG, so far towards white, or below zero towards black."""
    mixed = Color(colour).lerp("white" if light > 0 else "black", abs(light))
    return f"#{mixed.r:02x}{mixed.g:02x}{mixed.b:02x}"


def svg_points(*corners: tuple[float, float]) -> str:
    """A polygon's `points`, from a distance and an angle for each corner."""
    return " ".join("{:.1f},{:.1f}".format(*polar(*corner)) for corner in corners)


def _gradient(id: str, x: float, y: float, radius: float, *stops: tuple[float, str, float]) -> str:
    """A radial gradient. Each stop is an offset, a colour and an opacity."""
    inside = "".join(
        f'<stop offset="{at}" stop-color="{hue}" stop-opacity="{alpha}"/>' for at, hue, alpha in stops
    )
    place = f'gradientUnits="userSpaceOnUse" cx="{x}" cy="{y}" r="{radius}"'
    return f'<defs><radialGradient id="{id}" {place}>{inside}</radialGradient></defs>'


def _sector(inner: float, outer: float, start: float, end: float) -> str:
    a, b, c, d = polar(outer, start), polar(outer, end), polar(inner, end), polar(inner, start)
    wide = int(end - start > 180)
    return (
        f"M{a.x:.2f} {a.y:.2f}A{outer} {outer} 0 {wide} 1 {b.x:.2f} {b.y:.2f}"
        f"L{c.x:.2f} {c.y:.2f}A{inner} {inner} 0 {wide} 0 {d.x:.2f} {d.y:.2f}Z"
    )


def _circle(radius: float, colour: str, width: float, alpha: float = 1) -> str:
    return f'<circle r="{radius}" fill="none" stroke="{colour}" stroke-width="{width}" opacity="{alpha}"/>'


@lru_cache(maxsize=1)
def floor(size: int) -> Surface:
    """A circle of tinted glass for each stance, with gold between, inside a rim of runes."""
    shapes = [f'<circle r="{RADIUS}" fill="#0d0b0d" opacity="{_SMOKE}"/>', _circle(305, "#0d0b0d", 10, 0.7)]
    for ring, (inner, outer, _) in RADII.items():
        # Each is deepest at its outer edge, so that it keeps its colour before any picture.
        hue, tint = svg_colour(STONES[ring]), _TINT[ring]
        stops = (1 - 26 / outer, hue, tint), (1 - 8 / outer, hue, tint + 0.3), (1, hue, 1)
        shapes.append(_gradient(ring, 0, 0, outer, *stops))
        shapes.append(_circle((inner + outer) / 2, f"url(#{ring})", outer - inner))
    # The circles' names are written on these.
    shapes.append(f'<path d="{_sector(66, 300, -GAP / 2, GAP / 2)}" fill="#0a080a" opacity="0.62"/>')
    shapes.append('<path d="M-62 23H62A66 66 0 0 1-62 23Z" fill="#0a080a" opacity="0.62"/>')
    for radii in RADII.values():
        shapes += [_circle(radii.outer, "#0d0b0d", 4, 0.8), _circle(radii.outer, _GOLD, 1.6, 0.9)]
    shapes.append(_circle(RADIUS - 0.7, _GOLD, 1.2, 0.7))
    for angle in range(0, 360, 2):
        rune, place = _RUNES[draw(len(_RUNES), "rune", angle)], f"rotate({angle}) translate(0 -305) scale(.8)"
        shapes.append(f'<path d="{rune}" transform="{place}" fill="none" stroke="{_GOLD}" opacity="0.75"/>')
    return picture("".join(shapes), (RADIUS, RADIUS), (size, size))


@lru_cache(maxsize=2)
def slices(wedges: tuple[tuple[float, float, bool], ...], size: int) -> Surface:
    """The floor with a spoke between slices, and those in which there is fighting lit."""
    inner, outer = RADII["defensive"].inner, RADII["forward"].outer
    shapes = []
    for start, end, _ in filter(lambda wedge: wedge[2], wedges):
        shapes.append(f'<path d="{_sector(inner, outer, start, end)}" fill="#ffd9a0" opacity="0.09"/>')
    for angle in {angle for wedge in wedges for angle in wedge[:2]}:
        spoke = f'<path d="M0 {inner}V{outer}" transform="rotate({angle})"'
        shapes.append(f'{spoke} stroke="#0d0b0d" stroke-width="5"/>')
        shapes.append(f'{spoke} stroke="{_GOLD}" stroke-width="1.5"/>')
        stud = f'd="M0 {outer - 7}l5 7l-5 7l-5 -7Z" transform="rotate({angle})"'
        shapes.append(f'<path {stud} fill="{_GOLD}" stroke="#0d0b0d"/>')
    laid = floor(size).copy()
    laid.blit(picture("".join(shapes), (RADIUS, RADIUS), (size, size)))
    return laid


def endurance_colour(share: float, is_foe: bool = False) -> Colour:
    if is_foe:
        return (232, 96, 70)
    return theme.palette.healthy if share > 0.6 else theme.GOLD if share > 0.3 else theme.BRIGHT_RED


@lru_cache(maxsize=160)
def medallion(fill: Colour, emblem: str, is_foe: bool, share: float, size: int) -> Surface:
    """A hero's has a smooth rim and a foe's a toothed one. Inside it runs the share of Endurance left."""
    shapes = ['<circle cx="5" cy="9" r="103" fill="#000000" opacity="0.5"/>']
    if is_foe:
        teeth = svg_points(*((90 if n % 2 else 110, n * 360 / 28) for n in range(28)))
        shapes.append(f'<polygon points="{teeth}" fill="#e8b088" stroke="#120d0d" stroke-width="5"/>')
    else:
        shapes.append('<circle r="100" fill="#eee8d9" stroke="#120d0d" stroke-width="5"/>')
    shapes.append('<circle r="91" fill="#120d0d"/>')
    if share:
        arc = _sector(76, 88, 180, 180 + 359.9 * share)
        shapes.append(f'<path d="{arc}" fill="{svg_colour(endurance_colour(share, is_foe))}"/>')
    stops = (0, svg_colour(fill, 0.2), 1), (1, svg_colour(fill, -0.4), 1)
    shapes.append(_gradient("face", -20, -28, 110, *stops))
    shapes.append('<circle r="70" fill="url(#face)"/>')
    whole = round(size * MARGIN)
    made = picture("".join(shapes), (100 * MARGIN, 100 * MARGIN), (whole, whole))
    margin = round((whole - size * (0.71 if sprites.has_portrait(emblem) else 0.56)) / 2)
    mark = sprites.emblem(emblem, whole - 2 * margin, sprites.ink_on(fill))
    made.blit(mark, mark.get_rect(center=made.get_rect().center))
    return made


@lru_cache(maxsize=32)
def halo(colour: Colour, size: int) -> Surface:
    """A glow to go behind a medallion of some size."""
    hue = svg_colour(colour)
    light = _gradient("halo", 0, 0, 160, (0.72, hue, 1), (0.76, hue, 0.5), (1, hue, 0))
    return picture(f'{light}<circle r="160" fill="url(#halo)"/>', (160, 160), (round(size * 1.6),) * 2)
