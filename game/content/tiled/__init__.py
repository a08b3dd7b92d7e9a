"""Reads Tiled maps into boards. `docs/maps.md` gives the conventions that a map follows.

`document_reader` makes a `Document` of a map's files, and `board_builder` makes a `Board` of that, with
`terrain`, `hexsides`, `objects`, `areas` and `artwork` for its parts. `limits` bounds the work.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # or importing pygame prints a banner

from game.content.tiled.board_builder import LoadedMap, load_board, load_map
from game.content.tiled.objects import MapUnit

__all__ = ["LoadedMap", "MapUnit", "load_board", "load_map"]
