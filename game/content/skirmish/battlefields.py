"""Reads a Tiled map as a battlefield, which any two forces can enter."""

from pathlib import PurePath

from msgspec.structs import replace

from game.content.errors import ContentError, ErrorCollector
from game.content.skirmish.doors import read_doors
from game.rules.board import Board
from game.rules.skirmish.battlefields import Battlefield, fault


def build_battlefield(file: str, board: Board) -> Battlefield:
    """Its id is the name of its file, and its doors stand open."""
    doorways = tuple(replace(door, starts_open=True) for door in read_doors((), board, ErrorCollector()))
    field = Battlefield(id=PurePath(file.replace("\\", "/")).stem, board=board, doorways=doorways)
    if words := fault(field):
        raise ContentError(f"the battlefield {file!r} {words}")
    return field
