"""Shows a computer player's plan: its sentences on a card in the panel, and its thrusts on the map."""

from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.rules.intention import Intention, Thrust
from game.ui.map.map_pane import MapPane
from game.ui.map.map_view import MapView
from game.ui.play.thrust_marks import ThrustMarks, symbol
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button, Scroll, button
from game.ui.widgets.theme import BODY, HEADING, SMALL, STRONG

KEY = "p"
_HEAD, _PAD, _GAP, _LEGEND, _TOGGLE = 30, 10, 4, 22, 64
_TITLE, _TEXT, _LABEL = HEADING._replace(size=14), BODY._replace(size=13), SMALL._replace(size=11.5)
_KIND_NAMES = {"attack": "attack", "feint": "feint", "hold": "hold", "withdraw": "fall back"}
_FRAMED_ZOOM = (14, 39)  # the least and the most, as a hex's radius in interface units


class ShownPlan(NamedTuple):
    title: str
    intention: Intention


class PlanDisplay:
    def __init__(self, pane: MapPane | None = None) -> None:
        """On a screen with no map it shows only the sentences."""
        self._pane = pane
        self.is_open = True
        self._scroll = Scroll()
        self._scrolled: ShownPlan | None = None
        self._marks: tuple[object, dict[int, ThrustMarks]] = (None, {})  # by zoom

    def draw_thrusts(self, view: MapView, plan: ShownPlan | None) -> None:
        """Between the land and the pieces."""
        if not (plan and self.is_open):
            return
        thrusts = self._thrusts(plan)
        if self._marks[0] != thrusts:
            self._marks = thrusts, {}
        if view.radius not in (by_zoom := self._marks[1]):
            by_zoom[view.radius] = ThrustMarks(view, thrusts)
        by_zoom[view.radius].draw(view)

    def draw_card(self, canvas: Canvas, room: FRect, plan: ShownPlan | None, spare: float = 0) -> FRect:
        """Returns the room left. The card scrolls if it would leave less than `spare`."""
        if plan is None:
            return room
        canvas.bind(KEY, self._toggle)
        if room.h < _HEAD:
            return room
        if plan != self._scrolled:
            self._scrolled, self._scroll.offset = plan, 0
        width = room.w - 2 * _PAD
        words = sum(canvas.height(sentence, _TEXT, width) + _GAP for sentence in plan.intention.sentences)
        content = ceil(words) + _LEGEND * bool(self._thrusts(plan))
        tall = max(0, min(content, room.h - spare - _HEAD - _GAP)) if self.is_open else 0
        card = room.move_to(h=_HEAD + tall + _GAP * bool(tall))
        canvas.box(card, theme.CARD, radius=8)
        self._draw_head(canvas, FRect(card.x + _PAD, card.y, card.w - _PAD - _GAP, _HEAD), plan.title)
        if tall:
            body = FRect(card.x + _PAD, card.y + _HEAD, width, tall)
            with self._scroll.area(canvas, body, content) as y:
                self._draw_body(canvas, body.move_to(y=y, h=content), plan)
        return FRect(room.x, card.bottom + 8, room.w, max(0, room.bottom - card.bottom - 8))

    def _draw_head(self, canvas: Canvas, row: FRect, title: str) -> None:
        room = row.w - _TOGGLE - _GAP
        style = _TITLE if canvas.width(title, _TITLE) <= room else STRONG._replace(size=12, colour=theme.GOLD)
        canvas.text(title, row.midleft, style, width=room)
        toggle = Button("Hide" if self.is_open else "Show", self._toggle, KEY, id="plan")
        place = FRect(row.right - _TOGGLE, row.y + _GAP, _TOGGLE, _HEAD - 2 * _GAP)
        button(canvas, place, toggle, STRONG._replace(size=12), "Plan")

    def _draw_body(self, canvas: Canvas, body: FRect, plan: ShownPlan) -> None:
        thrusts, x, y = self._thrusts(plan), body.x, body.y
        if thrusts:
            tip = "Click to bring the whole plan into view."
            canvas.hit_area(HitArea(body, "See the whole plan", tip, partial(self._frame, thrusts)))
        for sentence in plan.intention.sentences:
            y = canvas.paragraph(sentence, (x, y), _TEXT, body.w) + _GAP
        for kind in dict.fromkeys(thrust.kind for thrust in thrusts):
            picture = symbol(kind, canvas.px(14))
            x = canvas.blit(picture, (x, y + _LEGEND / 2), "midleft").right + 3
            x = canvas.text(_KIND_NAMES[kind], (x, y + _LEGEND / 2), _LABEL).right + 7

    def _thrusts(self, plan: ShownPlan) -> list[Thrust]:
        """Those on the map. An edited save may hold others."""
        land = self._pane.board.terrain if self._pane else {}
        return [
            mark for mark in plan.intention.thrusts if mark.start.surface in land and mark.end.surface in land
        ]

    def _toggle(self) -> None:
        self.is_open = not self.is_open

    def _frame(self, thrusts: list[Thrust]) -> None:
        if pane := self._pane:
            ends = (pane.point(hex.surface) for thrust in thrusts for hex in (thrust.start, thrust.end))
            pane.camera.frame(ends, *_FRAMED_ZOOM)
