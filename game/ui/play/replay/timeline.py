"""The replay's timeline: turns as ticks, parts and fights as bands, and a handle to drag."""

from collections.abc import Callable
from math import inf

from pygame import FRect

from game.ui.play.replay.frames import ReplayFrame, ReplayFrames, ReplaySegment, Span
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.theme import SMALL

HEIGHT = 44
_BAND, _TRACK = 17, 8
_LEAST_TICK_GAP, _LEAST_NUMBER_GAP, _LEAST_TITLED = 4, 24, 44
_TINY = SMALL._replace(size=11)


def caption(frame: ReplayFrame) -> str:
    """A frame by its game and turn."""
    when = f"{frame.segment.rules.turn_word} {frame.turn}" if frame.turn else "Set-up"
    return f"{frame.segment.opening.scenario.title} · {when}"


def _is_fight(segment: ReplaySegment) -> bool:
    return segment.host is not None and segment.host.rules.inner_kind == "fight"


class Timeline:
    def __init__(self, canvas: Canvas, rect: FRect, frames: ReplayFrames) -> None:
        self.canvas, self.rect, self.frames = canvas, rect, frames
        self.track = FRect(rect.x, rect.y + _BAND + 3, rect.w, _TRACK)

    def draw(self, index: int, seek: Callable[[int], object]) -> None:
        canvas, track = self.canvas, self.track
        pointed = self._index(canvas.pointer.x)
        area = HitArea(self.rect.inflate(16, 0), "Timeline", caption(self.frames.frames[pointed]))
        area.click, area.drag = lambda: seek(pointed), lambda drag: seek(self._index(drag.at.x))
        is_hot = canvas.hit_area(area)
        canvas.box(track, theme.RAISED, radius=2)
        canvas.fill(track.move_to(w=self._x(index) - track.x), theme.DULL_GOLD)
        for span in self.frames.spans:
            self._draw_span(span, index)
        self._draw_turns()
        handle = FRect(0, 0, 8, 22).move_to(center=(self._x(index), track.centery))
        canvas.box(handle, theme.BRIGHT_GOLD if is_hot else theme.GOLD, theme.INK, 3)

    def _draw_span(self, span: Span, index: int) -> None:
        """What is directly inside the whole game has a titled band. A fight also colours the track."""
        canvas, segment, left = self.canvas, span.segment, self._x(span.first)
        width = max(2, self._x(span.last) - left)
        if _is_fight(segment):
            canvas.fill(FRect(left, self.track.y, width, _TRACK), theme.RED)
        if segment.host and not segment.host.host:
            band, is_here = FRect(left, self.rect.y, width, _BAND), span.first <= index <= span.last
            canvas.box(band, theme.LIT if is_here else theme.CARD, radius=3)
            if width > _LEAST_TITLED:
                style = _TINY.in_(theme.TEXT if is_here else theme.MUTED)
                canvas.text(segment.opening.scenario.title, band.center, style, "center", width - 8)

    def _draw_turns(self) -> None:
        """Draw as many ticks and numbers as fit. Fights and the pages between parts have none."""
        ticked = numbered = -inf
        counted: object = None
        for index in self.frames.turns:
            x, frame = self._x(index), self.frames.frames[index]
            is_page = frame.segment.rules.inner_kind == "part"
            if is_page or _is_fight(frame.segment) or counted == (frame.segment, frame.turn):
                continue
            counted = frame.segment, frame.turn
            if x - ticked >= _LEAST_TICK_GAP:
                ticked = x
                self.canvas.fill(FRect(x, self.track.y, 1, _TRACK + 3), theme.MUTED)
                if frame.turn and x - numbered >= _LEAST_NUMBER_GAP:
                    numbered = x
                    self.canvas.text(str(frame.turn), (x, self.track.bottom + 11), _TINY, "center")

    def _x(self, index: int) -> float:
        return self.rect.x + self.rect.w * index / max(1, self.frames.last)

    def _index(self, x: float) -> int:
        return min(max(round((x - self.rect.x) / self.rect.w * self.frames.last), 0), self.frames.last)
