"""One side's camera on the great map: where it opens, when it turns, and the view of the whole."""

from collections.abc import Iterable, Sequence

from pygame import FRect, Vector2

from game.ui.map.camera import ZOOMS, Camera

# The radius of a hex when the map opens, for each side, and the room that the camera keeps round a piece.
_NEAR, _FAR = 28, 20
_ZOOMS = (7, 8, 10, 12, *ZOOMS)  # the least are for the whole map
_MARGIN = Vector2(13, 5)


class Framing:
    def __init__(self, bounds: FRect) -> None:
        self.camera = Camera(bounds, _ZOOMS)
        self._aimed_at: object = None  # what the camera last turned to
        self._close_zoom: float = _NEAR  # to which it comes back from the whole map

    @property
    def shows_whole_map(self) -> bool:
        return self.camera.seen.contains(self.camera.bounds)

    def follow(self, points: Sequence[Vector2], is_company: bool, deciding_turn: int | None) -> bool:
        """Open on one's own side, and turn to it for each new decision. Returns whether it turned."""
        camera = self.camera
        if self._aimed_at is None:
            self._aimed_at, radius = "the start", _NEAR if is_company else _FAR
            camera.frame(points or [camera.centre], radius, radius)
        elif points and deciding_turn is not None and self._aimed_at != (deciding_turn, points):
            self._aimed_at = deciding_turn, points
            room = Vector2(*map(min, _MARGIN, (camera.seen.w / 2.8, camera.seen.h / 6)))
            camera.bring_into_view([points[0] - room, points[0] + room])
            return True
        return False

    def show_route(self, route: Iterable[Vector2]) -> None:
        """Once, when the game is over."""
        if self._aimed_at != "the end":
            self._aimed_at = "the end"
            self.camera.frame(route, 0, _NEAR)

    def toggle_whole_map(self, own: Iterable[Vector2]) -> None:
        camera = self.camera
        if self.shows_whole_map:
            camera.frame(own, self._close_zoom, self._close_zoom)
        else:
            self._close_zoom = camera.radius / camera.scale
            camera.frame([Vector2(camera.bounds.topleft), Vector2(camera.bounds.bottomright)], 0, _NEAR)
