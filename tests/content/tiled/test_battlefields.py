"""Every bundled battlefield is sound from every direction."""

from functools import cache
from itertools import combinations

import pytest

from game.content.skirmish.battlefields import build_battlefield
from game.content.tiled import load_map
from game.files import MAPS
from game.rules.hexes import distance
from game.rules.pathfinding import cheapest
from game.rules.skirmish.battlefields import POOL, WAY_AREAS
from game.rules.skirmish.terrain import Ground, Obstacles

IDS = sorted(path.stem for path in (MAPS / "battlefields").glob("*.tmx"))
# Fourteen foes, one of them large, and two hexes to spare.
ROOM = 18


@cache
def loaded(id):
    return load_map(MAPS / "battlefields" / f"{id}.tmx")


def steps_from(ground, hexes):
    """A large figure goes in file where the way is narrow, so it can take any walk."""
    return cheapest(hexes, lambda hex: [(to, 1) for to, _ in ground.exits(hex)]).cost


def ways_of(board):
    return [area.hexes for area in board.areas if area.name in WAY_AREAS.values()]


@pytest.mark.parametrize("id", IDS)
def test_a_fight_can_come_from_any_two_ways(id):
    board = build_battlefield(id, loaded(id).board).board
    ground, columns, rows = Ground(board, Obstacles()), len(board.rows[0].split()), len(board.rows)
    assert loaded(id).warnings == ()
    assert columns <= 23 and rows <= 13
    edges = {"west": (0, 0), "east": (0, columns - 1), "north": (1, 0), "south": (1, rows - 1)}
    for way, (axis, line) in edges.items():
        for hexes in (area.hexes for area in board.areas if area.name == WAY_AREAS[way]):
            assert 2 <= len(hexes) <= 5
            assert {board.layout.cell(hex)[axis] for hex in hexes} == {line}
            steps = steps_from(ground, hexes)
            assert steps.keys() == ground.floor.keys()
            assert sum(count <= 6 for count in steps.values()) >= ROOM
    for one, other in combinations(ways_of(board), 2):
        assert 10 <= min(map(steps_from(ground, one).get, other)) <= 24


@pytest.mark.parametrize("id", ["doors", "cistern", "star-cave"])
def test_the_shortest_walk_between_any_two_ways_passes_within_two_hexes_of_the_pool(id):
    board = loaded(id).board
    ground, pool = Ground(board, Obstacles()), board.area(POOL)
    assert {board.terrain[hex] for hex in pool} == {"water"}
    assert "stream" in board.terrain.values()
    for one, other in combinations(ways_of(board), 2):
        out, back = ground.distances(one), ground.distances(other)
        shortest = min(map(out.get, other))
        walk = [hex for hex in out if out[hex] + back[hex] == shortest]
        assert min(distance(hex, deep) for hex in walk for deep in pool) <= 2


def test_each_has_its_own_title_idea_shape_and_style():
    boards = [loaded(id).board for id in IDS]
    for field in ("title", "caption", "rows", "style"):
        assert len({getattr(board, field) for board in boards} - {"", "country"}) == len(IDS) == 26
    assert sum(len(ways_of(board)) == 4 for board in boards) > len(IDS) / 2
