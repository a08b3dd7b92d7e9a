"""Reads a map's files into a `Document`."""

from itertools import chain
from pathlib import Path

from game.content.tiled import limits, normalise
from game.content.tiled.document import TILE_BITS, Document, Layer
from game.content.tiled.faults import Findings
from game.content.tiled.grid import Grid
from game.content.tiled.layer_data import Chunk, chunks_of
from game.content.tiled.map_files import Sources
from game.content.tiled.pytmx_adapter import gids_of
from game.content.tiled.shapes import ShapeReader
from game.content.tiled.tilesets import NoSuchTile, Numbering, Shelf, image_of
from game.content.tiled.xml_attributes import colour, is_on, properties_of, setting
from game.rules.validation import MOST_HEXES_ACROSS

Patch = tuple[Chunk, list[list[int]]]


def read_document(path: Path, sources: Sources, findings: Findings) -> Document | None:
    """None if the map's settings are at fault, since nothing can be measured without them."""
    root, folder, _ = sources.parse(path, "map", "")
    grid = normalise.read_grid(root, findings)
    shelf = Shelf(sources, findings)
    numbering = shelf.numbering(root, folder)
    if grid is None:
        return None
    document = Document(grid, colour(root, "backgroundcolor"), properties_of(root, normalise.THE_MAP))
    shape_reader = ShapeReader(shelf, numbering, folder, findings)
    packed: list[tuple[Layer, list[Chunk]]] = []
    tile_layers = 0
    for flat in normalise.flatten(root, sources.budget):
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
            layer.offset = flat.offset[0] + setting(element, "x"), flat.offset[1] + setting(element, "y")
        elif element.tag == "layer":
            tile_layers += 1
            with findings.attempt():
                packed.append((layer, chunks_of(flat, grid, sources.budget)))
    document.is_whole = _fill(document, packed, findings) == tile_layers
    for layer in document.layers:
        _look_up(layer, document, numbering, findings)
    return document


def _fill(document: Document, packed: list[tuple[Layer, list[Chunk]]], findings: Findings) -> int:
    """Give the tile layers their rows. Returns how many could be read."""
    unpacked: list[tuple[Layer, list[Patch]]] = []
    for layer, chunks in packed:
        with findings.attempt():
            unpacked.append((layer, [(chunk, gids_of(chunk)) for chunk in chunks]))
    if not document.grid.columns:
        patches = [patch for _, patches in unpacked for patch in patches]
        document.grid = _crop(document.grid, patches, findings)
    grid = document.grid
    limits.CELLS.check(len(unpacked) * grid.columns * grid.rows, normalise.THE_MAP)
    for layer, patches in unpacked:
        layer.rows = [[0] * grid.columns for _ in range(grid.rows)]
        for chunk, rows in patches:
            left = chunk.left - grid.first[0]
            start, end = max(left, 0), min(left + chunk.width, grid.columns)
            for row, gids in enumerate(rows, chunk.top - grid.first[1]):
                if start < end and 0 <= row < grid.rows:
                    layer.rows[row][start:end] = gids[start - left : end - left]
    return len(unpacked)


def _crop(grid: Grid, patches: list[Patch], findings: Findings) -> Grid:
    """An infinite map ends at its last tiles. It begins at Tiled's 0,0 if it can, to keep hexes' names."""
    cols, rows = set(), set()
    for chunk, cells in patches:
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
        findings.warn(
            normalise.THE_MAP,
            f"it is infinite, and Tiled's hex {left},{top} is 0,0 in the game and in its scenario",
            "To have the same numbers in both, untick Infinite in Map Properties.",
        )
    return grid.cropped((left, top), *size)


def _look_up(layer: Layer, document: Document, numbering: Numbering, findings: Findings) -> None:
    """Add a layer's tiles to the document's."""
    gids = set(chain.from_iterable(layer.rows))
    limits.TILES.check(len(gids), layer.where)
    strays = set()
    for gid in sorted(gids - document.tiles.keys()):
        if gid & TILE_BITS:
            try:
                document.tiles[gid] = numbering.tile(gid, layer.where)
            except NoSuchTile:
                document.tiles[gid] = None
                strays.add(gid)
    limits.TILES.check(len(document.tiles), layer.where)
    if strays:
        cells = list(chain.from_iterable(layer.rows))
        found = [position for position, gid in enumerate(cells) if gid in strays]
        row, col = divmod(found[0], document.grid.columns)
        place = f", in hex {document.grid.name(document.grid.layout.hex(col, row))},"
        findings.problems.add(NoSuchTile(layer.where, cells[found[0]], place), len(found))
