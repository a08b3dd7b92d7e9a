"""Keeps the enemy's last turn on the map, with a summary that leads to each thing that it did."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, cast

from pygame import FRect

from game.rules.hexes import Hex
from game.rules.registry import find
from game.rules.rule_set import Event, Position
from game.ui.map.map_view import MapView
from game.ui.play.camera_memory import CameraMemory
from game.ui.play.turn_marks import TurnMarks, colour_of
from game.ui.play.turn_report import Deed, TurnReport
from game.ui.widgets import sprites, theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button, Scroll, button
from game.ui.widgets.theme import HEADING, SMALL, STRONG

if TYPE_CHECKING:
    from game.ui.play.game_screen import GameScreen
    from game.ui.play.map_screen import MapScreen

KEY = "e"
_ZOOMS_KEPT = 3  # this one, and the next each way
_HEAD, _INDENT, _GAP = 24, 24, 4
_TEXT, _DETAIL = STRONG._replace(size=13), SMALL._replace(size=12)
_LEGEND = (
    "Plain arrows are moves, with the number that went. Red arrows are attacks, and dotted ones shots. "
    "Each numbered label is a line of this list."
)

# Given the opening, the events that the onlookers have seen since, the position now, and the viewer's side.
Reporter = Callable[[Position, list[Event], Position, str], TurnReport | None]


class LastTurn:
    """It does nothing for a rule set that has no `last_turn.py`. One that has must have a `MapScreen`."""

    def __init__(self, screen: "GameScreen[Any]") -> None:
        self._screen = cast("MapScreen[Any]", screen)
        self._report: TurnReport | None = None
        self._reported: object = None  # what it was made from
        self._occasion: object = None
        self._opened_at: int | None = None  # how many orders had been given when it was last opened
        self.marks: dict[int, TurnMarks] = {}  # by zoom
        self._marks_key: object = None
        self._scroll = Scroll()
        self._visited: Hex | None = None

    @cached_property
    def camera(self) -> CameraMemory:
        return CameraMemory(self._screen.session, self._screen.map)

    @property
    def report(self) -> TurnReport | None:
        """What the enemy last did, while it is a person's turn to answer it."""
        if self._is_stale:
            self._renew()
        return self._report if self._is_wanted else None

    @property
    def _is_wanted(self) -> bool:
        session = self._screen.session
        is_answering = session.deciding_human == session.viewer and not session.is_computer_playing
        return is_answering and self._reporter is not None

    @property
    def _is_stale(self) -> bool:
        return self._is_wanted and self._screen.session.playback.is_idle and self._reported != self._source

    @property
    def _source(self) -> object:
        """Reading the history is slow in a long game. One's own orders in a long turn change no report."""
        session = self._screen.session
        if session.has_long_turns:
            return session.viewer, session.watching_sides, session.match.whose_turn
        return session.view, session.playback

    @property
    def is_open(self) -> bool:
        """Whether it is shown in full. It steps back at the next order."""
        return self.report is not None and self._opened_at == self._screen.session.orders_given

    def close(self) -> None:
        self._opened_at = None

    def toggle(self) -> None:
        screen = self._screen
        self._opened_at = None if self.is_open else screen.session.orders_given
        self._reported = None  # what its labels must keep clear of may have changed
        self._catch_up()
        if self.is_open and self.report:
            screen.map.ensure_visible(self.report.deeds[0].hexes[:1], 1)

    def update(self, seconds: float) -> bool:
        if self._reporter:
            self.camera.update()
        self._catch_up()
        return False

    def _catch_up(self) -> None:
        if self._is_stale:
            self._screen.app.wait("Reading the last turn", self._renew)

    @property
    def cache_key(self) -> object:
        """Changes when `draw_under` would draw something else."""
        return self.report, self.is_open

    def draw_under(self, view: MapView) -> None:
        """Between the land and the pieces."""
        if not (report := self.report):
            return
        screen, is_open = self._screen, self.is_open
        taken = {hex for hex, _ in screen.dots()} | {*report.keep_clear} if is_open else set()
        if self._marks_key != (key := (report, is_open, taken, view.canvas.scale, theme.palette)):
            self._marks_key, self.marks = key, {}
        if view.radius not in self.marks:
            scenario = screen.shown.scenario
            colour = sprites.rgb(scenario.side(scenario.enemy(screen.session.viewer)).colour)
            kept = sorted(self.marks, key=lambda radius: abs(radius - view.radius))[: _ZOOMS_KEPT - 1]
            self.marks = {radius: self.marks[radius] for radius in kept}
            self.marks[view.radius] = TurnMarks(view, report, colour, taken, is_faded=not is_open)
        self.marks[view.radius].draw(view)

    def draw_over(self, view: MapView) -> None:
        """Nothing goes over the pieces. By now the screen has aimed the camera, so it can be brought back."""
        if self._reporter and self._screen.wants_prompt:  # a lesson aims the camera itself
            self._screen.app.needs_redraw |= self.camera.come_back()
            self.camera.update()

    def draw_summary(self, canvas: Canvas, room: FRect) -> FRect:
        """In the side panel. Returns the room left."""
        if not (report := self.report):
            return room
        canvas.bind(KEY, self.toggle)
        if room.h < _HEAD:
            return room
        canvas.text(report.title, (room.x, room.y + _HEAD / 2), HEADING._replace(size=14), width=room.w - 72)
        toggle = Button("Hide" if self.is_open else "Show", self.toggle, KEY, tip=_LEGEND, id="last_turn")
        button(canvas, FRect(room.right - 68, room.y, 68, _HEAD - 2), toggle, _TEXT, "Last turn")
        body = FRect(room.x, room.y + _HEAD + 2, room.w - 4, 0)
        if self.is_open:
            heights = [_height(canvas, deed, body.w - _INDENT) for deed in report.deeds]
            body.h = max(0, min(sum(heights) + 1, room.bottom - body.y))
            with self._scroll.area(canvas, body, sum(heights)) as y:
                for (number, deed), height in zip(report.numbered(), heights, strict=True):
                    if body.top - height < y < body.bottom:
                        self._draw_line(canvas, FRect(body.x, y, body.w, height), number, deed)
                    y += height
        return FRect(room.x, body.bottom + _GAP, room.w, max(0, room.bottom - body.bottom - _GAP))

    @cached_property
    def _reporter(self) -> Reporter | None:
        reporter: Reporter | None = find("ui", self._screen.session.match.rules.name, "last_turn:report")
        return reporter

    def _renew(self) -> None:
        session, reporter, self._reported = self._screen.session, self._reporter, self._source
        assert reporter
        match, sides = session.match, session.watching_sides
        seen = [event for step in match.history for event in match.events_seen_by(step, *sides)]
        report = reporter(match.opening, seen, self._screen.shown, session.viewer)
        self._report = report if report and report.deeds else None
        if report and self._occasion != (occasion := (session.viewer, report.occasion)):
            self._occasion, self._opened_at, self._scroll.offset = occasion, session.orders_given, 0

    def _draw_line(self, canvas: Canvas, row: FRect, number: int, deed: Deed) -> None:
        visit = partial(self._visit, deed) if deed.hexes else None
        is_hot = canvas.hit_area(HitArea(row.copy(), deed.text, click=visit)) and visit
        mark = (row.x + 9, row.y + 9)
        if number:
            canvas.blit(sprites.pip(str(number), canvas.px(17), colour_of(deed), theme.INK), mark)
        else:
            canvas.emblem(deed.emblem, mark, 15, theme.MUTED)
        style, width = _TEXT.in_(theme.BRIGHT_GOLD if is_hot else theme.TEXT), row.w - _INDENT
        y = canvas.paragraph(deed.text, (row.x + _INDENT, row.y), style, width)
        canvas.paragraph(deed.detail, (row.x + _INDENT, y), _DETAIL, width)

    def _visit(self, deed: Deed) -> None:
        """A line with several places leads to each in turn."""
        last, hexes = self._visited, deed.hexes
        self._visited = hexes[(hexes.index(last) + 1) % len(hexes)] if last and last in hexes else hexes[0]
        self._screen.show_hex(self._visited)


def _height(canvas: Canvas, deed: Deed, width: float) -> float:
    return canvas.height(deed.text, _TEXT, width) + canvas.height(deed.detail, _DETAIL, width) + _GAP
