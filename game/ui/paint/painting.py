"""The picture of a board, at any zoom and in any light, cached in chunks."""

from collections import OrderedDict
from time import perf_counter
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.rules.board import Board
from game.ui.paint import chunks, paper
from game.ui.paint.chunks import CHUNK, Job
from game.ui.paint.land import Land
from game.ui.paint.light import LIGHTS
from game.ui.paint.palette import TABLE
from game.ui.paint.scene import Scene
from game.ui.paint.sketch import sketch, stretch

# A chunk takes a quarter of a megabyte.
CHUNKS_KEPT = 240
# Seconds of painting in a frame: for what is in view, and for what may soon be.
URGENT_TIME = 0.007
SPARE_TIME = 0.002
# How far beyond the view to paint ahead, in pixels.
LOOKAHEAD = 2 * CHUNK
# A picture with fewer pixels to a map unit than this could show no detail, and is only sketched.
LEAST_SCALE = 2.5


class Key(NamedTuple):
    """A chunk, by its top left pixel."""

    x: int
    y: int
    radius: int
    light: str

    @property
    def area(self) -> Rect:
        return Rect(self.x, self.y, CHUNK, CHUNK)


class Painting:
    def __init__(self, board: Board) -> None:
        self._land = Land(board)
        self._scene = Scene(self._land)
        self._chunks: OrderedDict[Key, Surface] = OrderedDict()  # least lately used first
        self._job: tuple[Key, Job] | None = None
        self._sketches: dict[str, Surface] = {}
        self._stand_ins: dict[Key, Surface] = {}
        self._last_whole: list[Key] = []  # the latest view that was shown finished

    @property
    def cached_bytes(self) -> int:
        return sum(chunk.get_pitch() * chunk.height for chunk in self._chunks.values())

    def draw(
        self, target: Surface, origin: tuple[int, int], radius: int, *, light: str = "day", hurry: bool = True
    ) -> bool:
        """Fill the target, so that a point of the map lands at `point * radius - origin`.

        In a hurry, paint for a few milliseconds only and show the rest roughly.
        Returns whether all that shows is finished.
        """
        view = Rect(origin, target.size)
        visible = self._keys(view, radius, light)
        self._touch(visible)
        missing = [key for key in visible if key not in self._chunks]
        if not hurry:
            for key in missing:
                self._chunks[key] = chunks.finish(self._start(key))
        elif missing:
            self._work(missing, view, URGENT_TIME)
        else:
            around = self._keys(view.inflate(2 * LOOKAHEAD, 2 * LOOKAHEAD), radius, light)
            if len(around) <= CHUNKS_KEPT:
                self._touch(around)
                self._work([key for key in around if key not in self._chunks], view, SPARE_TIME)

        self._stand_ins = {
            key: self._stand_ins.get(key) or self._stand_in(key) for key in missing if key not in self._chunks
        }
        if not paper.sheet(self._land.bounds, radius).contains(view):
            target.fill(TABLE)
        for key in visible:
            target.blit(self._stand_ins.get(key) or self._chunks[key], (key.x - view.x, key.y - view.y))

        # A view too large for the cache keeps what it needs, or it would never be finished.
        self._touch(visible)
        while len(self._chunks) > max(CHUNKS_KEPT, len(visible)):
            self._chunks.popitem(last=False)
        if not self._stand_ins:
            self._last_whole = visible
        return not self._stand_ins

    def picture(self, size: tuple[int, int], light: str = "day") -> Surface:
        """The whole map, as large as fits in `size`."""
        bounds = self._land.bounds
        fit = min(size[0] / bounds.w, size[1] / bounds.h)
        fitted = max(1, round(bounds.w * fit)), max(1, round(bounds.h * fit))
        if fit < LEAST_SCALE:
            return pygame.transform.smoothscale(sketch(self._land, LIGHTS[light]), fitted)
        area = Rect(paper.in_pixels(bounds, fit).topleft, fitted)
        picture = Surface(fitted, depth=32)
        for x, y in chunks.covering(area):
            job = chunks.paint(self._scene, Rect(x, y, CHUNK, CHUNK), fit, LIGHTS[light])
            picture.blit(chunks.finish(job), (x - area.x, y - area.y))
        return picture

    def _keys(self, view: Rect, radius: int, light: str) -> list[Key]:
        shown = view.clip(paper.sheet(self._land.bounds, radius))
        return [Key(x, y, radius, light) for x, y in chunks.covering(shown)]

    def _touch(self, keys: list[Key]) -> None:
        for key in keys:
            if key in self._chunks:
                self._chunks.move_to_end(key)

    def _start(self, key: Key) -> Job:
        return chunks.paint(self._scene, key.area, key.radius, LIGHTS[key.light])

    def _work(self, wanted: list[Key], view: Rect, seconds: float) -> None:
        """Paint for a while: first the chunk in hand, then those nearest the middle of the view."""
        deadline = perf_counter() + seconds
        middle = Vector2(view.center)
        while wanted and perf_counter() < deadline:
            if self._job is None or self._job[0] not in wanted:
                nearest = min(wanted, key=lambda key: middle.distance_squared_to(key.area.center))
                self._job = nearest, self._start(nearest)
            key, job = self._job
            try:
                next(job)
            except StopIteration as done:
                self._chunks[key] = done.value
                self._job = None
                wanted = [other for other in wanted if other != key]

    def _stand_in(self, key: Key) -> Surface:
        """A chunk made from the last finished view, and from the sketch where that does not reach."""
        bounds, light = self._land.bounds, LIGHTS[key.light]
        earlier = {
            old: FRect([length * key.radius / old.radius for length in old.area])
            for old in self._last_whole
            if old in self._chunks
        }
        overlaps = {
            old: place.clip(key.area) for old, place in earlier.items() if place.colliderect(key.area)
        }
        surface = Surface((CHUNK, CHUNK), depth=32)
        if sum(part.w * part.h for part in overlaps.values()) < CHUNK * CHUNK - 1:
            if key.light not in self._sketches:
                self._sketches[key.light] = sketch(self._land, light)
            place = FRect(paper.in_pixels(bounds, key.radius))
            stretch(surface, key.area, self._sketches[key.light], place, smooth=True)
            paper.frame(surface, key.area, bounds, key.radius, light.sky)
        for old in overlaps:
            stretch(surface, key.area, self._chunks[old], earlier[old], smooth=False)
        return surface
