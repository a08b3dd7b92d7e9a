"""Lays out a map with marked places for printing: a border, a title box, and a legend by region."""

from itertools import groupby

import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.rules.board import Board, Place
from game.ui.map.paint import paper, place_markers
from game.ui.map.paint.board_painter import painter_of
from game.ui.map.paint.marks import Colour, Mark, ZOrder, mix, render
from game.ui.map.paint.palette import INK, PAPER
from game.ui.map.paint.place_names import printable
from game.ui.map.paint.shapes import closed, moved, rectangle
from game.ui.widgets.fonts import Face, font

# The sheet is laid out in these units, and then scaled.
SHEET = Vector2(160, 90)
MAP = FRect(3.4, 3.4, 153.2, 71.6)
LEGEND = FRect(7.4, 76.9, 146.4, 10.4)
TITLE_BOX = Vector2(29, 11)
LEGEND_ROWS = 5
VELLUM = (238, 227, 198)
# How much of the painter's mottling shows in the vellum, of 255.
MOTTLING = 96
GILT = (196, 152, 72)
RED_INK = (140, 44, 30)


class PrintedMap:
    def __init__(self, board: Board, size: tuple[int, int]) -> None:
        self._board = board
        self._unit = min(size[0] / SHEET.x, size[1] / SHEET.y)
        self.picture = Surface(size, depth=32)
        self._origin = (size - SHEET * self._unit) / 2
        self.picture.fill(VELLUM)
        paper.repeat(
            self.picture, self.picture.get_rect(), paper.mottle(self._unit * 2), pygame.BLEND_RGB_MULT
        )
        self.picture.fill((MOTTLING,) * 3, special_flags=pygame.BLEND_RGB_MULT)
        self.picture.fill(mix(VELLUM, (0, 0, 0), MOTTLING / 255), special_flags=pygame.BLEND_RGB_ADD)
        land = painter_of(board).picture(self._pixels(MAP).size)
        shown = land.get_rect(center=self._pixels(MAP).center)
        window = FRect((shown.topleft - self._origin) / self._unit, Vector2(shown.size) / self._unit)
        self._draw(_border(window))
        self.picture.blit(land, shown)
        if board.title:
            self._title_box(FRect(window.topleft + Vector2(2, 2), TITLE_BOX))
        self._legend()

    def _pixels(self, box: FRect) -> Rect:
        return paper.in_pixels(box, self._unit).move(self._origin)

    def _draw(self, mark: Mark) -> None:
        area = paper.in_pixels(mark.box, self._unit)
        if area:
            self.picture.blit(render([mark], area, self._unit), area.move(self._origin))

    def _write(self, text: str, face: Face, height: float, colour: Colour, line: FRect, anchor: str) -> Rect:
        """Set a line of type, smaller if it would not fit. Returns the pixels that it takes."""
        room, pixels = self._pixels(line), round(height * self._unit)
        text = printable(text)
        pixels = min(pixels, pixels * room.w // max(1, font(face, pixels).size(text)[0]))
        words = font(face, pixels).render(text, True, colour)
        place = words.get_rect(**{anchor: getattr(room, anchor)})
        copies = 2 + pixels // 40 if face == "display" else 1  # side by side, to embolden it
        self.picture.blits([(words, place.move(dx, 0)) for dx in range(copies)])
        return place

    def _title_box(self, box: FRect) -> None:
        mark = _mark_over(box.inflate(2, 2)).fill([moved(_notched(box), Vector2(0.25, 0.3))], (0, 0, 0), 0.45)
        mark.fade([_notched(box)], VELLUM, mix(PAPER, GILT, 0.25)).stroke([closed(_notched(box))], GILT, 0.24)
        for inset, colour, width in ((0.9, INK, 0.1), (1.4, RED_INK, 0.05)):
            mark.stroke([closed(_notched(box.inflate(-inset, -inset)))], colour, width)
        rule = Vector2(box.centerx, box.top + 7.1)
        mark.stroke([[rule - (10, 0), rule + Vector2(10, 0)]], INK, 0.06)
        lozenges = [_lozenge(rule + Vector2(x, 0), 0.42 - abs(x) / 6) for x in (-1, 0, 1)]
        self._draw(mark.fill(lozenges, RED_INK))
        left, _, width, _ = box.inflate(-4.4, 0)
        title, caption = FRect(left, box.y + 1.2, width, 5.8), FRect(left, box.y + 7.6, width, 2)
        self._write(self._board.title, "display", 5.2, INK, title, "center")
        self._write(self._board.caption, "italic", 1.4, INK, caption, "center")

    def _legend(self) -> None:
        """A column for each region, and more for one with many places."""
        colours = place_markers.region_colours(self._board)
        ordered = place_markers.marked(self._board)
        ordered.sort(key=lambda place: list(colours).index(place.region))
        regions = [(name, list(places)) for name, places in groupby(ordered, lambda place: place.region)]
        spans = [-(-len(places) // LEGEND_ROWS) for _, places in regions]
        left, width = LEGEND.left, LEGEND.w / sum(spans)
        for (name, places), span in zip(regions, spans, strict=True):
            head = FRect(left, LEGEND.top, width * span - 1.2, 2)
            self._write(name, "display", 1.3, mix(colours[name], INK, 0.3), head, "midleft")
            self._draw(_mark_over(head.inflate(1, 1)).stroke([rectangle(head)[2:]], colours[name], 0.08))
            for i, place in enumerate(places):
                column, row = divmod(i, LEGEND_ROWS)
                line = FRect(left + column * width, head.bottom + 0.3 + 1.76 * row, width - 0.8, 1.76)
                self._entry(place, colours[name], line)
            left += width * span

    def _entry(self, place: Place, colour: Colour, line: FRect) -> None:
        """A place's roundel, its name, and its hex."""
        roundel = place_markers.roundel(place.mark, colour, 0.76 * self._unit)
        self.picture.blit(roundel, roundel.get_rect(midleft=self._pixels(line).midleft))
        hex_name, name = self._board.name(place.hex), place_markers.short_name(place)
        self._write(hex_name, "italic", 0.85, mix(INK, PAPER, 0.3), line.move(-0.4, 0), "midright")
        self._write(name, "serif", 1.08, INK, line.inflate(-4.5, 0).move(-0.3, 0), "midleft")


def _mark_over(box: FRect) -> Mark:
    mark = Mark(ZOrder.PORTAL, Vector2(), 0)
    mark.box = box
    return mark


def _lozenge(at: Vector2, half: float) -> list[Vector2]:
    return [at + Vector2(half, 0).rotate(90 * i) for i in range(4)]


def _notched(box: FRect) -> list[Vector2]:
    """A rectangle with its corners cut off."""
    corners = rectangle(box)
    return [corners[i].move_towards(corners[(i + way) % 4], 1.3) for i in range(4) for way in (-1, 1)]


def _border(window: FRect) -> Mark:
    """A dark band with a chain of gilt lozenges round the map, and a rule round the sheet."""
    sheet = FRect((0, 0), SHEET)
    mark = _mark_over(sheet).fill([rectangle(window.inflate(3, 3))], (34, 28, 34))
    for box, colour, width in (
        (window.inflate(0.3, 0.3), GILT, 0.14),
        (window.inflate(2.6, 2.6), GILT, 0.1),
        (sheet.inflate(-1.6, -1.6), INK, 0.16),
        (sheet.inflate(-2.3, -2.3), RED_INK, 0.06),
    ):
        mark.stroke([closed(rectangle(box))], colour, width)
    corners = rectangle(window.inflate(1.45, 1.45))
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        count = max(1, round(start.distance_to(end) / 1.1))
        links = [start.lerp(end, i / count) for i in range(count)]
        mark.stroke([closed(_lozenge(at, 0.42)) for at in links], GILT, 0.07)
        mark.fill([_lozenge(at, 0.17) for at in links[::2]], GILT)
    mark.fill([_lozenge(at, 1) for at in corners], RED_INK)
    return mark.fill([_lozenge(at, 0.5) for at in corners], GILT)
