"""Reads the terrain of each hex from the tiles painted on it."""

from dataclasses import dataclass, replace
from itertools import chain
from math import dist

from game.content.errors import ErrorCollector
from game.content.name_matching import fold, near_miss
from game.content.tiled.document import Document, Layer, Tile
from game.content.tiled.grid import Grid
from game.content.tiled.own_terrain import own_name, read_own_terrains
from game.content.tiled.xml_attributes import quoted
from game.rules.board import OFF_MAP, Board
from game.rules.hexes import Hex
from game.rules.terrains import TERRAINS

# The terrain where an error has made it unreadable, so that objects there cause no further errors.
UNKNOWN = "?"
_LONGEST_NAME = 40


@dataclass(frozen=True)
class TerrainMap:
    """The terrain, and the grid where Tiled shows it: authors draw on what they see."""

    grid: Grid
    board: Board
    is_complete: bool

    def at(self, hex: Hex) -> str | None:
        return self.board.terrain.get(hex) if self.is_complete else UNKNOWN


def terrain_of(tile: Tile | None) -> str | None:
    """A tile's terrain, or None for decoration."""
    if tile is None:
        return UNKNOWN
    return own_name(tile) or next((name for name in map(fold, _typed(tile)) if name in TERRAINS), None)


def read_terrain(document: Document, errors: ErrorCollector) -> TerrainMap:
    terrains = {gid: terrain_of(tile) for gid, tile in document.tiles.items()}
    if document.is_complete and not terrains:
        errors.error("the map", "it has no hexes", "Paint some tiles on a visible tile layer.")
    for gid, tile in document.tiles.items():
        if tile and not terrains[gid]:
            _warn_if_misspelt(tile, errors)
    own = read_own_terrains({id(tile): tile for tile in document.tiles.values() if tile}.values(), errors)
    board = Board(document.grid.layout, _rows(document, terrains, errors), own_terrains=own)
    layers = [layer for layer in document.layers if layer.rows]
    layers = [layer for layer in layers if any(map(terrains.get, chain.from_iterable(layer.rows)))] or layers
    is_complete = document.is_complete and bool(terrains)
    return TerrainMap(_offset_grid(document.grid, layers, errors), board, is_complete)


def _rows(document: Document, terrains: dict[int, str | None], errors: ErrorCollector) -> tuple[str, ...]:
    """The rows of a `Board`. In each cell the topmost tile with a terrain wins."""
    grid, rows = document.grid, []
    layers = [layer for layer in document.layers if layer.rows]
    classes = {gid: _typed(tile)[0].strip() for gid, tile in document.tiles.items() if tile}
    # The cells to warn of, by the class of the decoration there and whether it lies over a terrain.
    decorated: dict[tuple[str, bool], list[tuple[Hex, int]]] = {}
    for row in range(grid.rows):
        names, tops = [""] * grid.columns, [0] * grid.columns
        for layer in layers:
            for col, gid in enumerate(layer.rows[row]):
                if gid in terrains:
                    names[col] = terrains[gid] or names[col]
                    if terrains[gid] or classes.get(gid) or not classes.get(tops[col]):
                        tops[col] = gid
        for col, gid in enumerate(tops):
            if gid and not terrains[gid] and (classes[gid] or not names[col]):
                decorated.setdefault((classes[gid], bool(names[col])), []).append(
                    (grid.layout.hex(col, row), gid)
                )
        row_names = (name or ("clear" if top else OFF_MAP) for name, top in zip(names, tops, strict=True))
        rows.append(" ".join(row_names))
    for (kind, is_over_terrain), cells in decorated.items():
        hex, gid = cells[0]
        if tile := document.tiles[gid]:
            lack = f"has the class {quoted(kind)}, which is not a terrain" if kind else "has no terrain"
            result = "decoration, and the terrain under it counts" if is_over_terrain else "clear"
            cure = f"In the tileset, give the tile one of these as its class: {', '.join(TERRAINS)}."
            cure += ' Or define its terrain, with the property "painted_like".' if kind else ""
            cure += " If it is only decoration, give it no class." if is_over_terrain else ""
            cause = f"{tile.where} {lack}, so it is read as {result}"
            errors.warn(f"hex {grid.name(hex)}", cause, cure, len(cells))
    return tuple(rows)


def _offset_grid(grid: Grid, layers: list[Layer], errors: ErrorCollector) -> Grid:
    """The grid under the lowest layer of terrain."""
    if not layers:
        return grid
    lowest, *above = layers
    for layer in above:
        if dist(layer.offset, lowest.offset) > grid.reach:
            cause = f"it is offset from {lowest.where}, but its tiles count in their own cells"
            errors.warn(layer.where, cause, "Give both layers the same offset.")
    return replace(grid, origin=(grid.origin[0] + lowest.offset[0], grid.origin[1] + lowest.offset[1]))


def _typed(tile: Tile) -> tuple[str, str]:
    """Its class and its `terrain` property."""
    return tile.kind[:_LONGEST_NAME], tile.properties.get("terrain", "")[:_LONGEST_NAME]


def _warn_if_misspelt(tile: Tile, errors: ErrorCollector) -> None:
    """Warn of a decoration tile that was probably meant as terrain."""
    kind, terrain = _typed(tile)
    for typed in filter(None, (terrain, kind)):
        if meant := near_miss(typed, TERRAINS):
            errors.warn(tile.where, f"{quoted(typed)} is not a terrain", f'Did you mean "{meant}"?')
            return
    if terrain:
        errors.warn(tile.where, f"{quoted(terrain)} is not a terrain", f"Use one of: {', '.join(TERRAINS)}.")
