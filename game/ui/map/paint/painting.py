"""Draws a board at any zoom and in any light, from a cache of chunks that is filled a little each frame."""

from collections import OrderedDict
from collections.abc import Collection
from functools import lru_cache
from time import perf_counter
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.board import Board
from game.ui.map.paint import chunks, paper
from game.ui.map.paint.battlefield.battlefield_marks import BattlefieldMarks
from game.ui.map.paint.chunks import CHUNK, Job
from game.ui.map.paint.cross_section import chunk_layers
from game.ui.map.paint.cross_section.section_marks import SectionMarks
from game.ui.map.paint.hex_marks import HexMarks
from game.ui.map.paint.palette import TABLE
from game.ui.map.paint.placeholder import Placeholder, flat_colours
from game.ui.map.paint.terrain_layout import Land
from game.ui.map.paint.viewport_cache import Pictures, ViewportCache, outside, put

# A chunk takes a quarter of a megabyte.
CHUNKS_KEPT = 160
BOARDS_KEPT = 3
# Seconds of a frame after which no more painting is begun: of a view that rests, of one that moves,
# and of what may soon be in view.
RESTING_TIME = 0.009
URGENT_TIME = 0.007
SPARE_TIME = 0.005
# Where frames come slowly anyway, a resting view is painted for as long as it waits, up to this.
LONGEST_TIME = 0.08
# How far beyond the view to paint ahead, in pixels.
LOOKAHEAD = CHUNK
# A picture with fewer pixels to a map unit than this could show no detail, and is drawn in flat colours.
LEAST_SCALE = 2.5


class ChunkKey(NamedTuple):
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
def _shared(board: Board) -> tuple[HexMarks | SectionMarks, dict[str, Placeholder]]:
    """What all paintings of a board have in common: its marks, and its placeholder in each light."""
    land = Land(board)
    if land.is_section:
        return SectionMarks(land), {}
    return BattlefieldMarks(land, land.style) if land.style else HexMarks(land), {}


class Painting:
    def __init__(self, board: Board, replacing: "Painting | None" = None) -> None:
        """When a board changes in play, the painting being replaced stands in until this one is ready."""
        self._marks, self._placeholders = _shared(board)
        self.land = self._marks.land
        self.has_names = True  # whether labels are painted in; to be set before the first `draw`
        self._chunks: OrderedDict[ChunkKey, Surface] = OrderedDict()  # least lately used first
        self._job: tuple[ChunkKey, Job] | None = None
        self._viewport: ViewportCache = replacing._wipe_pictures() if replacing else ViewportCache()
        self._paused: float | None = None  # when the painting of a resting view last broke off
        self._pictures: Pictures = ()  # those of the frame before
        self._shown: set[ChunkKey] = set()  # the finished chunks that the viewport cache shows
        self._listed_for: object = None  # the view that the next two were found for
        self._visible: list[ChunkKey] = []
        self._ahead: list[ChunkKey] = []  # those round the view that are still to be painted

    @property
    def cached_bytes(self) -> int:
        return sum(chunk.get_pitch() * chunk.height for chunk in self._chunks.values())

    def draw(
        self,
        target: Surface,
        origin: tuple[int, int],
        radius: int,
        *,
        light: str = "day",
        hurry: bool = True,
        pictures: Pictures = (),
        since: float = 0,
    ) -> bool:
        """Fill the target, so that a point of the map lands at `point * radius - origin`.

        In a hurry, paint until a few milliseconds from `since` or from now, and show the rest roughly.
        `pictures` go on top, and cost next to nothing while they are the same list object.
        Returns whether all that shows is finished.
        """
        began, view = since or perf_counter(), Rect(origin, target.size)
        is_resting = (view, radius) == (self._viewport.view, self._viewport.radius)
        visible = self._list_chunks(view, radius, light)
        missing = [key for key in visible if key not in self._chunks]
        # Pictures join the viewport cache only on finished land, from which they can be wiped again.
        are_cacheable, self._pictures = pictures is self._pictures and not missing, pictures
        if not are_cacheable or not self._shown.intersection(visible):
            self._wipe_pictures()
        if self._viewport.pictures:
            self._shown.update(visible)  # `_follow` lays what is new of them
        self._shown.intersection_update(visible)
        new = self._follow(view, radius, light)
        if not hurry:
            for key in missing:
                self._store(key, chunks.finish(self._start(key)))
        elif missing and is_resting:
            waited = began - (self._paused or began)
            self._paint_until(missing, view, began + min(max(RESTING_TIME, waited), LONGEST_TIME))
        elif missing:
            self._paint_until(missing, view, began + URGENT_TIME)
        else:
            self._paint_until(self._ahead, view, began + SPARE_TIME)
        self._paused = perf_counter() if missing and is_resting else None

        self._show_chunks([key for key in visible if key not in self._shown and key in self._chunks])
        if are_cacheable:
            for area in new if self._viewport.pictures else [view]:
                put(self._viewport.part(area), pictures, area)
            self._viewport.pictures = pictures
        target.blit(self._viewport.surface)
        if not are_cacheable:
            put(target, pictures, view)
        return len(self._shown) == len(visible)

    def picture(self, size: tuple[int, int], light: str = "day") -> Surface:
        """The whole map, as large as fits in `size`."""
        bounds = self.land.bounds
        fit = min(size[0] / bounds.w, size[1] / bounds.h)
        fitted = max(1, round(bounds.w * fit)), max(1, round(bounds.h * fit))
        if fit < LEAST_SCALE:
            return pygame.transform.smoothscale(flat_colours(self.land, light), fitted)
        area = Rect(paper.in_pixels(bounds, fit).topleft, fitted)
        picture = Surface(fitted, depth=32)
        for x, y in chunks.covering(area):
            job = self._paint(Rect(x, y, CHUNK, CHUNK), fit, light)
            picture.blit(chunks.finish(job), (x - area.x, y - area.y))
        return picture

    def _list_chunks(self, view: Rect, radius: int, light: str) -> list[ChunkKey]:
        """The chunks in view. They and those round them are listed again when an edge enters a new chunk."""
        sheet = paper.sheet(self.land.bounds, radius)
        shown = view.clip(sheet)
        edges = (shown.left, shown.top, shown.right - 1, shown.bottom - 1) if shown else ()
        if self._listed_for == (listed_for := ([edge // CHUNK for edge in edges], radius, light)):
            return self._visible
        self._listed_for = listed_for
        self._visible = [ChunkKey(x, y, radius, light) for x, y in chunks.covering(shown)]
        around = chunks.covering(view.inflate(2 * LOOKAHEAD, 2 * LOOKAHEAD).clip(sheet))
        beyond = {ChunkKey(x, y, radius, light) for x, y in around}.difference(self._visible)
        room = max(0, CHUNKS_KEPT - len(self._visible))
        ahead = sorted(beyond, key=lambda key: key.distance_to(view))[:room]
        self._ahead = [key for key in ahead if key not in self._chunks]
        for key in (*ahead, *self._visible):
            if key in self._chunks:
                self._chunks.move_to_end(key)
        return self._visible

    def _follow(self, view: Rect, radius: int, light: str) -> list[Rect]:
        """Move the viewport cache to a view. Returns the new areas, filled from chunks or the placeholder."""
        viewport, is_zoomed = self._viewport, radius != self._viewport.radius
        is_smooth = view.size != viewport.view.size or not is_zoomed
        new = viewport.move_to(view, radius)
        sheet = paper.sheet(self.land.bounds, radius)
        for area in [view] if is_zoomed else new:
            for table in outside(area, sheet):
                viewport.part(table).fill(TABLE)
        for area in filter(None, (area.clip(sheet) for area in new)):
            keys = [ChunkKey(x, y, radius, light) for x, y in chunks.covering(area)]
            painted = [(self._chunks[key], key.area) for key in keys if key in self._chunks]
            if len(painted) < len(keys):
                self._placeholder(light).show(viewport.part(area), area, radius, smooth=is_smooth)
            put(viewport.part(area), painted, area)
        return new

    def _show_chunks(self, keys: Collection[ChunkKey]) -> None:
        put(self._viewport.surface, [(self._chunks[key], key.area) for key in keys], self._viewport.view)
        self._shown.update(keys)

    def _wipe_pictures(self) -> ViewportCache:
        """The viewport cache, with any pictures wiped off."""
        viewport = self._viewport
        if viewport.pictures:
            for table in outside(viewport.view, paper.sheet(self.land.bounds, viewport.radius)):
                viewport.part(table).fill(TABLE)
            self._show_chunks([*self._shown])
            viewport.pictures = ()
        return viewport

    def _start(self, key: ChunkKey) -> Job:
        return self._paint(key.area, key.radius, key.light)

    def _paint(self, area: Rect, scale: float, light: str) -> Job:
        if isinstance(self._marks, SectionMarks):
            return chunk_layers.paint(self._marks, area, scale)
        return chunks.paint(self._marks, area, scale, self._marks.lighting(light), self.has_names)

    def _placeholder(self, light: str) -> Placeholder:
        if light not in self._placeholders:
            self._placeholders[light] = Placeholder(self.land, light)
        return self._placeholders[light]

    def _store(self, key: ChunkKey, chunk: Surface) -> None:
        self._chunks[key] = chunk
        self._placeholder(key.light).add_chunk(chunk, key.area, key.radius)
        # A view too large for the cache keeps what it needs, or it would never be finished.
        while len(self._chunks) > max(CHUNKS_KEPT, len(self._visible)):
            self._chunks.popitem(last=False)

    def _paint_until(self, wanted: list[ChunkKey], view: Rect, deadline: float) -> None:
        """Paint until the deadline, removing finished chunks: first the one begun, then the most central."""
        while wanted and perf_counter() < deadline:
            if self._job is None or self._job[0] not in wanted:
                nearest = min(wanted, key=lambda key: key.distance_to(view))
                self._job = nearest, self._start(nearest)
            key, job = self._job
            try:
                next(job)
            except StopIteration as done:
                self._store(key, done.value)
                self._job = None
                wanted.remove(key)
