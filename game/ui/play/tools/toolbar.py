"""The map tools' buttons in the order bar, and the state of the tools."""

from functools import partial
from typing import Any, Literal

from pygame import FRect

from game.rules.hexes import Hex, neighbours
from game.rules.registry import find
from game.ui.app import App
from game.ui.map.map_pane import MapPane
from game.ui.map.map_view import MapView
from game.ui.play.session import Session
from game.ui.play.tools import drawing
from game.ui.play.tools.force_list import ForceList
from game.ui.play.tools.rule_set_interface import MapTools
from game.ui.play.tools.zone_overlay import ZoneOverlay
from game.ui.progress.waiter import Cancelled
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Button, key_name

_BUTTON, _RIM = 26, 2
_PULSE_SECONDS = 2.1
_HELD = 0.95  # how far along a pulse stands when animation is off

Tool = Literal["sight", "threats"]


class MapToolbar:
    def __init__(self, app: App, session: Session[Any], pane: MapPane) -> None:
        self._app, self._session, self._pane = app, session, pane
        self.tool: Tool | None = None
        self.eye: Hex | None = None
        self.found: Hex | None = None  # where the pulse is
        self._pulse_seconds = 0.0
        self._viewer = session.viewer
        self.has_tools = find("ui", session.match.rules.name, "map_tools:TOOLS") is not None
        self._overlay: tuple[object, ZoneOverlay] | None = None

    @property
    def is_sighting(self) -> bool:
        """While it is, a click on the map moves the eye and gives no order."""
        return self.tool == "sight"

    @property
    def tools(self) -> MapTools[Any]:
        shown = self._session.playback.position
        tools_type: type[MapTools[Any]] = find("ui", shown.scenario.rules, "map_tools:TOOLS")
        return tools_type(shown, self._session.viewer)

    @property
    def overlay(self) -> ZoneOverlay | None:
        """The active tool's zones, recomputed for each position and hidden during animations."""
        if self._wants_overlay and not self._is_overlay_fresh:
            self._overlay = self._overlay_key, self._new_overlay(self.tools, self.eye)
        return self._overlay[1] if self._overlay and self._wants_overlay else None

    @property
    def _wants_overlay(self) -> bool:
        return bool(self.eye if self.is_sighting else self.tool) and self._session.playback.is_idle

    @property
    def _is_overlay_fresh(self) -> bool:
        return self._overlay is not None and self._overlay[0] == self._overlay_key

    @property
    def _overlay_key(self) -> object:
        return self.tool, self.eye, self._session.view, self._session.playback

    @property
    def prompt(self) -> str:
        if not self.is_sighting:
            return ""
        then = "Click a hex to look from."
        if self.eye:
            then = "Point at a hex for the line to it, or click to look from there."
        return f"{then} Right-click puts the tool away."

    # Commands

    def toggle(self, tool: Tool) -> None:
        self.tool, self.eye, self._overlay = None if self.tool == tool else tool, None, None
        if self.is_sighting:
            self.look_from_pointer()

    def look_from_pointer(self) -> None:
        """A click just off a narrow passage is taken as meant for it."""
        if hex := self._pointed():
            self.eye = next(filter(self.tools.can_look_from, (hex, *neighbours(hex))), self.eye)

    def find(self, hex: Hex) -> None:
        self._pane.camera.glide_to(self._pane.point(hex))
        self.found, self._pulse_seconds = hex.surface, 0

    def update(self, seconds: float) -> bool:
        """Advance the pulse. When the viewer changes, hide where the last one was looking."""
        if self._viewer != self._session.viewer:
            self._viewer, self.found = self._session.viewer, None
            if self.is_sighting:
                self.toggle("sight")
        if self._wants_overlay and not self._is_overlay_fresh:
            self._prepare_overlay()
        is_pulsing = self.found is not None
        self._pulse_seconds += seconds
        if self._pulse_seconds > _PULSE_SECONDS:
            self.found = None
        return is_pulsing

    def _prepare_overlay(self) -> None:
        """Ahead of the frame, so that long work shows its progress. Cancel puts the tool away."""
        words = "Tracing the lines of sight" if self.is_sighting else "Finding the enemy’s reach"
        try:
            overlay = self._app.wait(words, partial(self._new_overlay, self.tools, self.eye), can_cancel=True)
            self._overlay = self._overlay_key, overlay
        except Cancelled:
            self.tool = self.eye = None
            self._app.input_count += 1

    def _new_overlay(self, tools: MapTools[Any], eye: Hex | None) -> ZoneOverlay:
        board = self._pane.board
        overlay = ZoneOverlay(board.layout, board.terrain, tools.sight(eye) if eye else tools.threats())
        if view := self._pane.view:
            overlay.study(view)
        return overlay

    def _show_force_list(self) -> None:
        tools = self.tools
        rows = self._app.wait("Listing the forces", lambda: [*tools.rows()])
        self._app.show(ForceList(tools.position.scenario, rows, self.find))

    def _pointed(self) -> Hex | None:
        hex = self._pane.hex_at(self._app.pointer.at * self._app.canvas.scale)
        return hex if self._pane.is_pointed_at and hex in self._pane.board.terrain else None

    # Drawing

    def draw_under(self, view: MapView) -> None:
        """Between the land and the pieces."""
        if overlay := self.overlay:
            overlay.draw(view)

    def draw_over(self, view: MapView, *, is_allowed: bool) -> None:
        if self.found:
            is_animated = self._app.settings.animation
            progress = self._pulse_seconds / _PULSE_SECONDS if is_animated else _HELD
            drawing.draw_pulse(view, self.found, progress)
        if not is_allowed:
            self.tool = self.eye = None
            return
        pointed, canvas = self._pointed(), view.canvas
        line = self.tools.line(self.eye, pointed) if self.eye and pointed and pointed != self.eye else None
        if line:
            drawing.draw_line(view, line)
        if self.eye:
            view.ring([self.eye], theme.TEXT)
            drawing.pip(view, self.eye, theme.TEXT, mark="eye")
        if overlay := self.overlay:
            drawing.draw_legend(canvas, view.rect, overlay.zones, pointed)
        if line:
            drawing.draw_line_note(view, line)
        if self.is_sighting:
            canvas.bind("escape", partial(self.toggle, "sight"))

    def draw_buttons(self, canvas: Canvas, bar: FRect, next_piece: Call | None) -> float:
        """At the left of a bar, in two rows if it is tall enough. Returns the x at which they end."""
        tools = self.tools
        sight, threats = partial(self.toggle, "sight"), partial(self.toggle, "threats")
        next_tip = (
            "Go to the next piece with something to do." if next_piece else "No piece waits for orders."
        )
        forces_tip = "Both sides, and what is yet to come."
        buttons = {
            "eye": Button("Sight", sight, "l", self.is_sighting, tools.sight_tip),
            "sword": Button("Enemy reach", threats, "t", self.tool == "threats", tools.threat_tip),
            "banner": Button("Order of battle", self._show_force_list, "o", tip=forces_tip),
            "boot": Button("Next piece", next_piece, tip=next_tip),
        }
        step = _BUTTON + _RIM
        rows = 2 if bar.h >= 2 * step else 1
        across = len(buttons) // rows
        first = FRect(bar.x + 8, bar.centery - (rows * step - _RIM) / 2, _BUTTON, _BUTTON)
        for index, (emblem, spec) in enumerate(buttons.items()):
            cell = first.move(index % across * step, index // across * step)
            tip = f"{spec.label} ({key_name(spec.keys or 'tab')})\n{spec.tip}"
            is_hot = canvas.hit_area(HitArea(cell, spec.label, tip, spec.call))
            if spec.call:
                canvas.bind(spec.keys, spec.call)
            fill = theme.GOLD if spec.is_primary else theme.LIT if is_hot and spec.call else theme.CARD
            canvas.box(cell, fill)
            ink = theme.INK if spec.is_primary else theme.TEXT if spec.call else theme.FAINT
            canvas.emblem(emblem, cell.center, 18, ink)
        return first.x + across * step
