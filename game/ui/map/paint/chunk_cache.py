"""The one store of painted land: chunks in memory, then on disk, and else from the painter's threads."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from enum import IntEnum
from functools import partial
from threading import Lock
from typing import NamedTuple

from pygame import Rect, Surface

from game.ui.map.paint import chunk_files
from game.ui.map.paint.board_painter import BoardPainter, painter_of
from game.ui.map.paint.chunk_surfaces import copy_of
from game.ui.map.paint.chunks import CHUNK
from game.ui.widgets.worker_threads import JOBS, Job

# A chunk takes a quarter of a megabyte. More are kept if a large window wants more at once.
CHUNKS_KEPT = 100


class Urgency(IntEnum):
    IN_VIEW = 0
    THUMBNAIL = 1
    AHEAD = 2


class Sheet(NamedTuple):
    """One picture of a whole board, of which a chunk is a square."""

    board: str  # its digest
    radius: int
    light: str
    has_names: bool


class ChunkKey(NamedTuple):
    sheet: Sheet
    x: int
    y: int

    @property
    def area(self) -> Rect:
        return Rect(self.x, self.y, CHUNK, CHUNK)


class ChunkCache:
    def __init__(self) -> None:
        self._chunks: OrderedDict[ChunkKey, Surface] = OrderedDict()  # least lately wanted first
        self._wanted: dict[Urgency, int] = {}  # how many
        self._lock = Lock()

    def get(self, key: ChunkKey) -> Surface | None:
        return self._chunks.get(key)

    def in_memory(self) -> dict[ChunkKey, Surface]:
        with self._lock:
            return dict(self._chunks)

    def want(
        self, urgency: Urgency, painter: BoardPainter, keys: Sequence[ChunkKey], sketch: str = ""
    ) -> None:
        """Keep some chunks, and have those that are missing fetched in order, in place of any asked before.

        If a light is named in `sketch`, the painter's sketch in that light comes first.
        """
        jobs: dict[Hashable, Job] = {}
        if sketch and sketch not in painter.sketches:
            jobs[painter, sketch] = partial(painter.sketch, sketch)
        with self._lock:
            self._wanted[urgency] = len(keys)
            for key in keys:
                if key in self._chunks:
                    self._chunks.move_to_end(key)
                else:
                    jobs[key] = partial(self._fetch, painter, key)
        JOBS.want(urgency, jobs)

    def clear(self) -> None:
        """Forget what is in memory, as if the program had just started."""
        JOBS.cancel()
        self._chunks.clear()
        self._wanted.clear()
        painter_of.cache_clear()

    def load(self, key: ChunkKey) -> Surface | None:
        """At once, from memory or disk."""
        if chunk := self.get(key):
            return chunk
        stored = chunk_files.read(key)
        return self._keep(key, stored) if stored else None

    def paint(self, painter: BoardPainter, key: ChunkKey) -> Surface:
        """At once, and without touching the disk."""
        return self.get(key) or self._keep(key, _painted(painter, key))

    def _fetch(self, painter: BoardPainter, key: ChunkKey) -> None:
        if not self.load(key):
            self._keep(key, chunk := _painted(painter, key))
            chunk_files.write(key, chunk)

    def _keep(self, key: ChunkKey, painted: Surface) -> Surface:
        chunk = copy_of(painted)
        with self._lock:
            self._chunks[key] = chunk
            while len(self._chunks) > max(CHUNKS_KEPT, sum(self._wanted.values())):
                self._chunks.popitem(last=False)
        return chunk


def _painted(painter: BoardPainter, key: ChunkKey) -> Surface:
    return painter.paint(key.area, key.sheet.radius, key.sheet.light, key.sheet.has_names)


CHUNKS = ChunkCache()
