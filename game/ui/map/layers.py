"""Records what is drawn on the land as a list of pictures, and records a layer again only when it changes."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache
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
_SECONDS_A_FRAME, _MOST_FRAMES = 0.004, 12
_LARGEST_STRETCHED = 200 * 200  # pixels

# Given an area and the parts of it that pieces cover, the pictures to lay beneath them.
Backdrop = Callable[[Rect, list[Rect]], Iterable[tuple[Surface, Rect]]]


class Layer(NamedTuple):
    """Drawing that is repeated only when `key` or the zoom changes, or the view moves far.

    It must draw through the view, whose surface is a `Recording` and has only `blit`.
    """

    key: object
    draw: Callable[[MapView], object]


class _OutOfTime(Exception):
    pass


class Recording:
    """Stands in for a surface, and lists what a layer blits. Areas are in pixels of the whole map."""

    def __init__(self, layer: Layer, view: MapView, area: Rect, deadline: float = inf) -> None:
        self.key, self._deadline = layer.key, deadline
        self.pictures: list[Picture] = []
        self.covered: list[Rect] = []
        recorder = copy(view)
        recorder.canvas, recorder.offset, recorder.near = copy(view.canvas), Vector2(), area
        recorder.surface = recorder.canvas.surface = cast(Surface, self)
        recorder.covered = self.covered
        layer.draw(recorder)

    def blit(self, picture: Surface, place: Point, special_flags: int = 0) -> None:
        if perf_counter() > self._deadline:
            raise _OutOfTime
        self.pictures.append(Picture(picture, Rect((place[0], place[1]), picture.size), special_flags))


class RecordedLayers:
    def __init__(self, in_hurry: bool) -> None:
        self._in_hurry = in_hurry
        self._recordings: list[Recording] = []
        self._area, self._radius, self._style = Rect(), 0, cast(object, None)  # of the recordings
        self._pictures: list[Picture] = []
        self._stand_in: tuple[int, list[Picture]] = (0, [])  # the old pictures, stretched to a new radius
        self._frames = 0  # for which they have stood in

    @property
    def is_finished(self) -> bool:
        return not self._frames

    def pictures(
        self, view: MapView, layers: Sequence[Layer], style: object, backdrop: Backdrop
    ) -> list[Picture]:
        """The same list object as before, unless something has changed. A new `style` changes everything."""
        near, area, kept = view.near.move(-view.offset), self._area, self._recordings
        if (view.radius, style) != (self._radius, self._style) or len(layers) != len(kept):
            area, kept = near, []
        elif not area.contains(near):
            # A margin is worth its cost only once the camera is seen to pan.
            area, kept = near.inflate(2 * _MARGIN, 2 * _MARGIN), []
        elif all(layer.key == recording.key for layer, recording in zip(layers, kept, strict=True)):
            self._frames = 0
            return self._pictures
        may_wait = self._in_hurry and self._radius not in (0, view.radius) and self._frames < _MOST_FRAMES
        deadline = perf_counter() + _SECONDS_A_FRAME if may_wait else inf
        try:
            recordings = [
                kept[index]
                if kept and kept[index].key == layer.key
                else Recording(layer, view, area, deadline)
                for index, layer in enumerate(layers)
            ]
            pictures = []
            for picture, rect in backdrop(area, [rect for done in recordings for rect in done.covered]):
                if perf_counter() > deadline:
                    raise _OutOfTime
                pictures.append(Picture(picture, rect))
        except _OutOfTime:
            self._frames += 1
            if self._stand_in[0] != view.radius:
                self._stand_in = view.radius, _stretched(self._pictures, view.radius / self._radius, near)
            return self._stand_in[1]
        self._recordings, self._area, self._radius, self._style = recordings, area, view.radius, style
        self._pictures = pictures + [picture for done in recordings for picture in done.pictures]
        self._stand_in, self._frames = (0, []), 0
        return self._pictures


def _stretched(pictures: list[Picture], zoom: float, near: Rect) -> list[Picture]:
    """Those in view. The largest, such as long arrows, are not worth stretching for a few frames."""
    stretch = cache(lambda picture: transform.scale_by(picture, zoom))
    placed = ((picture, Rect([length * zoom for length in area]), blend) for picture, area, blend in pictures)
    return [
        Picture(stretch(picture), area, blend)
        for picture, area, blend in placed
        if area.colliderect(near) and area.w * area.h <= _LARGEST_STRETCHED
    ]
