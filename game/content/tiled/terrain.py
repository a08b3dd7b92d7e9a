"""The terrain of each hex, from the tiles painted on it."""

from dataclasses import replace
from math import dist

from game.content.names import fold, near_miss
from game.content.tiled.document import Document, MapFault, Tile
from game.content.tiled.grid import Grid
from game.rules.board import OFF_MAP, TERRAINS


def terrain_of(tile: Tile) -> str | None:
    """A tile's terrain, or None for decoration."""
    return next((name for name in (fold(tile.kind), fold(tile.terrain)) if name in TERRAINS), None)


def read_rows(document: Document, warnings: list[str]) -> tuple[str, ...]:
    """The rows of a `Board`. In each cell the topmost tile with a terrain wins."""
    grid = document.grid
    terrains = {tile: terrain_of(tile) for layer in document.layers for tile in _tiles_in(layer.rows)}
    if not terrains:
        raise MapFault("the map has no hexes. Paint some tiles on a visible tile layer.")
    for tile, terrain in terrains.items():
        if terrain is None:
            warnings += _doubts(tile)
    rows = [[OFF_MAP] * grid.columns for _ in range(grid.rows)]
    bare = []
    for row, names in enumerate(rows):
        for col in range(grid.columns):
            pile = [painted for layer in reversed(document.layers) if (painted := layer.rows[row][col])]
            found = next(filter(None, map(terrains.get, pile)), None)
            if pile:
                names[col] = found or "clear"
            if pile and not found:
                bare.append(f"{col},{row} ({pile[0].where})")
    if bare:
        others = f" and {len(bare) - 1} more" if len(bare) > 1 else ""
        warnings.append(
            f"hex {bare[0]}{others}: painted with no terrain, so read as clear. "
            "In the tileset, give the tile a terrain as its class."
        )
    return tuple(" ".join(names) for names in rows)


def grid_of_ground(document: Document, warnings: list[str]) -> Grid:
    """The grid where Tiled shows the lowest layer of terrain, since authors draw on what they see."""
    layers = [layer for layer in document.layers if any(map(terrain_of, _tiles_in(layer.rows)))]
    ground, *above = layers or document.layers
    warnings += [
        f"{layer.where} is offset from {ground.where}, but its tiles count in their own cells. "
        "Give both layers the same offset."
        for layer in above
        if dist(layer.offset, ground.offset) > document.grid.reach
    ]
    return replace(document.grid, origin=ground.offset)


def _tiles_in(rows: list[list[Tile | None]]) -> list[Tile]:
    return list(dict.fromkeys(tile for row in rows for tile in row if tile))


def _doubts(tile: Tile) -> list[str]:
    """Warnings for a decoration that looks meant as terrain."""
    for typed in (tile.terrain, tile.kind):
        if meant := near_miss(typed, TERRAINS):
            return [f'{tile.where}: "{typed}" is not a terrain. Did you mean "{meant}"?']
    if tile.terrain:
        return [f'{tile.where}: "{tile.terrain}" is not a terrain. Use one of: {", ".join(TERRAINS)}.']
    return []
