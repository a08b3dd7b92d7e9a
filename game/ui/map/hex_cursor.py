"""The keyboard cursor on a map: it steps from hex to hex, hops between pieces and draws a lasso."""

from collections.abc import Callable, Iterable
from functools import partial

from pygame import FRect, Vector2

from game.rules.hexes import Hex, Layout, neighbours
from game.ui.map import geometry
from game.ui.map.camera import Camera
from game.ui.widgets.canvas import Call
from game.ui.widgets.keyboard_focus import ARROW_DIRECTIONS

_NUDGE = 0.25  # of a hex's radius


class HexCursor:
    def __init__(self, camera: Callable[[], Camera], layout: Layout) -> None:
        """`camera` is a getter, since two people may have one each."""
        self._get_camera, self._layout = camera, layout
        self._point: Vector2 | None = None
        self._corner: Vector2 | None = None  # where the lasso began
        self.on_lasso: Callable[[FRect], object] = lambda box: None
        self.stops: Callable[[], Iterable[Hex]] = tuple  # what it hops between

    @property
    def hex(self) -> Hex:
        return geometry.hex_at(self._layout, self._here)

    @property
    def area(self) -> FRect:
        return self._in_units(FRect(0, 0, 1.9, 1.9).move_to(center=self._here))

    @property
    def lasso(self) -> FRect | None:
        if self._corner is None:
            return None
        box = FRect(self._corner, self._here - self._corner)
        box.normalize()
        return self._in_units(box.inflate(1.9, 1.9))

    @property
    def keys(self) -> dict[str, Call]:
        keys: dict[str, Call] = {",": partial(self._hop, -1), ".": partial(self._hop, 1)}
        for key, direction in ARROW_DIRECTIONS.items():
            keys[key] = partial(self._step, direction)
            keys[f"shift+{key}"] = partial(self._extend_lasso, direction)
            keys[f"ctrl+{key}"] = partial(self._nudge, direction)
        return keys

    def go(self, hex: Hex) -> None:
        self._point, self._corner = geometry.centre(self._layout, hex), None

    def cancel_lasso(self) -> None:
        self._corner = None

    @property
    def _camera(self) -> Camera:
        return self._get_camera()

    @property
    def _here(self) -> Vector2:
        """A cursor that the camera has left behind starts again in the middle."""
        camera = self._camera
        if self._point is None or not (camera.is_gliding or camera.seen.collidepoint(self._point)):
            self.go(geometry.hex_at(self._layout, camera.centre))
        return self._point or Vector2()

    def _step(self, direction: Vector2) -> None:
        """Where two hexes lie equally far ahead, it takes the left and the right one by turns."""
        hex = self.hex
        line = hex.r if self._layout.axis == "y" else hex.q
        lean = direction + Vector2(abs(direction.y), abs(direction.x)) * (0.1 if line % 2 else -0.1)
        ahead = max(neighbours(hex), key=lambda other: lean.dot(geometry.centre(self._layout, other)))
        if self._camera.bounds.collidepoint(geometry.centre(self._layout, ahead)):
            self._go_and_follow(ahead)

    def _extend_lasso(self, direction: Vector2) -> None:
        corner = self._here if self._corner is None else self._corner
        self._step(direction)
        self._corner = corner
        if lasso := self.lasso:
            self.on_lasso(lasso)

    def _nudge(self, direction: Vector2) -> None:
        """Less than a hex, for a figure in a pile or a counter in a tunnel."""
        self._point = self._here + direction * _NUDGE

    def _hop(self, by: int) -> None:
        here = self.hex
        hexes = sorted({here, *(hex.surface for hex in self.stops())})
        self._go_and_follow(hexes[(hexes.index(here) + by) % len(hexes)])

    def _go_and_follow(self, hex: Hex) -> None:
        self.go(hex)
        point = geometry.centre(self._layout, hex)
        self._camera.bring_into_view([point])
        if not self._camera.seen.collidepoint(point):
            self._camera.finish_glide()

    def _in_units(self, box: FRect) -> FRect:
        camera = self._camera
        corner = camera.to_screen(Vector2(box.topleft))
        return FRect(corner / camera.scale, Vector2(box.size) * camera.radius / camera.scale)
