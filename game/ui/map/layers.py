"""Records what is drawn on the land as a list of pictures, and records a layer again only when it changes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from functools import cache
from itertools import chain, product
from math import inf
from time import perf_counter
from typing import NamedTuple, cast

from pygame import Rect, Surface, Vector2, transform
from pygame.typing import Point

from game.ui.map.map_view import MapView
from game.ui.map.paint.painting import Picture

# How far the camera may pan, in pixels, before the pictures are recorded again.
_MARGIN = 320
# A new zoom needs new sprites. They are made for so many seconds a frame, in at most so many frames.
_SECONDS_A_FRAME, _MOST_FRAMES = 0.0035, 12
# While the camera rests, those of the next zooms are made ahead, for so long a frame.
_SPARE_SECONDS = 0.0025
_LARGEST_STRETCHED = 200 * 200  # pixels

# Draws beneath all the layers, given the areas that their pieces cover.
Backdrop = Callable[[MapView, list[Rect]], object]


class Layer(NamedTuple):
    """Drawing that is repeated only when `key` or the zoom changes, or the view moves far.

    It must draw through the view, whose surface is a `Recording` and can only be blitted on.
    """

    key: object
    draw: Callable[[MapView], object]
    may_wait: bool = True  # whether its old pictures, stretched, may stand in for a few frames after a zoom


class _OutOfTime(Exception):
    pass


class Recording:
    """Stands in for a surface, and lists what a layer blits. Areas are in pixels of the whole map."""

    def __init__(self, layer: Layer, view: MapView, area: Rect, deadline: float = inf) -> None:
        self._deadline, self._area = deadline, area
        self.pictures: list[Picture] = []
        self.covered: list[Rect] = []
        recorder = copy(view)
        recorder.canvas, recorder.offset, recorder.near = view.canvas.on(cast(Surface, self)), Vector2(), area
        recorder.covered = self.covered
        layer.draw(recorder)

    def get_clip(self) -> Rect:
        return self._area

    def blit(self, picture: Surface, place: Point, special_flags: int = 0) -> None:
        if perf_counter() > self._deadline:
            raise _OutOfTime
        self.pictures.append(Picture(picture, Rect((place[0], place[1]), picture.size), special_flags))


class _KeptLayer:
    """The latest recording of one layer."""

    def __init__(self) -> None:
        self.pictures: list[Picture] = []
        self.covered: list[Rect] = []
        self.frames_late = 0  # for which the last recording, stretched, has stood in
        self._key: object = None
        self._area, self._radius, self._shown_radius = Rect(), 0, 0
        self._recorded: list[Picture] = []

    def follow(self, layer: Layer, view: MapView, near: Rect, style: object, deadline: float) -> bool:
        """Returns whether the pictures have changed."""
        key, area = (layer.key, view.radius, style), near
        if key == self._key:
            if self._area.contains(near):
                was_late, self.frames_late = self.frames_late > 0, 0
                self.pictures, self._shown_radius = self._recorded, view.radius
                return was_late
            area = near.inflate(2 * _MARGIN, 2 * _MARGIN)  # worth its cost, now that the camera pans
        may_wait = layer.may_wait and self._radius not in (0, view.radius) and self.frames_late < _MOST_FRAMES
        try:
            recording = Recording(layer, view, area, deadline if may_wait else inf)
        except _OutOfTime:
            self.frames_late += 1
            if is_new := self._shown_radius != view.radius:
                self._shown_radius = view.radius
                self.pictures = _stretched(self._recorded, view.radius / self._radius, near)
            return is_new
        self.pictures = self._recorded = recording.pictures
        self._key, self._area, self.covered, self.frames_late = key, area, recording.covered, 0
        self._radius = self._shown_radius = view.radius
        return True


class RecordedLayers:
    def __init__(self, in_hurry: bool) -> None:
        self._in_hurry = in_hurry
        self._kept: defaultdict[int, _KeptLayer] = defaultdict(_KeptLayer)
        self._pictures: list[Picture] = []
        self._count = self._radius = 0
        self._rested_at: object = None  # where the camera was in the last frame
        self._rehearsals: list[tuple[int, int]] = []  # tries that are still to be made: a radius, and a layer

    @property
    def has_spare_work(self) -> bool:
        return bool(self._rehearsals)

    def rehearse(
        self, view: MapView, layers: Sequence[Layer], radii: Sequence[int], backdrop: Backdrop | None
    ) -> None:
        """Draw a little of the layers at other zooms, for nothing but the sprites that they leave cached."""
        slow = [layer for layer in layers if layer.may_wait] + ([_beneath(backdrop, [])] if backdrop else [])
        if self._rested_at != (place := (view.offset, view.radius, len(slow))):
            self._rested_at = place
            self._rehearsals = [*product(radii, range(len(slow)))] * _MOST_FRAMES
        elif self._rehearsals and self.is_finished:
            radius, index = rehearsal = self._rehearsals.pop(0)
            zoomed, near = copy(view), view.near.move(-view.offset)
            zoomed.radius, area = radius, Rect([length * radius / view.radius for length in near])
            area.inflate_ip(max(0, near.w - area.w), max(0, near.h - area.h))
            with suppress(_OutOfTime):
                Recording(slow[index], zoomed, area, perf_counter() + _SPARE_SECONDS)
                self._rehearsals = [other for other in self._rehearsals if other != rehearsal]

    @property
    def is_finished(self) -> bool:
        return not any(self._kept[index].frames_late for index in range(self._count))

    def pictures(
        self, view: MapView, layers: Sequence[Layer], style: object, backdrop: Backdrop | None = None
    ) -> list[Picture]:
        """The same list object as before, unless something has changed. A new `style` changes everything."""
        near = view.near.move(-view.offset)
        deadline = perf_counter() + _SECONDS_A_FRAME if self._in_hurry else inf
        if self._rehearsals and view.radius != self._radius:
            deadline = 0  # nothing is ready for this zoom, and the land's stand-ins fill its first frame
        self._radius = view.radius
        kept = [self._kept[index] for index in range(len(layers))]
        changes = [
            old.follow(layer, view, near, style, deadline) for old, layer in zip(kept, layers, strict=True)
        ]
        if backdrop:
            covered = [layer.covered for layer in kept]
            kept.insert(0, self._kept[len(layers)])
            changes.append(kept[0].follow(_beneath(backdrop, covered), view, near, style, deadline))
        if any(changes) or self._count != len(kept):
            self._pictures, self._count = [picture for layer in kept for picture in layer.pictures], len(kept)
        return self._pictures


def _beneath(backdrop: Backdrop, covered: list[list[Rect]]) -> Layer:
    return Layer(covered, lambda view: backdrop(view, [*chain(*covered)]))


def _stretched(pictures: list[Picture], zoom: float, near: Rect) -> list[Picture]:
    """Those in view. The largest, such as long arrows, are not worth stretching for a few frames."""
    stretch = cache(lambda picture: transform.scale_by(picture, zoom))
    placed = ((picture, Rect([length * zoom for length in area]), blend) for picture, area, blend in pictures)
    return [
        Picture(stretch(picture), area, blend)
        for picture, area, blend in placed
        if area.colliderect(near) and area.w * area.h <= _LARGEST_STRETCHED
    ]
