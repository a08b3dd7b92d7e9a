"""Loads a Tiled map, and puts a board together from its parts."""

from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from game.content.errors import ErrorCollector, MapError, map_messages
from game.content.tiled import areas, objects, style
from game.content.tiled.artwork import read_artwork
from game.content.tiled.derived_parapets import with_derived_parapets
from game.content.tiled.document_reader import read_document
from game.content.tiled.hexsides import read_hexsides
from game.content.tiled.images import MapImages
from game.content.tiled.map_files import MapFiles
from game.content.tiled.properties import is_ticked, key_of
from game.content.tiled.terrain import read_terrain
from game.files import BadFile
from game.rules.board import Board


@dataclass(frozen=True)
class LoadedMap:
    board: Board
    units: tuple[objects.MapUnit, ...]
    warnings: tuple[str, ...]
    # Itself, and its tilesets, templates and pictures.
    files: frozenset[Path] = field(default=frozenset(), compare=False)


def load_map(path: Path) -> LoadedMap:
    """Reads a map in XML or JSON. Raises `BadFile`, with every problem found, if any of it makes no sense."""
    errors = ErrorCollector(limit=None)  # the limits on a map bound its problems
    try:
        if loaded := _assemble(path, errors):
            return loaded
    except MapError as error:
        errors.add(*error.problems)
    raise BadFile(path, *map_messages(errors.problems))


def load_board(path: Path) -> Board:
    return load_map(path).board


def _assemble(path: Path, errors: ErrorCollector) -> LoadedMap | None:
    """None if any problem was found."""
    files = MapFiles(path)
    document = read_document(path, files, errors)
    if document is None:
        return None
    ground = read_terrain(document, errors)
    shapes = objects.classify(document.shapes, errors)
    areas.check_areas(shapes["area"], ground.grid, files.budget)
    # Hexsides and areas are the slowest, so they come after everything that may be past a limit.
    board = replace(
        ground.board,
        title=objects.checked_label(document.properties.get("title", ""), "the map"),
        caption=objects.checked_label(document.properties.get("caption", ""), "the map"),
        style=style.read_style(document, errors),
        places=objects.read_places(shapes["place"], ground, errors),
        labels=objects.read_labels(shapes["label"], ground.grid, errors),
        hexsides=read_hexsides(shapes, ground, errors),
        areas=areas.read_areas(shapes["area"], ground, errors),
    )
    with errors.catch():
        board = replace(board, is_dark=is_ticked(document.properties, "dark", "the map"))
    with errors.catch():
        settings = {key_of(name): value for name, value in document.properties.items()}
        if is_ticked(settings, "auto_parapets", "the map") and not errors.problems:
            board = replace(board, hexsides=with_derived_parapets(board, settings.get("outside", ""), errors))
    if ground.is_complete:  # or a place may lie on ground that could not be read
        style.check_art(board.as_painted, errors)
    units = objects.read_units(shapes["unit"], ground, errors)
    if errors.problems:
        return None
    images = MapImages(path.parent, files, errors)
    artwork = read_artwork(document, ground, shapes["unit"], images, errors)
    files.used |= images.paths(artwork)
    warnings = tuple(map_messages(errors.warnings))
    return LoadedMap(replace(board, artwork=artwork), units, warnings, frozenset(files.used))
