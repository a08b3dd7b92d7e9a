"""Draws a `TurnReport` on the map, under the pieces: arrows, blows, and labels where no piece stands."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.hexes import Hex
from game.ui.map.map_view import MapView
from game.ui.play.move_animations import flight
from game.ui.play.turn_report import Blow, Deed, Trail, TurnReport
from game.ui.widgets import sprites, theme
from game.ui.widgets.theme import Colour

# In hex radii: the room that a piece may take, and how far from its hex a label may stand.
_PIECE = Vector2(1.7, 1.9)
_REACHES = (0, 1.25, 1.7, 2.2, 2.8, 3.5, 4.3, 5.2)
# A slight deed's label, or one that repeats another, is left out unless it can stand close to its hex.
_NEAR_REACHES, _SLIGHT = 4, 25
_TURNS = (0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180)  # degrees from the side preferred
_WORDS_FROM = 22  # interface units to a hex's radius. Further out, a label is only a number and an emblem.
_LABEL_HEIGHT, _LABEL_TEXT, _WIDEST_LABEL = 18, 11.5, 130
_OPACITY, _FADED_OPACITY = 230, 60

Paint = Callable[[MapView], None]


def colour_of(deed: Deed) -> Colour:
    return theme.BRIGHT_RED if deed.is_grave else theme.TEXT


class TurnMarks:
    """The marks at one zoom. Each is painted once, when it first comes into view."""

    def __init__(
        self, view: MapView, report: TurnReport, colour: Colour, taken: Collection[Hex], *, is_faded: bool
    ) -> None:
        self._view = view = copy(view)
        view.offset = Vector2()
        self._opacity = _FADED_OPACITY if is_faded else _OPACITY
        self._marks: list[tuple[Rect, Paint]] = []
        self._pictures: dict[int, Surface] = {}
        for trail in reversed(report.trails):
            self._add([*map(view.centre, trail.path)], partial(_paint_trail, trail, colour))
        for blow in dict.fromkeys(report.blows):
            self._add([view.centre(blow.source), view.centre(blow.target)], partial(_paint_blow, blow))
        self.labels = [] if is_faded else [*_placed_labels(view, report, taken)]
        for hex, _, area in self.labels:
            self._add([view.centre(hex), Vector2(area.center)], partial(_paint_pointer, hex, area))

    def draw(self, view: MapView) -> None:
        near = view.near.move(-view.offset)
        for index, (area, paint) in enumerate(self._marks):
            if area.colliderect(near):
                if index not in self._pictures:
                    self._pictures[index] = self._painted(area, paint)
                view.surface.blit(self._pictures[index], area.move(view.offset))
        for _, picture, area in self.labels:
            view.surface.blit(picture, area.move(view.offset))

    def _add(self, points: Sequence[Vector2], paint: Paint) -> None:
        first, *rest = (Rect(point, (1, 1)) for point in points)
        area = first.unionall(rest)
        self._marks.append((area.inflate(2 * self._view.radius, 2 * self._view.radius + area.w // 4), paint))

    def _painted(self, area: Rect, paint: Paint) -> Surface:
        sheet = copy(self._view)
        sheet.canvas, sheet.offset = (
            sheet.canvas.on(Surface(area.size, pygame.SRCALPHA)),
            -Vector2(area.topleft),
        )
        paint(sheet)
        sheet.surface.fill((255, 255, 255, self._opacity), special_flags=pygame.BLEND_RGBA_MULT)
        return sheet.surface


def _arrow(view: MapView, points: list[Vector2], colour: Colour, edge: Colour, width: float) -> None:
    along = points[-1] - points[-2]
    if not along:
        return
    along.scale_to_length(view.radius * (0.22 + 1.5 * width))
    neck = points[-1] - along
    shaft = [*(point for point in points[:-1] if point.distance_to(points[-1]) > along.length()), neck]
    head = [points[-1], neck + along.rotate(90) * 0.62, neck - along.rotate(90) * 0.62]
    _stroke(view, shaft, edge, width + 0.08)
    _stroke(view, [*head, head[0]], edge, 0.09)
    _stroke(view, shaft, colour, width)
    _fill(view, head, colour)


def _stroke(view: MapView, points: Sequence[Vector2], colour: Colour, width: float) -> None:
    """As polygons, since a thick `aaline` is ragged on a clear surface."""
    half = max(0.5, width * view.radius / 2 - 0.5)
    for start, end in pairwise(points):
        if start != end:
            aside = (end - start).normalize().rotate(90) * half
            pygame.draw.aacircle(view.surface, colour, end, half)
            _fill(view, [start + aside, end + aside, end - aside, start - aside], colour)


def _fill(view: MapView, corners: list[Vector2], colour: Colour) -> None:
    pygame.draw.aalines(view.surface, colour, True, corners)
    pygame.draw.polygon(view.surface, colour, [corner + Vector2(0.5) for corner in corners])


def _paint_trail(trail: Trail, colour: Colour, view: MapView) -> None:
    """An arrow that stops short of the pieces, and is broader for more of them. Its tail counts them."""
    points = [*map(view.centre, dict.fromkeys(hex.surface for hex in trail.path))]
    if len(points) < 2:
        return
    for _ in range(2):
        inner = zip(points, points[1:], points[2:], strict=False)
        points = [points[0], *((a + 2 * b + c) / 4 for a, b, c in inner), points[-1]]
    points[-1] = points[-1].move_towards(points[-2], 0.72 * view.radius)
    count = len(trail.pieces)
    _arrow(view, points, colour, theme.TEXT, min(0.3, 0.11 + 0.02 * count))
    words, size = (f"×{count}", round(view.radius * 0.5)) if count > 1 else ("", round(view.radius * 0.3))
    tail = sprites.pip(words, size, colour, sprites.ink_on(colour))
    view.put(sprites.rounded((tail.width + 2, size + 2), size // 2 + 1, theme.TEXT, None, 0), points[0])
    view.put(tail, points[0])


def _paint_blow(blow: Blow, view: MapView) -> None:
    """A shot is a dotted arc. A blow is a broad arrow across the hexside."""
    start, end, radius = view.centre(blow.source), view.centre(blow.target), view.radius
    if start == end:
        return
    if not blow.is_missile:
        ends = [start.move_towards(end, 0.35 * radius), end.move_towards(start, 0.45 * radius)]
        _arrow(view, ends, theme.BRIGHT_RED, theme.INK, 0.22)
        return
    steps = max(4, round(start.distance_to(end) / (0.3 * radius)))
    arc = [flight(start, end, step / steps, 0.12) for step in range(steps + 1)]
    arc = arc[:2] + [point for point in arc[2:] if point.distance_to(end) > 0.62 * radius]
    for point, _ in pairwise(arc[:-1]):
        pygame.draw.aacircle(view.surface, theme.INK, point, 0.085 * radius + 1)
        pygame.draw.aacircle(view.surface, theme.BRIGHT_RED, point, 0.085 * radius)
    _arrow(view, arc[-2:], theme.BRIGHT_RED, theme.INK, 0.07)


def _paint_pointer(hex: Hex, label: Rect, view: MapView) -> None:
    ends = [Vector2(label.center) + view.offset, view.centre(hex)]
    if ends[0] != ends[1]:
        _stroke(view, ends, theme.INK, 0.12)
        _stroke(view, ends, theme.TEXT, 0.04)
    view.ring([hex], (*theme.TEXT, 200))


def _placed_labels(
    view: MapView, report: TurnReport, taken: Collection[Hex]
) -> Iterator[tuple[Hex, Surface, Rect]]:
    """Each label at the nearest clear spot, if there is one, and by choice away from the attackers.

    A hex that has a label gets no more, unless they are grave.
    """
    labelled: set[Hex] = set()
    blocked = [Rect((0, 0), _PIECE * view.radius).move_to(center=view.centre(hex)) for hex in taken]
    sources = {blow.target.surface: blow.source for blow in report.blows}
    tail = Rect(0, 0, view.radius, 0.7 * view.radius)
    blocked += [
        tail.move_to(center=view.centre(trail.path[0])) for trail in report.trails if trail.pieces[1:]
    ]
    for number, deed in report.numbered():
        for hex in deed.hexes if number else ():
            if hex in labelled and not deed.is_grave:
                continue
            picture = _label(view, number, deed)
            is_needed = deed.is_grave or (hex == deed.hexes[0] and deed.weight > _SLIGHT)
            reaches = _REACHES if is_needed else _REACHES[:_NEAR_REACHES]
            middle = view.centre(hex)
            away = middle - view.centre(sources.get(hex.surface, hex)) or Vector2(0, -1)
            spots = (away.normalize().rotate(turn) * reach for reach in reaches for turn in _TURNS)
            areas = (picture.get_rect(center=middle + spot * view.radius) for spot in spots)
            if area := next((area for area in areas if area.collidelist(blocked) < 0), None):
                blocked.append(area.inflate(4, 4))
                labelled.add(hex)
                yield hex, picture, area


def _label(view: MapView, number: int, deed: Deed) -> Surface:
    px, colour = view.canvas.px, colour_of(deed)
    tall, size = px(_LABEL_HEIGHT), px(_LABEL_TEXT)
    parts = [sprites.pip(str(number), tall, colour, theme.INK), sprites.emblem(deed.emblem, px(14), colour)]
    if view.radius >= px(_WORDS_FROM):
        words = sprites.shorten(deed.label, "semibold", size, px(_WIDEST_LABEL))
        parts.append(sprites.rendered_text(words, "semibold", size, theme.TEXT))
    width = sum(part.width + px(3) for part in parts) + px(3)
    picture, x = sprites.rounded((width, tall), tall // 2, theme.GLASS, colour, 1).copy(), 0
    for part in parts:
        x = picture.blit(part, part.get_rect(midleft=(x, tall // 2))).right + px(3)
    return picture
