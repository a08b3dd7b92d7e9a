"""Puts a board together from the parts of a map."""

from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from game.content.tiled import areas, objects
from game.content.tiled.artwork import read_artwork
from game.content.tiled.document_reader import read_document
from game.content.tiled.faults import Findings, MapFault
from game.content.tiled.hexsides import read_hexsides
from game.content.tiled.images import MapImages
from game.content.tiled.map_files import Sources
from game.content.tiled.terrain import read_ground
from game.files import BadFile
from game.rules.board import Board


@dataclass(frozen=True)
class LoadedMap:
    board: Board
    units: tuple[objects.MapUnit, ...]
    warnings: tuple[str, ...]


def load_map(path: Path) -> LoadedMap:
    """Reads a map in XML or JSON. Raises `BadFile`, with every problem found, if any of it makes no sense."""
    findings, loaded = Findings(), None
    try:
        loaded = _assemble(path, findings)
    except MapFault as fault:
        findings.problems.add(fault)
    if loaded is None:
        raise BadFile(path, *findings.problems.lines())
    return loaded


def load_board(path: Path) -> Board:
    return load_map(path).board


def _assemble(path: Path, findings: Findings) -> LoadedMap | None:
    """None if any problem was found."""
    sources = Sources()
    document = read_document(path, sources, findings)
    if document is None:
        return None
    ground = read_ground(document, findings)
    shapes = objects.classify(document.shapes, findings)
    areas.check_areas(shapes["area"], ground.grid, sources.budget)
    # Hexsides and areas are the slowest, so they come after everything that may be past a limit.
    board = replace(
        ground.board,
        title=objects.short(document.properties.get("title", ""), "the map"),
        caption=objects.short(document.properties.get("caption", ""), "the map"),
        places=objects.read_places(shapes["place"], ground, findings),
        labels=objects.read_labels(shapes["label"], ground.grid, findings),
        hexsides=read_hexsides(shapes, ground, findings),
        areas=areas.read_areas(shapes["area"], ground, findings),
    )
    units = objects.read_units(shapes["unit"], ground, findings)
    if findings.problems.lines():
        return None
    artwork = read_artwork(
        document, ground, shapes["unit"], MapImages(path.parent, sources, findings), findings
    )
    return LoadedMap(replace(board, artwork=artwork), units, findings.warnings.lines())
