"""The chart of losses by turn: a line for each side's total, over bars for each turn's own."""

import math
from collections import Counter
from itertools import count, pairwise

import pygame
from pygame import Color, FRect, Surface, Vector2

from game.rules.rule_set import Side
from game.rules.statistics import GameStatistics
from game.ui.widgets import sprites, theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.theme import SMALL, STRONG, Colour

_MOST_LINES, _LABEL_ROOM = 6, 26
_LEAST_LIGHTNESS = 62


def chart_colour(side: Side) -> Colour:
    """A side's colour, made light enough to show on a dark ground."""
    colour = Color(sprites.rgb(side.colour))
    hue, saturation, lightness, _ = colour.hsla
    colour.hsla = hue, min(saturation, 100), min(max(lightness, _LEAST_LIGHTNESS), 100), 100
    return colour.r, colour.g, colour.b


def marker(canvas: Canvas, at: Vector2, seat: int, colour: Colour, size: float = 9) -> None:
    """A square for the first side and a disc for the second, so that colour need not tell them apart."""
    canvas.box(FRect(0, 0, size, size).move_to(center=at), colour, theme.INK, size / 2 if seat else 1)


def round_step(span: float, most: float) -> int:
    """The least of 1, 2, 5, 10, 20… that covers a span in so many steps.

    >>> round_step(130, 6)
    50
    """
    steps = (int(unit * 10**power) for power in count() for unit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)


class LossesChart:
    def __init__(self, statistics: GameStatistics) -> None:
        self._statistics, self._sides = statistics, statistics.scenario.sides
        self._totals = [[0, *statistics.lost(side.id)] for side in self._sides]
        # Turn 0 is the set-up or the opening volleys, and is shown only if something was lost in it.
        self._turns = range(not statistics.losses[0] and len(statistics.losses) > 1, len(statistics.losses))
        most = max(1, *(totals[-1] for totals in self._totals))
        limits = [statistics.tally.break_point(side) for side in self._sides]
        self._limits = [limit if limit <= 2 * most else 0 for limit in limits]
        self._step = round_step(highest := max(most, *self._limits), _MOST_LINES)
        self._top = self._step * math.ceil(highest / self._step)
        self._plot = FRect()

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        x = rect.x
        for seat, side in enumerate(self._sides):
            marker(canvas, Vector2(x + 5, rect.y + 8), seat, chart_colour(side))
            words = f"{side.name} lost {self._totals[seat][-1]}"
            x = canvas.text(words, (x + 15, rect.y + 8), STRONG, width=rect.w / 2 - 30).right + 18
        self._plot = FRect(rect.x + 32, rect.y + 42, rect.w - 40, rect.h - 82)
        self._draw_axes(canvas)
        for seat in (0, 1):
            self._draw_bars(canvas, seat)
        for seat in (0, 1):
            self._draw_line(canvas, seat)

    def _at(self, turn: float, amount: float) -> Vector2:
        plot, across = self._plot, (turn - self._turns.start + 0.5) / len(self._turns)
        return Vector2(plot.x + plot.w * across, plot.bottom - plot.h * amount / self._top)

    def _draw_axes(self, canvas: Canvas) -> None:
        plot, wide = self._plot, self._plot.w / len(self._turns)
        every = round_step(len(self._turns), plot.w / _LABEL_ROOM)
        for turn in self._turns:
            column = FRect(0, plot.y, wide, plot.h).move_to(centerx=self._at(turn, 0).x)
            name = f"{self._statistics.turn_word} {turn}" if turn else "The opening"
            tip = "\n".join([name, self._tip_line(0, turn), self._tip_line(1, turn)])
            if canvas.hit_area(HitArea(column, name, tip)):
                canvas.fill(column, theme.RAISED)
            if not turn % every:
                canvas.text(str(turn), (column.centerx, plot.bottom + 13), SMALL, "center")
        for amount in range(0, self._top + 1, self._step):
            y = self._at(0, amount).y
            canvas.fill(FRect(plot.x, y, plot.w, 1), theme.RAISED if amount else theme.FAINT)
            canvas.text(str(amount), (plot.x - 7, y), SMALL, "midright")
        turn_word = self._statistics.turn_word.lower()
        words = f"The bars are each {turn_word}’s losses, and the lines their totals."
        canvas.text(words, (plot.centerx, plot.bottom + 32), SMALL, "center", plot.w)

    def _tip_line(self, seat: int, turn: int) -> str:
        side, (before, after) = self._sides[seat], self._totals[seat][turn : turn + 2]
        losses = self._statistics.losses[turn]
        gone = Counter(loss.name for loss in losses if loss.side == side.id and loss.name)
        names = ", ".join(f"{name} ×{number}" if number > 1 else name for name, number in gone.items())
        return f"{side.name}: {after - before}, making {after}." + (f" Lost: {names}." if names else "")

    def _draw_bars(self, canvas: Canvas, seat: int) -> None:
        totals, wide = self._totals[seat], min(14, self._plot.w / len(self._turns) * 0.36)
        fill = Color(chart_colour(self._sides[seat])).lerp(theme.CARD, 0.45)
        for turn in self._turns:
            top = self._at(turn, totals[turn + 1] - totals[turn])
            bar = FRect(top.x - wide * (1 - seat), top.y, wide, self._plot.bottom - top.y)
            canvas.fill(bar, (fill.r, fill.g, fill.b))

    def _draw_line(self, canvas: Canvas, seat: int) -> None:
        plot, colour, totals = self._plot, chart_colour(self._sides[seat]), self._totals[seat]
        points = [Vector2(plot.bottomleft), *(self._at(turn, totals[turn + 1]) for turn in self._turns)]
        area = canvas.pixels(plot)
        wash, under = Surface(area.size, pygame.SRCALPHA), [*points, Vector2(points[-1].x, plot.bottom)]
        pygame.draw.polygon(wash, (*colour[:3], 22), [point * canvas.scale - area.topleft for point in under])
        canvas.surface.blit(wash, area)
        if limit := self._limits[seat]:
            y = self._at(0, limit).y
            for x in range(int(plot.x) + 6 * seat, int(plot.right) - 6, 12):
                canvas.fill(FRect(x, y, 6, 1), colour)
            words = f"{self._sides[seat].name}: break point {limit}"
            is_lower = (limit, seat) < (self._limits[1 - seat], 1 - seat)
            canvas.text(words, (plot.x + 4, y + 10 if is_lower else y - 9), SMALL.in_(colour), width=plot.w)
        for a, b in pairwise(points):
            pygame.draw.aaline(canvas.surface, colour, a * canvas.scale, b * canvas.scale, canvas.px(2.4))
        for turn, point in zip(self._turns, points[1:], strict=True):
            if totals[turn + 1] > totals[turn]:
                marker(canvas, point, seat, colour)
