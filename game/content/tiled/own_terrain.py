"""Reads the terrains that a map adds, from the properties of their tiles."""

import re
from collections.abc import Iterable
from typing import Any, get_args

from game.content.errors import ErrorCollector, MapError
from game.content.name_matching import fold, near_miss
from game.content.tiled import limits
from game.content.tiled.document import Tile
from game.content.tiled.properties import is_ticked, key_of
from game.content.tiled.xml_attributes import quoted
from game.rules.terrains import TERRAINS, OpenTo, Terrain, definition_faults

_KEYS = [key for key in Terrain.__struct_fields__ if key != "name"]
_NUMBERS = ("cost", "figure_cost", "glow")
_FIGURES = ("cost", "open_to", "blocks_sight")
_LONGEST_NAME = 41


def own_name(tile: Tile) -> str | None:
    """The name of the terrain that a tile defines, if it defines one. A board's names have no spaces."""
    if "painted_like" not in map(key_of, tile.properties):
        return None
    return fold((tile.kind or tile.properties.get("terrain", ""))[:_LONGEST_NAME]).replace(" ", "-")


def read_own_terrains(tiles: Iterable[Tile], errors: ErrorCollector) -> tuple[Terrain, ...]:
    """By name."""
    found: dict[str, tuple[Terrain, Tile]] = {}
    for tile in tiles:
        if (name := own_name(tile)) is None:
            _warn_if_half_defined(tile, errors)
            continue
        terrain = _definition(name, tile, errors)
        first, other = found.setdefault(name, (terrain, tile))
        if first != terrain:
            cause = f"it defines {quoted(name)} otherwise than {other.where} does"
            errors.error(tile.where, cause, "Keep the properties on one of the tiles, or rename the other.")
        limits.OWN_TERRAINS.check(len(found), tile.where)
    return tuple(found[name][0] for name in sorted(found))


def _definition(name: str, tile: Tile, errors: ErrorCollector) -> Terrain:
    fields: dict[str, Any] = {}
    for typed, text in tile.properties.items():
        if (key := key_of(typed)) not in _KEYS:
            if meant := near_miss(key, _KEYS):
                errors.warn(
                    tile.where, f"its property {quoted(typed)} is ignored", f'Did you mean "{meant}"?'
                )
        elif text:
            with errors.catch():
                fields[key] = _value(key, text, tile.where)
    terrain = Terrain(name, **fields)
    for cause, cure in definition_faults(terrain):
        errors.error(tile.where, f"the terrain {quoted(name)} {cause}", cure)
    return terrain


def _value(key: str, text: str, where: str) -> object:
    word = fold(text)
    if key in _NUMBERS:
        if not re.fullmatch(r"-?[0-9]{1,9}", word):
            raise MapError(where, f"its {key} is {quoted(text)}", f'Set "{key}" to a whole number.')
        return int(word)
    if key == "open_to" and word not in get_args(OpenTo):
        raise MapError(where, f"it is open to {quoted(text)}", 'Set "open_to" to "all", "foot" or "none".')
    if key == "colour":
        return re.sub("^#?(?:[0-9a-f]{2})?([0-9a-f]{6})$", r"#\1", word)  # Tiled puts the opacity first
    return word if key in ("open_to", "painted_like") else is_ticked({key: text}, key, where)


def _warn_if_half_defined(tile: Tile, errors: ErrorCollector) -> None:
    key = next((key for key in map(key_of, tile.properties) if key in _FIGURES), None)
    if key and (name := fold(tile.kind or tile.properties.get("terrain", ""))):
        cure = 'To define a terrain, give the tile the property "painted_like" too.'
        if name in TERRAINS:
            cure = 'The game\'s terrains keep their figures. Give it a new class, and "painted_like".'
        errors.warn(tile.where, f'its property "{key}" is ignored', cure)
