"""The camera: which part of the map is on screen, and at what zoom."""

from collections.abc import Iterable

from pygame import FRect, Rect, Vector2

# Pixels to a hex's radius. The steps are fixed so that painted chunks can be cached.
ZOOMS = (14, 17, 20, 24, 28, 33, 39, 46, 54, 64, 76, 90, 108)
# How far beyond the map's edge the view may go, in hex radii: further below, to clear the prompt.
_MARGIN, _MARGIN_BELOW = 1.1, 2.5
# The share of the way to its goal that a gliding camera has still to go after a second.
_GLIDE = 0.0004


class Camera:
    def __init__(self, bounds: FRect, zooms: tuple[int, ...] = ZOOMS) -> None:
        self.bounds, self._zooms = bounds, zooms
        self.viewport = Rect(0, 0, 1, 1)
        self.radius = ZOOMS[4]
        self.scale = 1.0  # of the interface
        self._zoom = float(self.radius)  # the radius in interface units, which survives a resize
        self.centre = Vector2(bounds.center)
        self._goal: Vector2 | None = None

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel of the whole map's picture that lies at the viewport's top left."""
        corner = self.centre * self.radius - Vector2(self.viewport.size) / 2
        return round(corner.x), round(corner.y)

    @property
    def seen(self) -> FRect:
        return FRect((0, 0), Vector2(self.viewport.size) / self.radius).move_to(center=self.centre)

    @property
    def is_gliding(self) -> bool:
        return self._goal is not None

    @property
    def next_radii(self) -> list[int]:
        """Those one step out and one step in."""
        index = self._zooms.index(self.radius)
        return [*self._zooms[max(0, index - 1) : index], *self._zooms[index + 1 : index + 2]]

    def to_screen(self, point: Vector2) -> Vector2:
        return point * self.radius - self.origin + self.viewport.topleft

    def to_map(self, pixel: Vector2) -> Vector2:
        return (pixel - self.viewport.topleft + self.origin) / self.radius

    def fit(self, viewport: Rect, scale: float) -> None:
        """Follow the window: a larger one shows the map larger."""
        if (viewport, scale) != (self.viewport, self.scale):
            self.viewport, self.scale = viewport, scale
            self.radius = self._nearest_zoom(self._zoom)
            self.look_at(self.centre)

    def look_at(self, point: Vector2) -> None:
        self.centre, self._goal = self._within_bounds(point), None

    def pan(self, pixels: Vector2) -> None:
        self.look_at(self.centre + pixels / self.radius)

    def zoom(self, steps: int, pixel: Vector2) -> None:
        """Zoom in or out, keeping what is under a pixel where it is."""
        under = self.to_map(pixel)
        self.radius = self._zooms[min(max(self._zooms.index(self.radius) + steps, 0), len(self._zooms) - 1)]
        self._zoom = self.radius / self.scale
        self.look_at(self.centre + under - self.to_map(pixel))

    def frame(self, points: Iterable[Vector2], least: float, most: float) -> None:
        """Show all the points, if a radius between `least` and `most` interface units allows."""
        box = _box_around(points).inflate(4, 6)
        fit = min(self.viewport.w / box.w, self.viewport.h / box.h)
        fitting = max((zoom for zoom in self._zooms if zoom <= fit), default=0)
        self.radius = min(max(fitting, self._nearest_zoom(least)), self._nearest_zoom(most))
        self._zoom = self.radius / self.scale
        self.look_at(Vector2(box.center))

    def bring_into_view(self, points: Iterable[Vector2]) -> None:
        """Glide no further than it takes to show the points; to their middle if they cannot all show."""
        box, safe = _box_around(points), self.seen.inflate(-4, -6)
        if not safe.contains(box):
            self.glide_to(self.centre + box.center - box.inflate(9, 5).clamp(safe).center)

    def glide_to(self, point: Vector2) -> None:
        self._goal = self._within_bounds(point)

    def finish_glide(self) -> None:
        if self._goal is not None:
            self.look_at(self._goal)

    def update(self, seconds: float) -> bool:
        if self._goal is None:
            return False
        self.centre = self._goal.lerp(self.centre, _GLIDE**seconds)
        if self.centre.distance_to(self._goal) * self.radius < 1:
            self.look_at(self._goal)
        return True

    def _nearest_zoom(self, zoom: float) -> int:
        """The step nearest to a radius in interface units."""
        return min(self._zooms, key=lambda step: abs(step - zoom * self.scale))

    def _within_bounds(self, point: Vector2) -> Vector2:
        room = self.bounds.inflate(2 * _MARGIN, 2 * _MARGIN)
        room.h += _MARGIN_BELOW - _MARGIN
        return Vector2(self.seen.move_to(center=point).clamp(room).center)


def _box_around(points: Iterable[Vector2]) -> FRect:
    first, *rest = (FRect(point, (0.01, 0.01)) for point in points)
    return first.unionall(rest)
