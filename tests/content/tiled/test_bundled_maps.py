from functools import cache

import pytest

from game.content.tiled import load_map
from game.files import MAPS
from game.rules.board import TERRAINS
from game.rules.hexes import neighbours

BATTLES = ("deeping-wall", "helms-deep", "azanulbizar", "dimrill-gate")


@cache
def bundled(name):
    return load_map(MAPS / f"{name}.tmx")


def reachable(board, start, crossing):
    """Where foot can walk with no ladder, through the given kinds of hexside."""
    seen, pending = {start}, [start]
    while pending:
        here = pending.pop()
        for there in set(neighbours(here)) - seen:
            terrain, side = board.terrain.get(there, "rock"), board.sides.get((here, there))
            is_open = side.kind in crossing if side else "tower" not in (terrain, board.terrain[here])
            if is_open and terrain not in ("rock", "water", "chasm"):
                seen.add(there)
                pending.append(there)
    return seen


@pytest.mark.parametrize("name", BATTLES)
def test_no_warnings(name):
    assert bundled(name).warnings == ()


def test_every_terrain_is_used():
    assert {terrain for name in BATTLES for terrain in bundled(name).board.terrain.values()} == set(TERRAINS)


@pytest.mark.parametrize(
    ("name", "outside", "inside"),
    [
        ("deeping-wall", (8, 0), (9, 10)),
        ("helms-deep", (18, 0), (20, 16)),
        ("helms-deep", (12, 10), (10, 13)),
        ("azanulbizar", (20, 10), (2, 9)),
        ("dimrill-gate", (24, 8), (13, 7)),
    ],
)
def test_walls_cannot_be_walked_round(name, outside, inside):
    board = bundled(name).board
    assert board.layout.hex(*inside) not in reachable(board, board.layout.hex(*outside), {"arch"})
    assert board.layout.hex(*inside) in reachable(
        board, board.layout.hex(*outside), {"arch", "gate", "parapet"}
    )


@pytest.mark.parametrize("name", BATTLES)
def test_every_open_hex_can_be_reached(name):
    board = bundled(name).board
    ground = {hex for hex, terrain in board.terrain.items() if terrain not in ("rock", "water", "chasm")}
    assert reachable(board, board.places[0].hex, {"arch", "gate", "parapet"}) == ground


@pytest.mark.parametrize("name", ["deeping-wall", "helms-deep"])
def test_the_culvert_has_one_stream_hex_outside_and_one_inside(name):
    board = bundled(name).board
    [culvert] = [hex for hex, terrain in board.terrain.items() if terrain == "culvert"]
    streams = [hex for hex in neighbours(culvert) if board.terrain[hex] == "stream"]
    assert sorted((hex, culvert) in board.sides for hex in streams) == [False, True]
