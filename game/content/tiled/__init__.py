"""Tiled maps in, boards out. `docs/maps.md` gives the conventions that a map follows.

`tidy` checks the XML and `adapter` reads it with pytmx into a `Document`. From that, `terrain`,
`hexsides` and `objects` each make their part of the board, measuring with `grid`.
"""

from game.content.tiled.loader import LoadedMap, load_board, load_map
from game.content.tiled.objects import MapUnit

__all__ = ["LoadedMap", "MapUnit", "load_board", "load_map"]
