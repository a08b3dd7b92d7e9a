"""Divides a cross-section into parts, each with its painter function, and caches their marks."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from operator import attrgetter
from threading import Lock

from pygame import FRect

from game.frame_gate import give_way
from game.rules.hexes import Hex
from game.ui.map.paint import ground, outlines
from game.ui.map.paint.cross_section import halls, outdoors, place_pictures, rock, water_and_chasms
from game.ui.map.paint.cross_section.layout import SectionLayout
from game.ui.map.paint.marks import Mark, ZOrder
from game.ui.map.paint.terrain_layout import Land

# Something to draw, and a box that holds it.
Part = tuple[FRect, Callable[[], Iterator[Mark]]]

# The rock and the sky are drawn in squares and strips this wide.
TILE = 6 * rock.BED
PARTS_KEPT = 3000
CHASMS = frozenset({"chasm", "fissure", "bridge"})


class SectionMarks:
    def __init__(self, land: Land) -> None:
        self.land = land
        self._lock = Lock()  # so that no two threads make the same marks
        self.section = SectionLayout(land)
        self._marks = lru_cache(maxsize=PARTS_KEPT)(lambda index: tuple(self._parts[index][1]()))

    def gather(self, window: FRect) -> list[Mark]:
        """The marks that touch a window, in painting order."""
        with self._lock:
            touched = window.collidelistall(self._boxes)
        marks = []
        for index in touched:
            give_way()
            with self._lock:
                marks += [mark for mark in self._marks(index) if window.colliderect(mark.box)]
        return sorted(marks, key=attrgetter("layer"))

    @cached_property
    def _boxes(self) -> list[FRect]:
        return [box for box, _ in self._parts]

    @cached_property
    def _parts(self) -> list[Part]:
        return [*self._landscape(), *self._interior()]

    def _landscape(self) -> Iterator[Part]:
        section, sheet = self.section, self.land.bounds.inflate(4, 4)
        lefts = [TILE * i for i in range(int(sheet.left // TILE), int(sheet.right // TILE) + 1)]
        for row in range(int(section.summit // TILE) - 1, int(sheet.bottom // TILE) + 2):
            for tile in (FRect(left, row * TILE, TILE, TILE) for left in lefts):
                yield tile.inflate(1, 2 * rock.FOLD), partial(rock.beds, section, tile)
                yield tile.inflate(10, 10), partial(rock.vein, section, tile)
                yield tile.inflate(3, 3), partial(rock.fossil, section, tile)
        strips = [FRect(left, sheet.top, TILE, section.plain - sheet.top) for left in lefts]
        above = strips[0].unionall(strips)
        yield above, partial(outdoors.moon_and_sun, section)
        for rank in range(len(outdoors.RANGES)):
            for strip in strips:
                yield strip.inflate(22, 2), partial(outdoors.far_peaks, section, strip, rank)
        for painter in (outdoors.air, outdoors.foothills, outdoors.verge):
            yield from ((strip.inflate(8, 4), partial(painter, section, strip)) for strip in strips)
        for peak in section.peaks:
            massif = FRect(peak.x, above.top, 0, above.h).inflate(2 * outdoors.MASSIF + 8, 8)
            yield massif, partial(outdoors.snows, section, peak)

    def _interior(self) -> Iterator[Part]:
        section, land = self.section, self.land
        for kinds, painter in (
            ({"water"}, water_and_chasms.lake),
            (CHASMS, water_and_chasms.chasm),
            ({"bridge"}, water_and_chasms.bridge),
        ):
            found: set[Hex] = set()
            for hex, name in land.terrain.items():
                if name in kinds and hex not in found:
                    hexes = outlines.region(hex, partial(self._is_of, frozenset(kinds)))
                    found.update(hexes)
                    yield self._around(hexes, 5), partial(painter, section, hexes)
        for upper, lower in section.flights:
            yield self._around([upper, lower], 4), partial(halls.flight, section, upper, lower)
        for room in section.rooms:
            yield room.box.inflate(room.box.w, 2 * room.box.w), partial(halls.room, section, room)
        for hex, name in section.walkable.items():
            box = self._around([hex], 3)
            yield box, partial(halls.grid, section, hex)
            if name == "woods":
                yield box, partial(outdoors.grove, section, hex)
            elif hex in section.indoors and hex not in section.room_at and name != "bridge":
                yield box, partial(halls.passage, section, hex)
        for hex in land.tints:
            yield self._around([hex], 2), partial(ground.tint, land, hex, ZOrder.SECTION_GRID)
        for place in land.board.places:
            box = self._around([place.hex], place_pictures.REACH + 1)
            yield box, partial(place_pictures.place_picture, section, place)

    def _is_of(self, kinds: frozenset[str], hex: Hex) -> bool:
        return self.land[hex] in kinds

    def _around(self, hexes: list[Hex], reach: float) -> FRect:
        boxes = [FRect(self.land.centre(hex) - (reach, reach), (2 * reach, 2 * reach)) for hex in hexes]
        return boxes[0].unionall(boxes)
