"""`MapScreen`: a game screen whose field is a hex map, with a minimap and the map tools."""

from abc import abstractmethod

from pygame import FRect

from game.rules.hexes import Hex
from game.rules.rule_set import P
from game.ui.map.map_pane import MapPane
from game.ui.play import minimap_dots
from game.ui.play.game_screen import GameScreen
from game.ui.play.playback import Animation
from game.ui.play.tools.toolbar import MapToolbar
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.sprites import rgb


class MapScreen(GameScreen[P]):
    def build(self) -> None:
        app = self.app
        self.map = MapPane(self.shown.scenario.board, app.in_hurry)
        self.map.cursor.stops = lambda: (hex for hex, _ in self.dots())
        self.toolbar = MapToolbar(app, self.session, self.map)
        self._followed: Animation | None = None
        self._has_minimap = False  # as the panel was last drawn
        self._busy_frames = 0  # in which something moved besides the camera

    @property
    def wants_minimap(self) -> bool:
        return True

    @property
    def next_piece(self) -> Call | None:
        """What selects the next piece with something to do, if any has."""
        return None

    @property
    def tool_prompt(self) -> str:
        return self.toolbar.prompt

    @abstractmethod
    def draw_map(self, canvas: Canvas) -> None: ...

    def dots(self) -> list[tuple[Hex, str]]:
        """Each occupied hex, and the side there."""
        return minimap_dots.dots(self.shown)

    def update(self, seconds: float) -> bool:
        is_moving = super().update(seconds)
        self._busy_frames += is_moving
        animation = self.session.playback.animation
        is_new = animation is not self._followed
        if is_new and animation and animation.focus and not self.app.pointer.is_dragging:
            self.map.camera.bring_into_view([self.map.point(animation.focus)])
        self._followed = animation
        is_moving |= self.toolbar.update(seconds)
        return self.map.update(seconds, self.app.settings.animation) or is_moving

    def panel_cache_key(self, canvas: Canvas) -> object:
        """The bar and panel can be reused while only the camera and the painter are at work."""
        is_busy = self.map.is_panning or (self.map.is_painting and not self.app.pointer.is_dragging)
        if not is_busy or (canvas.hot and canvas.hot.cursor is not self.map.cursor):
            return None
        pointed = canvas.hot and self.map.hex_at(canvas.pointer * canvas.scale)
        return self.app.input_count, self._busy_frames, self.session.view, pointed, canvas.rect, canvas.scale

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        # No time passes under a dialog, but the painting behind it should be finished.
        self.app.needs_redraw |= bool(self.app.dialogs) and not self.map.is_finished
        if self._has_minimap:
            self.map.outline_view_on_minimap(canvas)

    def draw_field(self, canvas: Canvas, rect: FRect) -> None:
        self.map.fit(canvas, rect)
        self.draw_map(canvas)
        if self.map.view:
            self.last_turn.draw_over(self.map.view)
            # Where a lesson leads the player click by click, a tool must not take those clicks.
            has_bar = self.wants_prompt and self.toolbar.has_tools
            self.toolbar.draw_over(self.map.view, self.next_piece, has_bar=has_bar)
        if not self.app.focus.hit_area:
            self.map.cursor.cancel_lasso()
        if lasso := self.map.lasso or self.map.cursor.lasso:
            canvas.box(lasso, (*theme.GOLD, 40), theme.GOLD, 0)

    def draw_overview(self, canvas: Canvas, rect: FRect) -> FRect:
        self._has_minimap = self.wants_minimap
        if not self._has_minimap:
            return rect
        minimap, side = rect.move_to(h=min(rect.h * 0.22, 180)), self.shown.scenario.side
        self.map.draw_minimap(canvas, minimap, [(hex, rgb(side(id).colour)) for hex, id in self.dots()])
        return FRect(rect.x, minimap.bottom + 10, rect.w, rect.h - minimap.h - 10)

    def show_hex(self, hex: Hex) -> None:
        self.map.cursor.go(hex)
        self.toolbar.find(hex)

    def click(self) -> None:
        if self.toolbar.is_sighting:
            self.session.playback.skip()
            self.toolbar.look_from_pointer()
        else:
            super().click()

    def cancel(self) -> None:
        if self.toolbar.is_sighting:
            self.toolbar.toggle("sight")
        else:
            super().cancel()
