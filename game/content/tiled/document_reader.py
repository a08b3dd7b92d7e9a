"""Reads a map's files into a `Document`."""

from itertools import chain
from pathlib import Path

from game.content.errors import ErrorCollector
from game.content.tiled import limits, normalise
from game.content.tiled.document import TILE_BITS, Document, Layer
from game.content.tiled.grid import Grid
from game.content.tiled.layer_data import Chunk, chunks_of
from game.content.tiled.map_files import MapFiles
from game.content.tiled.pytmx_adapter import gids_of
from game.content.tiled.shapes import ShapeReader
from game.content.tiled.tilesets import GidTable, NoSuchTile, TilesetCache, image_of
from game.content.tiled.xml_attributes import colour, is_on, lenient_number, properties_of
from game.rules.validation import MOST_HEXES_ACROSS

DecodedChunk = tuple[Chunk, list[list[int]]]


def read_document(path: Path, files: MapFiles, errors: ErrorCollector) -> Document | None:
    """None if the map's settings are at fault, since nothing can be measured without them."""
    root, folder, _ = files.parse(path, "map", "")
    grid = normalise.read_grid(root, errors)
    cache = TilesetCache(files, errors)
    gid_table = cache.gid_table(root, folder)
    if grid is None:
        return None
    document = Document(grid, colour(root, "backgroundcolor"), properties_of(root, normalise.THE_MAP))
    shape_reader = ShapeReader(cache, gid_table, folder, errors)
    packed: list[tuple[Layer, list[Chunk]]] = []
    tile_layers = 0
    for flat in normalise.flatten(root, files.budget):
        layer, element = Layer(flat.where, flat.offset, flat.tint), flat.element
        if element.tag == "objectgroup":
            shapes, layer.tile_objects = shape_reader.read(flat)
            document.shapes += shapes
        if not flat.visible:
            continue
        document.layers.append(layer)
        if element.tag == "imagelayer":
            layer.image = image_of(element, folder, flat.where)
            layer.repeats = is_on(element, "repeatx"), is_on(element, "repeaty")
            x, y = lenient_number(element, "x"), lenient_number(element, "y")
            layer.offset = flat.offset[0] + x, flat.offset[1] + y
        elif element.tag == "layer":
            tile_layers += 1
            with errors.catch():
                packed.append((layer, chunks_of(flat, grid, files.budget)))
    document.is_complete = _fill_rows(document, packed, errors) == tile_layers
    for layer in document.layers:
        _look_up_tiles(layer, document, gid_table, errors)
    return document


def _fill_rows(document: Document, packed: list[tuple[Layer, list[Chunk]]], errors: ErrorCollector) -> int:
    """Give the tile layers their rows. Returns how many could be read."""
    unpacked: list[tuple[Layer, list[DecodedChunk]]] = []
    for layer, chunks in packed:
        with errors.catch():
            unpacked.append((layer, [(chunk, gids_of(chunk)) for chunk in chunks]))
    if not document.grid.columns:
        decoded = [chunk for _, decoded in unpacked for chunk in decoded]
        document.grid = _crop(document.grid, decoded, errors)
    grid = document.grid
    limits.CELLS.check(len(unpacked) * grid.columns * grid.rows, normalise.THE_MAP)
    for layer, decoded in unpacked:
        layer.rows = [[0] * grid.columns for _ in range(grid.rows)]
        for chunk, rows in decoded:
            left = chunk.left - grid.first[0]
            start, end = max(left, 0), min(left + chunk.width, grid.columns)
            for row, gids in enumerate(rows, chunk.top - grid.first[1]):
                if start < end and 0 <= row < grid.rows:
                    layer.rows[row][start:end] = gids[start - left : end - left]
    return len(unpacked)


def _crop(grid: Grid, decoded: list[DecodedChunk], errors: ErrorCollector) -> Grid:
    """An infinite map ends at its last tiles. It begins at Tiled's 0,0 if it can, to keep hexes' names."""
    cols, rows = set(), set()
    for chunk, cells in decoded:
        rows |= {row for row, gids in enumerate(cells, chunk.top) if any(gids)}
        cols |= {col for col, gids in enumerate(zip(*cells, strict=True), chunk.left) if any(gids)}
    if not rows:
        return grid
    left, top = (
        0 if min(used) >= 0 and max(used) < MOST_HEXES_ACROSS else min(used) for used in (cols, rows)
    )
    size = max(cols) + 1 - left, max(rows) + 1 - top
    normalise.check_size(*size)
    if left or top:
        errors.warn(
            normalise.THE_MAP,
            f"it is infinite, and Tiled's hex {left},{top} is 0,0 in the game and in its scenario",
            "To have the same numbers in both, untick Infinite in Map Properties.",
        )
    return grid.cropped((left, top), *size)


def _look_up_tiles(layer: Layer, document: Document, gid_table: GidTable, errors: ErrorCollector) -> None:
    """Add a layer's tiles to the document's."""
    gids = set(chain.from_iterable(layer.rows))
    limits.TILES.check(len(gids), layer.where)
    unknown = set()
    for gid in sorted(gids - document.tiles.keys()):
        if gid & TILE_BITS:
            try:
                document.tiles[gid] = gid_table.tile(gid, layer.where)
            except NoSuchTile:
                document.tiles[gid] = None
                unknown.add(gid)
    limits.TILES.check(len(document.tiles), layer.where)
    if unknown:
        cells = list(chain.from_iterable(layer.rows))
        found = [position for position, gid in enumerate(cells) if gid in unknown]
        row, col = divmod(found[0], document.grid.columns)
        place = f", in hex {document.grid.name(document.grid.layout.hex(col, row))},"
        errors.add(*NoSuchTile(layer.where, cells[found[0]], place, len(found)).problems)
