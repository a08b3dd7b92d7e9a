"""`MapScreen`: a game screen whose field is a hex map, with a minimap, an order bar and the map tools."""

from abc import abstractmethod
from functools import partial
from typing import ClassVar

from pygame import FRect, Vector2

from game.ai.levels import Advice
from game.rules.hexes import Hex
from game.rules.refusals import Reason
from game.rules.rule_set import P
from game.ui.map.map_pane import MapPane
from game.ui.play import minimap_dots, order_bar
from game.ui.play.game_screen import GameScreen
from game.ui.play.order_bar import OrderBar, draw_order_bar
from game.ui.play.plan_display import PlanDisplay
from game.ui.play.playback import Animation
from game.ui.play.tools.toolbar import MapToolbar
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.sprites import rgb

_FIRST_PAINTING_SECONDS = 2.0  # the longest that the computer waits
_PIECE_SIZE = 1.7  # the side of the square that a hex's pieces may fill, in hex radii


class MapScreen(GameScreen[P]):
    order_bar_height: ClassVar[float] = order_bar.LOW

    def build(self) -> None:
        app = self.app
        self.map = MapPane(self.shown.scenario.board, app.in_hurry)
        self.map.cursor.stops = lambda: (hex for hex, _ in self.dots())
        self.toolbar = MapToolbar(app, self.session, self.map)
        self.plan_display = PlanDisplay(self.map)
        self._followed: Animation | None = None
        self._has_minimap = False  # as the panel was last drawn
        self._pieces: tuple[object, list[FRect]] = (None, [])  # where they show, and what that is of
        self._patience = _FIRST_PAINTING_SECONDS if app.in_hurry else 0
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

    def order_bar(self) -> OrderBar:
        return OrderBar(self.prompt_now() if self.wants_prompt else "")

    def dots(self) -> list[tuple[Hex, str]]:
        """Each occupied hex, and the side there."""
        return minimap_dots.dots(self.shown)

    def update(self, seconds: float) -> bool:
        """The computer does not begin before the map is sharp: it would slow the painter, and play unseen."""
        self._patience = 0 if self.map.is_sharp else self._patience - seconds
        self.session.holds_computer = self._patience > 0
        is_moving = super().update(seconds)
        self._busy_frames += is_moving
        animation = self.session.playback.animation
        is_new = animation is not self._followed
        if is_new and animation and animation.focus and not self.app.pointer.is_dragging:
            if self.session.is_computer_playing or self.session.is_replay:
                self.map.camera.bring_into_view([self.map.point(animation.focus)])
            else:  # the map should not slide from under a person's next click
                self.map.ensure_visible([animation.focus], 1)
        self._followed = animation
        is_moving |= self.toolbar.update(seconds)
        return self.map.update(seconds, self.app.settings.animation) or is_moving

    def panel_cache_key(self, canvas: Canvas) -> object:
        """The bar and panel can be reused while only the camera, the painter or the pointer is at work."""
        if canvas.hot and canvas.hot.cursor is not self.map.cursor:
            return None
        if self.app.pointer.is_dragging and not self.map.is_dragged:
            return None
        awaits_minimap = self.map.awaits_minimap
        canvas.awaits_workers |= awaits_minimap
        changes = self.app.input_count, self._busy_frames, self.session.view, awaits_minimap
        return changes, self.advice, canvas.rect, canvas.scale

    def release(self) -> None:
        self.map.release()

    def layer_key(self) -> object:
        """Changes when what lies on the land may: with the position, a click, a key, a tool or a plan."""
        session, animation = self.session, self.session.playback.animation
        return (
            (self.app.input_count, self.shown.copy().state, animation and animation.hides),
            (session.view, session.viewer, self.advice, self.plan_display.is_open and self.plan),
            (self.toolbar.overlay, self.last_turn.cache_key),
        )

    def pointed_key(self) -> object:
        if not self.wants_prompt or self.toast.text:
            return None
        return self.pointed_on_map() if self.map.is_pointed_at else ()

    def pointed_on_map(self) -> object:
        """What `pointed_key` is while the pointer is on the map."""
        return None

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        # No time passes under a dialog, but the pieces behind it should be finished.
        self.app.needs_redraw |= bool(self.app.dialogs) and self.map.has_work
        if self._has_minimap:
            self.map.outline_view_on_minimap(canvas)

    def draw_field(self, canvas: Canvas, rect: FRect) -> None:
        if self.session.is_replay:  # whose screen has no order bar, but needs the tools
            strip = rect.move_to(h=order_bar.LOW, bottom=rect.bottom)
            rect = rect.move_to(h=rect.h - strip.h)
            draw_order_bar(canvas, self._draw_tools(canvas, strip), OrderBar(self.tool_prompt))
        self.map.fit(canvas, rect)
        canvas.find_pieces = partial(self._piece_rects, canvas, rect)
        with canvas.clipped(rect):
            self.draw_map(canvas)
            if self.map.view:
                self.last_turn.draw_over(self.map.view)
                self.toolbar.draw_over(self.map.view, is_allowed=self._has_tools)
        if not self.app.focus.hit_area:
            self.map.cursor.cancel_lasso()
        if lasso := self.map.lasso or self.map.cursor.lasso:
            canvas.box(lasso, (*theme.GOLD, 40), theme.GOLD, 0)

    @property
    def _has_tools(self) -> bool:
        """Where a lesson leads the player click by click, a tool must not take those clicks."""
        return self.wants_prompt and self.toolbar.has_tools

    def _piece_rects(self, canvas: Canvas, field: FRect) -> list[FRect]:
        camera, dots = self.map.camera, self.dots()
        if self._pieces[0] != (key := (dots, camera.origin, camera.radius, field, canvas.scale)):
            square = FRect((0, 0), Vector2(_PIECE_SIZE * camera.radius / canvas.scale))
            offset = camera.to_screen(Vector2())
            middles = ((self.map.point(hex) * camera.radius + offset) / canvas.scale for hex, _ in dots)
            self._pieces = key, [shown for at in middles if (shown := square.move_to(center=at).clip(field))]
        return self._pieces[1]

    def draw_orders(self, canvas: Canvas, rect: FRect) -> None:
        """A refusal takes the prompt's place, as does a message that cannot be the heading."""
        bar, words = self.order_bar(), self.toast.text
        is_refusal = isinstance(words, Reason)
        if words and not (is_refusal or bar.heading) and rect.h >= order_bar.TALL and bar.words:
            bar = bar._replace(heading=words)
        elif words and (self.app.pointer.has_just_clicked or not bar.is_preview):
            bar = bar._replace(words=words, colour=theme.BRIGHT_RED if is_refusal else theme.BRIGHT_GOLD)
        draw_order_bar(canvas, self._draw_tools(canvas, rect), bar)

    def _draw_tools(self, canvas: Canvas, bar: FRect) -> FRect:
        """Draw the bar's ground, and the tools at its left. Returns the room beside them."""
        canvas.fill(bar, theme.BACK)
        canvas.fill(bar.move_to(h=1), theme.DULL_GOLD)
        left = self.toolbar.draw_buttons(canvas, bar, self.next_piece) if self._has_tools else bar.x
        return FRect(left, bar.y, bar.right - left, bar.h)

    def draw_overview(self, canvas: Canvas, rect: FRect) -> FRect:
        self._has_minimap = self.wants_minimap
        if not self._has_minimap:
            return rect
        minimap = rect.move_to(h=min(rect.h * 0.22, 180))
        colours = {side.id: rgb(side.colour) for side in self.shown.scenario.sides}
        self.map.draw_minimap(canvas, minimap, [(hex, colours[id]) for hex, id in self.dots()])
        return FRect(rect.x, minimap.bottom + 10, rect.w, rect.h - minimap.h - 10)

    def show_advice(self, advice: Advice) -> None:
        """The marks of the enemy's last turn make way for those of a plan."""
        super().show_advice(advice)
        if advice.intention and self.plan_display.is_open:
            self.last_turn.close()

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
