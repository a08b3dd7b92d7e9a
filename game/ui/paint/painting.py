"""The picture of a board, at any zoom and in any light, cached in chunks."""

from collections import OrderedDict
from functools import lru_cache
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
from game.ui.paint.section import planes
from game.ui.paint.section.scene import Section
from game.ui.paint.sketch import Sketch, dabs, stretch

# A chunk takes a quarter of a megabyte.
CHUNKS_KEPT = 170
BOARDS_KEPT = 3
# Seconds of a frame after which no more painting is begun: of what is in view, and of what may soon be.
URGENT_TIME = 0.007
SPARE_TIME = 0.002
# How far beyond the view to paint ahead, in pixels.
LOOKAHEAD = 2 * CHUNK
# A picture with fewer pixels to a map unit than this could show no detail, and is only dabbed in.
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

    def distance_to(self, view: Rect) -> float:
        return Vector2(view.center).distance_to(self.area.center)


@lru_cache(maxsize=BOARDS_KEPT)
def _shared(board: Board) -> tuple[Scene | Section, dict[str, Sketch]]:
    """What all paintings of a board have in common: its marks, and its sketch in each light."""
    land = Land(board)
    return Section(land) if land.is_section else Scene(land), {}


class Painting:
    def __init__(self, board: Board, replacing: "Painting | None" = None) -> None:
        """When a board changes in play, the painting being replaced stands in until this one is ready."""
        self._scene, self._sketches = _shared(board)
        self._land = self._scene.land
        self._chunks: OrderedDict[Key, Surface] = OrderedDict()  # least lately used first
        self._job: tuple[Key, Job] | None = None
        self._stand_ins: dict[Key, Surface] = {}
        self._spares: list[Surface] = []  # old stand-ins, since fresh memory costs more than drawing one
        # The latest view that was shown finished.
        self._last_whole: dict[Key, Surface] = replacing._last_whole if replacing else {}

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
        began, view = perf_counter(), Rect(origin, target.size)
        visible = self._keys(view, radius, light)
        self._touch(visible)
        missing = [key for key in visible if key not in self._chunks]
        self._keep_stand_ins(missing if hurry else [])
        if not hurry:
            for key in missing:
                self._keep(key, chunks.finish(self._start(key)))
        elif missing:
            self._work(missing, view, began + URGENT_TIME)
        else:
            around = self._keys(view.inflate(2 * LOOKAHEAD, 2 * LOOKAHEAD), radius, light)
            beyond = sorted(set(around) - set(visible), key=lambda key: key.distance_to(view))
            ahead = beyond[: max(0, CHUNKS_KEPT - len(visible))]
            self._touch(ahead)
            self._work([key for key in ahead if key not in self._chunks], view, began + SPARE_TIME)

        self._keep_stand_ins([key for key in missing if key not in self._chunks])
        if not paper.sheet(self._land.bounds, radius).contains(view):
            target.fill(TABLE)
        for key in visible:
            target.blit(self._stand_ins.get(key) or self._chunks[key], (key.x - view.x, key.y - view.y))

        # A view too large for the cache keeps what it needs, or it would never be finished.
        self._touch(visible)
        while len(self._chunks) > max(CHUNKS_KEPT, len(visible)):
            self._chunks.popitem(last=False)
        if not self._stand_ins:
            self._last_whole = {key: self._chunks[key] for key in visible}
        return not self._stand_ins

    def picture(self, size: tuple[int, int], light: str = "day") -> Surface:
        """The whole map, as large as fits in `size`."""
        bounds = self._land.bounds
        fit = min(size[0] / bounds.w, size[1] / bounds.h)
        fitted = max(1, round(bounds.w * fit)), max(1, round(bounds.h * fit))
        if fit < LEAST_SCALE:
            return pygame.transform.smoothscale(dabs(self._land, light), fitted)
        area = Rect(paper.in_pixels(bounds, fit).topleft, fitted)
        picture = Surface(fitted, depth=32)
        for x, y in chunks.covering(area):
            job = self._paint(Rect(x, y, CHUNK, CHUNK), fit, light)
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
        return self._paint(key.area, key.radius, key.light)

    def _paint(self, area: Rect, scale: float, light: str) -> Job:
        if isinstance(self._scene, Section):
            return planes.paint(self._scene, area, scale)
        return chunks.paint(self._scene, area, scale, LIGHTS[light])

    def _sketch(self, light: str) -> Sketch:
        if light not in self._sketches:
            self._sketches[light] = Sketch(self._land, light)
        return self._sketches[light]

    def _keep(self, key: Key, chunk: Surface) -> None:
        self._chunks[key] = chunk
        self._sketch(key.light).take_in(chunk, key.area, key.radius)

    def _work(self, wanted: list[Key], view: Rect, deadline: float) -> None:
        """Paint for a while: first the chunk in hand, then those nearest the middle of the view."""
        while wanted and perf_counter() < deadline:
            if self._job is None or self._job[0] not in wanted:
                nearest = min(wanted, key=lambda key: key.distance_to(view))
                self._job = nearest, self._start(nearest)
            key, job = self._job
            try:
                next(job)
            except StopIteration as done:
                self._keep(key, done.value)
                self._job = None
                wanted = [other for other in wanted if other != key]

    def _keep_stand_ins(self, keys: list[Key]) -> None:
        """Have a stand-in for each of these chunks, and no others."""
        self._spares += [self._stand_ins.pop(key) for key in self._stand_ins.keys() - keys]
        if lacking := [key for key in keys if key not in self._stand_ins]:
            last_view = [
                (chunk, FRect([length * lacking[0].radius / old.radius for length in old.area]))
                for old, chunk in self._last_whole.items()
            ]
            self._stand_ins |= {key: self._stand_in(key, last_view) for key in lacking}

    def _stand_in(self, key: Key, last_view: list[tuple[Surface, FRect]]) -> Surface:
        """A chunk made from the last finished view, and from the sketch where that does not reach."""
        area, surface = key.area, self._spares.pop() if self._spares else Surface((CHUNK, CHUNK), depth=32)
        earlier = [(chunk, place) for chunk, place in last_view if place.colliderect(area)]
        overlaps = (place.clip(area) for _, place in earlier)
        if sum(part.w * part.h for part in overlaps) < CHUNK * CHUNK - 1:
            self._sketch(key.light).show(surface, area, key.radius)
        for chunk, place in earlier:
            stretch(surface, area, chunk, place, smooth=False)
        return surface
