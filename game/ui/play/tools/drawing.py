"""Draws the map tools' marks: a line of sight, the legend of the zones, and the pulse at a hex."""

from collections import Counter
from collections.abc import Sequence

import pygame
from pygame import FRect, Surface, Vector2

from game.rules.hexes import Hex
from game.ui.map.map_view import MapView
from game.ui.play.tools.rule_set_interface import Sightline, Zone
from game.ui.play.tools.zone_overlay import paint_for, texture
from game.ui.widgets import sprites, theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.clear_place import clear_place
from game.ui.widgets.controls import note
from game.ui.widgets.theme import SMALL, STRONG, Colour

_KEY_WIDTH, _KEY_ROW, _SWATCH = 178, 24, 18
_LABEL, _NAMES = STRONG._replace(size=12.5), SMALL._replace(size=11.5)
_MOST_NAMED = 4
_RIPPLES = 3


def pip(view: MapView, hex: Hex, fill: Colour, text: str = "", mark: str = "") -> None:
    size = max(view.canvas.px(16), round(view.radius * 0.7))
    view.put(sprites.pip(text, size, fill, sprites.ink_on(fill), mark), view.centre(hex))


def draw_line(view: MapView, line: Sightline) -> None:
    """Unbroken as far as the eye can see, and dotted beyond."""
    points = [*map(view.centre, line.hexes)]
    if line.is_straight:
        along = points[-1] - points[0]
        points = [points[0] + (point - points[0]).project(along) for point in points]
    clear = line.hexes.index(line.stop) + 1 if line.stop else len(points)
    for start, end in zip(points[clear - 1 :], points[clear:], strict=False):
        for share in (0.33, 0.67, 1):
            pygame.draw.aacircle(view.surface, theme.BRIGHT_RED, start.lerp(end, share), view.radius * 0.08)
    seen = [points[0], points[clear - 1]] if line.is_straight else points[:clear]
    view.line(seen, theme.INK, 0.17)
    view.line(seen, theme.TEXT, 0.09)
    for hex in line.hindrances:
        view.ring([hex], theme.BRIGHT_GOLD)
        pip(view, hex, theme.BRIGHT_GOLD, mark="shield")
    if line.stop:
        view.ring([line.stop], theme.BRIGHT_RED)
        pip(view, line.stop, theme.RED, "×")


def draw_line_note(view: MapView, line: Sightline) -> None:
    """Above or below the line's end, whichever does not hide the line."""
    start, end = view.centre(line.hexes[0]), view.centre(line.hexes[-1])
    way, anchor = (-1, "midbottom") if end.y < start.y else (1, "midtop")
    at = view.units(end + Vector2(0, way * view.radius))
    edge = theme.BRIGHT_RED if line.stop else theme.DULL_GOLD
    note(view.canvas, line.words, at, anchor, view.rect, widest=340, edge=edge)


def draw_legend(canvas: Canvas, field: FRect, zones: Sequence[Zone], pointed: Hex | None) -> None:
    """Clear of the pointer and the pieces. Each zone lists its pieces that affect the pointed hex."""
    width = _KEY_WIDTH - _SWATCH - 22
    names = [_listed(zone.who.get(pointed, ())) if pointed else "" for zone in zones]
    heights = [_KEY_ROW + canvas.height(text, _NAMES, width) for text in names]
    room = field.inflate(-16, -16)
    rect = FRect(0, 0, _KEY_WIDTH, sum(heights) + 10).move_to(bottomleft=room.bottomleft)
    near_pointer = [FRect(0, 0, 100, 100).move_to(center=canvas.pointer)] if pointed else []
    rect = clear_place(rect, room, [*canvas.pieces, *near_pointer]) or rect
    canvas.box(rect, theme.GLASS, theme.DULL_GOLD, 8)
    y = rect.y + 5
    for zone, words, height in zip(zones, names, heights, strict=True):
        paint, swatch = paint_for(zone.look), FRect(rect.x + 8, y + 3, _SWATCH, _SWATCH)
        area = canvas.pixels(swatch)
        canvas.fill(swatch, theme.FAINT)
        canvas.surface.blit(texture(paint, 12), area, ((0, 0), area.size))
        canvas.box(swatch, None, theme.MUTED, 0)
        canvas.text(zone.label, (swatch.right + 8, swatch.centery), _LABEL, width=width)
        canvas.paragraph(words, (swatch.right + 8, y + _KEY_ROW - 3), _NAMES, width)
        y += height


def _listed(names: Sequence[str]) -> str:
    counts = Counter(names).most_common()
    named = ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in counts[:_MOST_NAMED])
    rest = sum(count for _, count in counts[_MOST_NAMED:])
    return f"{named} and {rest} more" if rest else named


def draw_pulse(view: MapView, hex: Hex, progress: float) -> None:
    """Rings that close in on a hex."""
    share = progress * _RIPPLES % 1
    radius, thick = view.radius * (3 - 1.9 * share), max(3, view.radius // 8)
    ripple = Surface(Vector2(2 * radius + 8), pygame.SRCALPHA)
    middle = ripple.get_rect().center
    pygame.draw.circle(ripple, theme.INK, middle, radius + 2, thick + 4)
    pygame.draw.circle(ripple, theme.BRIGHT_GOLD, middle, radius, thick)
    view.put(ripple, view.centre(hex), 0.2 + 0.8 * share)
    view.ring([hex], theme.BRIGHT_GOLD)
