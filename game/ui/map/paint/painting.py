"""`Painting`: a view of a board at any zoom and in any light, with pictures such as counters lying on it."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from pygame import Rect, Surface, Vector2

from game.rules.board import Board
from game.ui.map.paint import chunks, paper
from game.ui.map.paint.board_painter import painter_of
from game.ui.map.paint.chunk_cache import CHUNKS, ChunkKey, Sheet, Urgency
from game.ui.map.paint.chunk_surfaces import blank_chunk, copy_of
from game.ui.map.paint.chunks import CHUNK
from game.ui.map.paint.palette import TABLE
from game.ui.map.paint.stand_ins import StandIns

# How far beyond the view to paint ahead, in pixels.
LOOKAHEAD = CHUNK // 2


class Picture(NamedTuple):
    """Something to lay on the land. Its area is in pixels of the whole map."""

    surface: Surface
    area: Rect
    blend: int = 0


class _Square(NamedTuple):
    """A chunk as it shows."""

    land: Surface
    is_sharp: bool
    pictures: list[Picture]
    finished: Surface  # the land with the pictures on it


class Painting:
    def __init__(self, board: Board, replacing: "Painting | None" = None) -> None:
        """When a board changes in play, the one that it replaces stands in until it is painted."""
        self._painter = painter_of(board)
        self.land = self._painter.land
        self.has_names = True  # whether labels are painted in
        self._boards: tuple[str, ...] = (self._painter.digest, *(replacing._boards if replacing else ()))
        self._squares: dict[ChunkKey, _Square] = {}
        self._pictures: Sequence[Picture] = ()
        self._grid: object = None  # what the squares were listed for
        self._looked_ahead: object = None  # and what the chunks to paint ahead were
        self._last_view, self._changed = Rect(), set[ChunkKey]()  # the squares changed since it was drawn
        self._is_sharp = self._has_sketch = False

    def draw(
        self,
        target: Surface,
        origin: tuple[int, int],
        radius: int,
        *,
        light: str = "day",
        hurry: bool = True,
        pictures: Sequence[Picture] = (),
        next_radii: Sequence[int] = (),
        spoiled: Sequence[Rect] | None = None,
    ) -> bool:
        """Fill the target, so that a point of the map lands at `point * radius - origin`.

        In a hurry, stand-ins show while workers paint: the view, the land round it, then the `next_radii`.
        `pictures` cost nothing while they are the same list object, and else only where they have changed.
        If the target is as the last call left it, but for some `spoiled` areas, the rest is not drawn again.
        Returns whether all that shows is sharp.
        """
        left, top = origin
        view, sheet = Rect(origin, target.size), Sheet(self._painter.digest, radius, light, self.has_names)
        grid = sheet, left // CHUNK, top // CHUNK, (view.right - 1) // CHUNK, (view.bottom - 1) // CHUNK
        if grid != self._grid or not self._is_sharp:
            self._lay_land(sheet, view, hurry)
            self._grid = grid
            self._lay_pictures(pictures)
        elif pictures is not self._pictures:
            self._lay_pictures(pictures)
        if hurry and self._looked_ahead != (ahead := (grid, next_radii)):
            self._looked_ahead = ahead
            CHUNKS.want(Urgency.AHEAD, self._painter, self._ahead(sheet, view, next_radii))
        is_whole = spoiled is None or view != self._last_view
        areas = [] if is_whole or not spoiled else [area.move(origin) for area in spoiled]
        target.fblits(
            [
                (square.finished, (key.x - left, key.y - top))
                for key, square in self._squares.items()
                if is_whole or key in self._changed or key.area.collidelist(areas) >= 0
            ]
        )
        self._last_view, self._changed = view, set()
        return self._is_sharp

    def _lay_land(self, sheet: Sheet, view: Rect, hurry: bool) -> None:
        painter, before, wanted = self._painter, self._squares, self._keys(sheet, view)
        if not hurry:
            lands = {key: CHUNKS.paint(painter, key) for key in wanted}
        else:
            # A map that was painted on an earlier day is sharp in its first frame.
            fetch = CHUNKS.get if before else CHUNKS.load
            lands = {key: chunk for key in wanted if (chunk := fetch(key))}
            is_rough = len(lands) < len(wanted)
            if is_rough and not before and painter.is_quick_to_sketch:
                painter.sketch(sheet.light)
            CHUNKS.want(Urgency.IN_VIEW, painter, wanted, sheet.light if is_rough else "")
        had_sketch, self._has_sketch = self._has_sketch, sheet.light in painter.sketches
        stand_ins = cache(lambda: StandIns(painter, sheet, self._boards))
        self._squares, self._is_sharp = {}, len(lands) == len(wanted)
        keys = [ChunkKey(sheet, x, y) for x, y in chunks.covering(view)]
        lands |= {key: _bare_table() for key in {*keys}.difference(wanted)}
        for key in keys:
            old = before.get(key)
            if old and (old.is_sharp or (key not in lands and had_sketch == self._has_sketch)):
                self._squares[key] = before.pop(key)
        before.clear()  # so that its surfaces can be used again
        for key in keys:
            if key not in self._squares:
                if (land := lands.get(key)) is None:
                    stand_ins().draw(land := blank_chunk(), key.area)
                self._squares[key] = _Square(land, key in lands, [], land)
                self._changed.add(key)

    def _lay_pictures(self, pictures: Sequence[Picture]) -> None:
        self._pictures, areas = pictures, [picture.area for picture in pictures]
        for key, square in self._squares.items():
            here = [pictures[index] for index in key.area.collidelistall(areas)]
            if here != square.pictures:
                finished = copy_of(square.land) if here else square.land
                for surface, area, blend in here:
                    finished.blit(surface, (area.x - key.x, area.y - key.y), special_flags=blend)
                self._squares[key] = _Square(square.land, square.is_sharp, here, finished)
                self._changed.add(key)

    def _ahead(self, sheet: Sheet, view: Rect, radii: Iterable[int]) -> list[ChunkKey]:
        """The chunks round the view, and what a zoom about any point in the middle half of it would show."""
        squares = Rect(view.x - view.x % CHUNK, view.y - view.y % CHUNK, 1, 1).union(view)
        keys = self._keys(sheet, squares.union(view.inflate(2 * LOOKAHEAD, 2 * LOOKAHEAD)))
        keys = [key for key in keys if key not in self._squares]
        for radius in radii:
            zoom = radius / sheet.radius
            there = view.move_to(center=Vector2(view.center) * zoom).scale_by(1 + abs(zoom - 1) / 2)
            keys += self._keys(sheet._replace(radius=radius), there)
        return keys

    def _keys(self, sheet: Sheet, area: Rect) -> list[ChunkKey]:
        """The chunks of the map that cover an area, from its middle outwards."""
        middle = Vector2(area.center) - Vector2(CHUNK / 2)
        corners = chunks.covering(area.clip(paper.sheet(self.land.bounds, sheet.radius)))
        return [ChunkKey(sheet, x, y) for x, y in sorted(corners, key=middle.distance_squared_to)]


@cache
def _bare_table() -> Surface:
    table = blank_chunk()
    table.fill(TABLE)
    return table
