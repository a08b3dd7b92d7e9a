"""Tells maps, saves and packs apart. Of a file named .json, the contents decide."""

import json
import re
from pathlib import Path

from game.files import BadFile, read_bytes

# Keys that Tiled writes and a save never has. They are searched for, so that a damaged file is known too.
_TILED_KEY = re.compile(r'"(?:hexsidelength|tilewidth)"\s*:')


def is_map(source: str | Path) -> bool:
    return str(source).lower().endswith((".tmx", ".tmj")) or (_is_json(source) and _is_tiled(Path(source)))


def is_save(source: str | Path) -> bool:
    return _is_json(source) and not _is_tiled(Path(source))


def is_pack(source: str | Path) -> bool:
    return str(source).lower().endswith(".zip")


def refuse_map(source: str | Path) -> None:
    """Raise `BadFile` for a map that is given where a game is wanted."""
    if is_map(source):
        raise BadFile(source, "is a map, with no forces on it. Name its scenario instead.")


def _is_json(source: str | Path) -> bool:
    return str(source).lower().endswith(".json")


def _is_tiled(path: Path) -> bool:
    try:
        data = read_bytes(path)
    except BadFile:
        return False  # whoever opens it next says why it cannot be read
    return bool(_TILED_KEY.search(data.decode(json.detect_encoding(data), "replace")))
