"""The map widget: the painted board and its minimap, with panning, zooming and a lasso."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import inf

import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.rules.board import Board
from game.rules.hexes import Hex
from game.ui.map import geometry
from game.ui.map.camera import Camera
from game.ui.map.fading_names import draw_place_names
from game.ui.map.hex_cursor import HexCursor
from game.ui.map.layers import Layer, RecordedLayers
from game.ui.map.map_view import MapView
from game.ui.map.paint.board_painter import painter_of
from game.ui.map.paint.painting import Painting
from game.ui.map.thumbnail import Thumbnail
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, Drag, HitArea
from game.ui.widgets.keys import is_control, is_held
from game.ui.widgets.theme import Colour

_PAN_SPEED = 900  # interface units a second
_SPARE_FRAME_IN = 4  # while the pointer moves, one frame in so many prepares for a zoom
_FRAMES_OF_REST = 8  # a shorter pause is part of a pan
_FRAMES_BETWEEN_NOTCHES = 60  # for so long after a zoom, another is likely
_PAN_KEYS = {pygame.KSCAN_A: (-1, 0), pygame.KSCAN_D: (1, 0), pygame.KSCAN_W: (0, -1), pygame.KSCAN_S: (0, 1)}


class MapPane:
    def __init__(self, board: Board, in_hurry: bool) -> None:
        self.board = board
        self.camera = Camera(painter_of(board).land.bounds)
        self.cursor = HexCursor(lambda: self.camera, board.layout)
        self.is_sharp = False  # whether the land and the pieces are
        self.is_pointed_at = False
        self.lasso: FRect | None = None
        self._in_hurry = in_hurry
        self._painting = Painting(board)
        self._layers = RecordedLayers(in_hurry)
        self._minimap: tuple[tuple[int, int], Thumbnail] | None = None  # and the room that it was made for
        self._minimap_rect, self._unmarked_minimap = FRect(), (Surface((0, 0)), Rect())
        self._notches, self.is_dragged = 0.0, False
        self._still_frames, self._frames_since_zoom = _FRAMES_OF_REST, _FRAMES_BETWEEN_NOTCHES
        self._drawn_over: list[Rect] = []  # what the last frame drew after the land
        self.view: MapView | None = None  # as last drawn

    @property
    def is_finished(self) -> bool:
        """Whether all that shows is painted."""
        return self.is_sharp and not self.awaits_minimap

    @property
    def awaits_minimap(self) -> bool:
        return bool(self._minimap and not self._minimap[1].picture(self._in_hurry))

    @property
    def has_work(self) -> bool:
        """Whether it wants more frames, to prepare for a zoom or to make sprites in."""
        has_spare_work = self._still_frames < _FRAMES_OF_REST or (
            self.is_sharp and self._layers.has_spare_work
        )
        return has_spare_work or not self._layers.is_finished

    def point(self, hex: Hex) -> Vector2:
        return geometry.centre(self.board.layout, hex)

    def hex_at(self, pixel: Vector2) -> Hex:
        return geometry.hex_at(self.board.layout, self.camera.to_map(pixel))

    def heading(self, hex: Hex, ground: str) -> str:
        """A title for a hex: its place's name, its terrain, and its column and row."""
        places = (place.name for place in self.board.places if place.hex == hex)
        return " · ".join([*places, ground.capitalize(), self.board.name(hex)])

    def repaint(self, board: Board) -> None:
        """Follow a change to the land, such as a breach."""
        if board is not self.board and board != self.board:
            self._painting = Painting(board, replacing=self._painting)
        self.board = board

    def release(self) -> None:
        self._painting, self._layers = Painting(self.board), RecordedLayers(self._in_hurry)

    def update(self, seconds: float, glides: bool = True) -> bool:
        steps = (Vector2(step) for scancode, step in _PAN_KEYS.items() if is_held(scancode))
        direction = sum(steps, Vector2())
        if is_panning := bool(direction) and not is_control(pygame.key.get_mods()):
            self._pan(direction * _PAN_SPEED * seconds)
        return self.camera.update(seconds if glides else inf) or is_panning or self.has_work

    def fit(self, canvas: Canvas, rect: FRect) -> None:
        self.camera.fit(canvas.pixels(rect), canvas.scale)

    def open_on(self, hexes: Iterable[Hex], least: float, most: float) -> None:
        """Aim the camera for the first frame."""
        if self.view is None:
            self.camera.frame(map(self.point, [*hexes] or self.board.terrain), least, most)

    def ensure_visible(self, hexes: Iterable[Hex], share: float) -> None:
        """Bring some hexes into view, unless that share of them shows already."""
        points = [*map(self.point, hexes)]
        if sum(map(self.camera.seen.inflate(-2, -2).collidepoint, points)) < share * len(points):
            self.camera.bring_into_view(points)
            if self.view is None:
                self.camera.finish_glide()

    def draw(
        self,
        canvas: Canvas,
        light: str,
        click: Call,
        cancel: Call,
        on_lasso: Callable[[FRect], object],
        layers: Callable[[], Sequence[Layer]] = tuple,
        *,
        fades_names: bool = False,
    ) -> MapView:
        """Draw the land and the layers on it, which are asked for once it is known what is pointed at.

        A drag pans, or with Shift or the right button draws a lasso.
        """
        camera = self.camera
        view = MapView(canvas, camera, self.board.layout)
        last = self.view or view
        is_zoomed = view.radius != last.radius
        self._still_frames = self._still_frames + 1 if is_zoomed or view.offset == last.offset else 0
        self._frames_since_zoom = 0 if is_zoomed else self._frames_since_zoom + 1
        # In a long pan, what is painted for another zoom would be passed by before it was wanted.
        may_zoom = self._still_frames >= _FRAMES_OF_REST or self._frames_since_zoom < _FRAMES_BETWEEN_NOTCHES
        self.view = view
        drag, wheel = partial(self._drag, on_lasso), partial(self._wheel, canvas.pointer * canvas.scale)
        self.cursor.on_lasso = on_lasso
        hit_area = HitArea(
            view.rect, "Map", "", click, cancel, drag, wheel, pan=self._pan, cursor=self.cursor, id="ground"
        )
        self.is_pointed_at = canvas.hit_area(hit_area)
        middle = Vector2(camera.viewport.center)
        canvas.bind("= + [+]", partial(camera.zoom, 1, middle))
        canvas.bind("- [-]", partial(camera.zoom, -1, middle))
        # Among recorded pieces the place names are pictures too, so that they can fade.
        self._painting.has_names = not fades_names
        land, style = self._painting.land, (light, canvas.scale, theme.palette)
        names = partial(draw_place_names, land, light) if fades_names else None
        on_land = layers()
        was_shown = canvas.is_intact and canvas.drawn_before is self._drawn_over
        overlays = (*self._drawn_over, *canvas.drawn) if was_shown else (camera.viewport,)
        left, top = camera.viewport.topleft
        is_land_sharp = self._painting.draw(
            canvas.surface.subsurface(camera.viewport),
            camera.origin,
            camera.radius,
            light=light,
            hurry=self._in_hurry,
            pictures=self._layers.pictures(view, on_land, style, names),
            spoiled=[area.move(-left, -top) for area in overlays],
            next_radii=camera.next_radii if may_zoom else (),
        )
        self._drawn_over = canvas.drawn = []  # which the rest of the frame fills
        has_time = canvas.pointer == last.canvas.pointer or self._still_frames % _SPARE_FRAME_IN == 0
        if self._in_hurry and is_land_sharp and has_time:
            self._layers.rehearse(view, on_land, camera.next_radii, names)
        canvas.awaits_workers |= not is_land_sharp or self.awaits_minimap
        self.is_sharp = is_land_sharp and self._layers.is_finished
        return view

    def draw_minimap(self, canvas: Canvas, rect: FRect, dots: Iterable[tuple[Hex, Colour]]) -> None:
        """The whole map, with a coloured dot for each piece."""
        bounds, room = self.camera.bounds, canvas.pixels(rect).size
        if self._minimap is None or self._minimap[0] != room:
            self._minimap = room, Thumbnail(self.board, room)
        picture = self._minimap[1].picture(self._in_hurry)
        canvas.awaits_workers |= picture is None
        shown = self._minimap_rect = canvas.blit(picture or self._minimap[1].sketch(), rect.center)
        shrink = shown.w / bounds.w

        def go(to: Vector2) -> None:
            self.camera.look_at((to - shown.topleft) / shrink + bounds.topleft)

        for hex, fill in dots:
            dot = FRect(0, 0, 6, 6).move_to(center=self._on_minimap(self.point(hex)))
            canvas.box(dot, fill, theme.TEXT, 1)
        pygame.draw.rect(canvas.surface, theme.DULL_GOLD, canvas.pixels(shown).inflate(2, 2), 1)
        area = canvas.pixels(shown).clip(canvas.surface.get_rect())
        self._unmarked_minimap = canvas.surface_for(area).subsurface(area).copy(), area
        canvas.hit_area(
            HitArea(
                shown, "Minimap", click=lambda: go(canvas.pointer), drag=lambda drag: go(drag.at), id="ground"
            )
        )

    def outline_view_on_minimap(self, canvas: Canvas) -> None:
        """Mark on the minimap what the camera sees, in place of the last such mark."""
        picture, area = self._unmarked_minimap
        canvas.paste(picture, area.topleft)
        seen = self.camera.seen
        corner = self._on_minimap(Vector2(seen.topleft))
        frame = FRect(corner, self._on_minimap(Vector2(seen.bottomright)) - corner).clip(self._minimap_rect)
        pygame.draw.rect(canvas.surface_for(area), theme.TEXT, canvas.pixels(frame), 1)

    def _on_minimap(self, point: Vector2) -> Vector2:
        shown, bounds = self._minimap_rect, self.camera.bounds
        return (point - bounds.topleft) * (shown.w / bounds.w) + shown.topleft

    def _pan(self, units: Vector2) -> None:
        self.camera.pan(units * self.camera.scale)

    def _drag(self, on_lasso: Callable[[FRect], object], drag: Drag) -> None:
        self.is_dragged = not drag.is_over
        if self.lasso is None and drag.button != pygame.BUTTON_RIGHT and not is_shift_down():
            self._pan(-drag.step)
            return
        self.lasso = FRect(drag.start, drag.at - drag.start)
        self.lasso.normalize()
        if drag.is_over:
            lasso, self.lasso = self.lasso, None
            on_lasso(lasso)

    def _wheel(self, pixel: Vector2, notches: float) -> None:
        """A trackpad turns the wheel by small parts of a notch, which add up."""
        self._notches += notches
        steps = int(self._notches)
        self._notches -= steps
        self.camera.zoom(steps, pixel)


def is_shift_down() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
