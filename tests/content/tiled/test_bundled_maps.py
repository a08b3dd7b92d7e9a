from functools import cache

import pytest

from game.content.tiled import load_map
from game.files import MAPS
from game.rules.hexes import distance, neighbours
from game.rules.terrains import TERRAINS

BATTLES = (
    "deeping-wall",
    "helms-deep",
    "azanulbizar",
    "dimrill-gate",
    "dwarrowdelf",
    "great-gate",
    "minas-tirith",
)
SKIRMISHES = ("mazarbul", "durins-bridge", "arena")
MAP_NAMES = BATTLES + SKIRMISHES
CLOSED = ("rock", "water", "chasm", "pillar", "tomb", "fissure")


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
            if is_open and terrain not in CLOSED:
                seen.add(there)
                pending.append(there)
    return seen


@pytest.mark.parametrize("name", MAP_NAMES)
def test_no_warnings(name):
    assert bundled(name).warnings == ()


def test_every_terrain_is_used():
    boards = [bundled(name).board for name in (*MAP_NAMES, "moria")]
    assert {terrain for board in boards for terrain in board.terrain.values()} == set(TERRAINS)


@pytest.mark.parametrize(
    ("name", "outside", "inside"),
    [
        ("deeping-wall", (8, 0), (9, 10)),
        ("helms-deep", (18, 0), (20, 16)),
        ("helms-deep", (12, 10), (10, 13)),
        ("azanulbizar", (20, 10), (2, 9)),
        ("dimrill-gate", (24, 8), (13, 7)),
        ("dwarrowdelf", (3, 9), (21, 9)),
        ("dwarrowdelf", (3, 9), (19, 2)),
    ],
)
def test_walls_cannot_be_walked_round(name, outside, inside):
    board = bundled(name).board
    assert board.layout.hex(*inside) not in reachable(board, board.layout.hex(*outside), {"arch"})
    assert board.layout.hex(*inside) in reachable(
        board, board.layout.hex(*outside), {"arch", "gate", "parapet"}
    )


@pytest.mark.parametrize("name", MAP_NAMES)
def test_every_open_hex_can_be_reached(name):
    board = bundled(name).board
    ground = {hex for hex, terrain in board.terrain.items() if terrain not in CLOSED}
    assert reachable(board, min(ground), {"arch", "gate", "parapet", "door"}) == ground


@pytest.mark.parametrize("name", ["deeping-wall", "helms-deep"])
def test_the_culvert_has_one_stream_hex_outside_and_one_inside(name):
    board = bundled(name).board
    [culvert] = [hex for hex, terrain in board.terrain.items() if terrain == "culvert"]
    streams = [hex for hex in neighbours(culvert) if board.terrain[hex] == "stream"]
    assert sorted((hex, culvert) in board.sides for hex in streams) == [False, True]


def test_two_doors_are_the_only_ways_out_of_mazarbul():
    board = bundled("mazarbul").board
    inside = {place.hex for place in board.places if place.name.endswith("Door")}
    chamber = reachable(board, min(inside), set())
    assert chamber == set(board.area("The chamber"))
    assert [side.kind for side in board.hexsides] == ["door", "door"]
    assert {hex for side in board.hexsides for hex in side.between} & chamber == inside


def test_durins_bridge_is_one_hex_wide():
    board = bundled("durins-bridge").board
    span = [hex for hex, terrain in board.terrain.items() if terrain == "bridge"]
    assert [sum(board.terrain[other] == "chasm" for other in neighbours(hex)) for hex in span] == [4] * 4


def test_the_arena_is_the_same_from_either_side():
    board = bundled("arena").board
    pit = board.places[0].hex

    def mirrored(hex):
        return hex._replace(q=2 * pit.q + pit.r - hex.q - hex.r)

    assert all(board.terrain.get(mirrored(hex), "rock") == name for hex, name in board.terrain.items())
    assert set(map(mirrored, board.area("West"))) == set(board.area("East"))
    assert min(distance(a, b) for a in board.area("West") for b in board.area("East")) == 5
