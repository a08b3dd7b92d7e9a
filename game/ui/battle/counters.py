"""The pictures of square counters, and the parts that they share with strips. Sizes are in pixels."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Color, Rect, Surface, Vector2

from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import Unit
from game.ui.widgets import sprites, theme
from game.ui.widgets.fonts import Face as Typeface
from game.ui.widgets.theme import Colour

# A counter's side, in hex radii, where it is shown by itself.
SIZE = 1.3
# Below this size the class letter and the side's badge would only be specks.
_FINE_DETAIL = 34
# A tile smaller than this has no room for marks.
_MARKED_TILE = 15
# Lettering is made narrower to fit, down to this share of its width.
NARROWEST = 0.72
_WOOD = (240, 222, 184)
_DIM = (158, 158, 164)


class Face(NamedTuple):
    """All that can show of a unit. The first side's pieces have cut corners, the second's round."""

    fill: Colour
    is_cut: bool
    emblem: str
    badge: str
    kind: str
    name: str
    figures: str
    is_dim: bool = False
    disruption: Colour | None = None  # the colour that shows it
    marks: tuple["Mark", ...] = ()

    @property
    def is_leader(self) -> bool:
        return self.kind == "E"

    @property
    def edge(self) -> Colour:
        return theme.GOLD if self.is_leader else blend(self.fill, theme.WHITE, 0.6)


class Mark(NamedTuple):
    """A small tab on a piece, with one of: a letter, an emblem, an arrow at a heading in degrees."""

    fill: Colour
    ink: Colour
    letter: str = ""
    emblem: str = ""
    heading: int = 0


def figures(unit: Unit) -> str:
    """Attack, armour and move. A missile unit shows its fire, with its range raised.

    A leader shows his grade.
    """
    if unit.is_leader:
        return f"+{unit.grade}"
    raised = str(unit.range).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{f'{unit.fire}{raised}' if unit.fire else unit.attack}-{unit.armour}-{unit.move}"


def printed_face(scenario: BattleScenario, unit: Unit, is_dim: bool = False) -> Face:
    side = scenario.side(unit.side)
    return _face(unit, side.colour, side.badge, side is scenario.sides[0], is_dim, theme.ORANGE)


@lru_cache(maxsize=512)
def _face(unit: Unit, colour: str, badge: str, is_cut: bool, is_dim: bool, palette_key: Colour) -> Face:
    fill = sprites.rgb(unit.colour or colour)
    return Face(fill, is_cut, unit.emblem, badge, unit.kind, unit.name, figures(unit), is_dim)


def marked_face(
    scenario: BattleScenario, unit: Unit, ladder_heading: int | None, is_spent: bool, is_obliged: bool
) -> Face:
    """A unit on the map, with its disruption, load and abilities, any ladder that it is on, and its duty."""
    is_disrupted = unit.is_disrupted
    face, marks = printed_face(scenario, unit, is_spent and not is_disrupted), []
    if is_disrupted:
        marks.append(Mark(theme.ORANGE, theme.INK, "D"))
    marks += load_marks(unit)
    marks += _ability_marks(scenario, unit)
    if is_obliged:
        marks.append(Mark(theme.BRIGHT_RED, theme.WHITE, "!"))
    if ladder_heading is not None:
        marks.append(Mark(theme.INK, theme.BRIGHT_GOLD, heading=ladder_heading))
    if not marks:
        return face
    return face._replace(disruption=theme.ORANGE if is_disrupted else None, marks=tuple(marks))


def load_marks(unit: Unit) -> Iterator[Mark]:
    if unit.has_ladder:
        yield Mark(_WOOD, theme.INK, emblem="ladder")
    if unit.has_blasting_fire:
        yield Mark(theme.RED, theme.BRIGHT_GOLD, emblem="flame")
    if "oil" in unit.abilities:
        yield Mark(theme.BRIGHT_GOLD, theme.INK, emblem="drop")


def _ability_marks(scenario: BattleScenario, unit: Unit) -> Iterator[Mark]:
    if unit.hit_points:
        is_whole = unit.hit_points == scenario.roster[unit.id].hit_points
        yield Mark(
            _WOOD if is_whole else theme.BRIGHT_RED,
            theme.INK if is_whole else theme.WHITE,
            str(unit.hit_points),
        )
    if "terror" in unit.abilities:
        yield Mark(theme.INK, theme.WHITE, emblem="skull")
    if unit.is_charging:
        yield Mark(theme.BRIGHT_GOLD, theme.INK, emblem="charge")
    if unit.deed or unit.inspired:
        yield Mark(theme.INK, theme.BRIGHT_GOLD, emblem="star")


def counter(scenario: BattleScenario, unit: Unit, size: int, *, is_dim: bool = False) -> Surface:
    """A counter for a panel or a list, which gives its name and its state beside it."""
    return _counter(printed_face(scenario, unit, is_dim), size)


def halo(size: int, colour: Colour) -> Surface:
    """A bright edge to go behind a counter."""
    wide = size + 2 * max(2, size // 14)
    return sprites.rounded((wide, wide), size // 5, colour, None, 0)


def blend(colour: Colour, other: Colour, share: float) -> Colour:
    mixed = Color(colour).lerp(other, share)
    return mixed.r, mixed.g, mixed.b


def shape(large: Surface, colour: Colour, rect: Rect, is_cut: bool, corner: float) -> None:
    if is_cut:
        cut, (left, top), (right, bottom) = corner * 0.55, rect.topleft, (rect.right - 1, rect.bottom - 1)
        xs = (left + cut, right - cut, right, right, right - cut, left + cut, left, left)
        ys = (top, top, top + cut, bottom - cut, bottom, bottom, bottom - cut, top + cut)
        pygame.draw.polygon(large, colour, list(zip(xs, ys, strict=True)))
    else:
        pygame.draw.rect(large, colour, rect, border_radius=round(corner))


def put(picture: Surface, part: Surface, x: float, y: float) -> None:
    picture.blit(part, (round(x - part.width / 2), round(y - part.height / 2)))


def finished(picture: Surface, face: Face) -> Surface:
    if face.is_dim:
        picture.fill(_DIM, special_flags=pygame.BLEND_RGB_MULT)
    return picture


@lru_cache(maxsize=512)
def lettering(text: str, typeface: Typeface, pixels: int, colour: Colour, widest: int) -> Surface:
    """A line whose capitals are centred on its middle: narrowed to fit, and if need be cut short."""
    pixels, widest = max(1, pixels), max(1, widest)
    text = sprites.shorten(text, typeface, pixels, round(widest / NARROWEST)) if pixels > 1 else ""
    line = sprites.rendered_text(text or " ", typeface, pixels, colour)
    capital = sprites.rendered_text("H", typeface, pixels, colour).get_bounding_rect(128)
    picture = Surface((line.width, capital.h + 2 * pixels), pygame.SRCALPHA)
    picture.blit(line, (0, pixels - capital.top))
    return pygame.transform.smoothscale(picture, (widest, picture.height)) if line.width > widest else picture


@lru_cache(maxsize=256)
def tab(mark: Mark, width: int, height: int) -> Surface:
    picture = sprites.rounded((width, height), max(1, height // 5), mark.fill, None, 0).copy()
    if mark.letter:
        sign = lettering(mark.letter, "bold", round(height * 1.05), mark.ink, width)
    elif mark.emblem == "ladder":
        sign = _small_ladder(width, height, mark.ink)
    elif mark.emblem:
        sign = sprites.emblem(mark.emblem, min(height, width + 2), mark.ink)
    else:
        sign = _arrow(min(height, width + 2), mark.heading, mark.ink)
    put(picture, sign, width / 2, height / 2)
    return picture


def _small_ladder(width: int, height: int, colour: Colour) -> Surface:
    """Drawn on whole pixels, for the emblem is a blur at this size."""
    line = max(1, height // 9)
    picture = Surface((max(1, min(width - 2, height * 5 // 9)), max(1, height - 2 * line)), pygame.SRCALPHA)
    for x in (0, picture.width - line):
        picture.fill(colour, (x, 0, line, picture.height))
    for y in range(line, picture.height - line, 3 * line if height > 10 else 2):
        picture.fill(colour, (0, y, picture.width, line))
    return picture


def _arrow(size: int, heading: int, colour: Colour) -> Surface:
    wide = size * sprites.OVERSAMPLE
    large = Surface((wide, wide), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    half = [(-0.04, 0.42), (-0.04, 0.14), (-0.48, 0.14)]
    outline = [(0.54, 0), *half, *((x, -y) for x, y in reversed(half))]
    points = [(Vector2(point).rotate(heading) + Vector2(0.5)) * wide for point in outline]
    pygame.draw.polygon(large, colour, points)
    return pygame.transform.smoothscale(large, (size, size))


@lru_cache(maxsize=128)
def _blank(fill: Colour, edge: Colour, is_cut: bool, rim: float, size: int) -> Surface:
    """Bare card, lit from above, in the middle of a picture with room for its shadow."""
    times, pad = sprites.OVERSAMPLE if size < 90 else 1, max(2, size // 10)
    large = Surface(((size + 2 * pad) * times,) * 2, pygame.SRCALPHA)
    body = Rect(pad * times, pad * times, size * times, size * times)
    unit, corner = size * times / 40, size * times * 0.22
    for spread, alpha in ((3, 40), (1.5, 90)):
        shadow = body.inflate(spread * unit, spread * unit).move(unit, 1.6 * unit)
        shape(large, (0, 0, 0, alpha), shadow, is_cut, corner)
    for colour, inset in ((theme.INK, 0), (edge, 1.6), (fill, rim)):
        shape(large, colour, body.inflate(-inset * unit, -inset * unit), is_cut, corner - inset * unit / 2)
    picture = pygame.transform.smoothscale(large, (size + 2 * pad,) * 2)
    shine = Surface((1, 2), depth=32)
    shine.set_at((0, 0), (22, 22, 22))
    shine = pygame.transform.smoothscale(shine, (size, size))
    picture.blit(shine, (pad, pad), special_flags=pygame.BLEND_RGB_ADD)
    return picture


def _card(face: Face, size: int, fill: Colour) -> Surface:
    return _blank(fill, face.edge, face.is_cut, 5.6 if face.is_leader else 3.6, size).copy()


def _put_at(picture: Surface, size: int, part: Surface, x: float, y: float) -> None:
    """Put a part at so many shares of a counter's side from its top left."""
    pad = (picture.width - size) / 2
    put(picture, part, pad + size * x, pad + size * y)


def ink_for(face: Face) -> Colour:
    ink = sprites.ink_on(face.fill)
    return theme.BRIGHT_GOLD if face.is_leader and ink != theme.INK else ink


@lru_cache(maxsize=400)
def _counter(face: Face, size: int) -> Surface:
    picture, ink = _card(face, size, face.fill), ink_for(face)
    _put_at(picture, size, sprites.emblem(face.emblem, round(size * 0.5), ink), 0.5, 0.36)
    _put_at(picture, size, lettering(face.figures, "bold", round(size * 0.31), ink, size), 0.5, 0.765)
    if size >= _FINE_DETAIL and not face.is_leader:
        soft = blend(ink, face.fill, 0.25)
        _put_at(picture, size, lettering(face.kind, "semibold", round(size * 0.19), soft, size), 0.19, 0.2)
        if face.badge:
            _put_at(picture, size, sprites.emblem(face.badge, round(size * 0.17), soft), 0.815, 0.2)
    return finished(picture, face)


@lru_cache(maxsize=256)
def tile(face: Face, size: int) -> Surface:
    """A unit from far off: its emblem, on orange if it is disrupted, and a mark if there is room."""
    picture = _card(face, size, face.disruption or face.fill)
    ink = theme.INK if face.disruption else ink_for(face)
    _put_at(picture, size, sprites.emblem(face.emblem, round(size * 0.7), ink), 0.5, 0.5)
    if face.marks and size >= _MARKED_TILE:
        _put_at(picture, size, tab(face.marks[-1], round(size * 0.36), round(size * 0.46)), 0.8, 0.75)
    return finished(picture, face)


@lru_cache(maxsize=128)
def full_counter(face: Face, size: int, tilt: float) -> Surface:
    """A counter with its name, class, movement and marks. One that is to be tilted is drawn large first."""
    if tilt:
        turned = pygame.transform.rotozoom(full_counter(face, 2 * size, 0), tilt, 1)
        return pygame.transform.smoothscale_by(turned, 0.5)
    picture, ink = _card(face, size, face.fill), ink_for(face)
    soft, band = blend(ink, face.fill, 0.25), face.disruption or blend(face.fill, theme.INK, 0.55)
    band = theme.GOLD if face.is_leader else band
    plate = sprites.rounded((round(size * 0.8), round(size * 0.25)), size // 14, band, None, 0)
    numbers = lettering(face.figures, "bold", round(size * 0.27), sprites.ink_on(band), plate.width)
    is_long = sprites.text_width(face.name, "semibold", round(size * 0.17)) > size
    name = lettering(
        face.name, "semibold", round(size * (0.135 if is_long else 0.17)), ink, round(size * 0.82)
    )
    parts = [
        (name, 0.5, 0.185),
        (sprites.emblem(face.emblem, round(size * 0.37), ink), 0.5, 0.465),
        (plate, 0.5, 0.785),
        (numbers, 0.5, 0.785),
        (lettering(face.kind, "semibold", round(size * 0.16), soft, size), 0.18, 0.4),
    ]
    if face.badge:
        parts.append((sprites.emblem(face.badge, round(size * 0.15), soft), 0.82, 0.4))
    for index, mark in enumerate(face.marks):
        sign = tab(mark, round(size * 0.22), round(size * 0.25))
        parts.append((sign, (0.82, 0.18)[index % 2], 0.44 + 0.26 * (index // 2)))
    for part in parts:
        _put_at(picture, size, *part)
    return finished(picture, face)
