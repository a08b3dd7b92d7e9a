"""Puts a board together from the parts of a map."""

from dataclasses import dataclass
from pathlib import Path

from game.content.tiled import objects
from game.content.tiled.adapter import read_document
from game.content.tiled.document import MapFault
from game.content.tiled.hexsides import read_hexsides
from game.content.tiled.terrain import grid_of_ground, read_rows
from game.files import BadFile
from game.rules.board import Board


@dataclass(frozen=True)
class LoadedMap:
    board: Board
    units: tuple[objects.MapUnit, ...]
    warnings: tuple[str, ...]


def load_map(path: Path) -> LoadedMap:
    """Reads a .tmx file. Raises `BadFile` if anything in it cannot be understood."""
    try:
        return _assemble(path)
    except MapFault as fault:
        raise BadFile(path, str(fault)) from fault


def load_board(path: Path) -> Board:
    return load_map(path).board


def _assemble(path: Path) -> LoadedMap:
    warnings: list[str] = []
    document = read_document(path, warnings)
    ground = Board(document.grid.layout, read_rows(document, warnings))
    grid = grid_of_ground(document, warnings)
    shapes = objects.classify(document.shapes, warnings)
    board = Board(
        ground.layout,
        ground.rows,
        hexsides=read_hexsides(shapes, grid, ground),
        places=objects.read_places(shapes["place"], grid, ground),
        areas=objects.read_areas(shapes["area"], grid, ground),
        labels=objects.read_labels(shapes["label"], grid, warnings),
    )
    units = objects.read_units(shapes["unit"], grid, ground)
    return LoadedMap(board, units, tuple(dict.fromkeys(warnings)))
