"""Tiled maps in, boards out. `docs/maps.md` gives the conventions that a map follows.

`reader` makes a `Document` of a map's files: `files` parses them, `tidy` and `packing` check them, and
`adapter` hands them to pytmx. From that, `terrain`, `hexsides`, `objects`, `areas` and `artwork` each make
their part of the board, measuring with `grid`. `faults` gathers what is wrong; `limits` bounds the work.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # or importing pygame prints a banner

from game.content.tiled.board_builder import LoadedMap, load_board, load_map
from game.content.tiled.objects import MapUnit

__all__ = ["LoadedMap", "MapUnit", "load_board", "load_map"]
