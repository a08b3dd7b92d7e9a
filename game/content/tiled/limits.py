"""The limits on a map's size and contents. docs/limits.md states these figures."""

from collections import Counter
from typing import NamedTuple

from game.content.errors import LimitError
from game.files import MOST_MEGABYTES
from game.rules.terrains import MOST_OWN_TERRAINS


class Limit(NamedTuple):
    most: int
    what: str
    cure: str

    def check(self, amount: int, where: str) -> None:
        if amount > self.most:
            raise LimitError(where, f"past the limit of {self.most:,} {self.what}", self.cure)


CHUNK_ACROSS = Limit(1024, "cells across a chunk", "In Map Properties, lower the Output Chunk Size.")
DEPTH = Limit(32, "groups, one within another", "Move the layers out of some groups.")
NAME = Limit(1000, "characters in a name, class or path", "Shorten it.")
VALUE = Limit(10_000, "characters in a text or property", "Shorten it.")
PROPERTIES = Limit(200, "properties on one tile or object", "Remove some.")
AREA_POINTS = Limit(200, "points in an area", "Split it into several of the same name.")
LABEL = Limit(300, "characters in a label, a title or a place's or area's name", "Shorten it.")
OWN_TERRAINS = Limit(MOST_OWN_TERRAINS, "terrains that a map defines", "Use fewer.")
WALL_FACES = Limit(
    50_000, "sides of masonry to derive parapets for", "Paint less wall, or draw its parapets."
)

# These count for a map together with its tilesets, and a template each time that it is used.
BYTES = Limit(MOST_MEGABYTES * 1_000_000, "bytes in a map, its tilesets and templates", "Make them smaller.")
ITEMS = Limit(1_000_000, "tags, attributes and keys", "In Map Properties, set Tile Layer Format to CSV.")
COMMAS = Limit(5_000_000, "listed values", "Merge or delete some layers.")
FILES = Limit(500, "tilesets and templates", "Remove those that the map does not use.")
LAYERS = Limit(500, "layers and groups", "Merge or delete some.")
CELLS = Limit(4_000_000, "cells in all the visible tile layers", "Merge or hide some.")
TILES = Limit(20_000, "different tiles", "Use fewer.")
OBJECTS = Limit(10_000, "objects", "Delete some.")
POINTS = Limit(50_000, "points in all the lines and polygons", "Delete or simplify some.")
# Two of the largest maps. Many more would not fit in a save.
AREA_HEXES = Limit(330_000, "hexes in the boxes round all the areas", "Use fewer or smaller areas.")


class Budget:
    """Counts how much of each limit one map has used."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def spend(self, limit: Limit, amount: int, where: str) -> None:
        self._spent[limit] += amount
        limit.check(self._spent[limit], where)
