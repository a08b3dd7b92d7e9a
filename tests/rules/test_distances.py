"""Distances over a large map are those of a whole search, at the cost of what is asked."""

import random

from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.rules.board import Board
from game.rules.distances import POCKET, LazyDistances
from game.rules.expedition.passages import Ground as Passages
from game.rules.hexes import Layout, distance, neighbours
from game.rules.pathfinding import cheapest
from game.rules.skirmish.terrain import Ground, Obstacles

LAYOUT = Layout("y", "odd")
HALL = Board(LAYOUT, (" ".join(["floor"] * 150),) * 150)


def cave(layout, seed):
    lots = random.Random(seed)
    rows = (" ".join(lots.choices(["floor", "rubble", "rock"], [3, 1, 3], k=20)) for _ in range(20))
    return Board(layout, tuple(rows))


def counted(ground):
    """Its steps, and the hexes from which they have been asked for."""
    asked = []
    return lambda hex: asked.append(hex) or ground.exits(hex), asked


def test_they_are_those_of_a_whole_search_in_whatever_order_they_are_read():
    for seed in range(5):
        ground, lots = Ground(cave(LAYOUT, seed), Obstacles()), random.Random(seed)
        starts, hexes = lots.sample([*ground.floor], 2), lots.sample([*ground.terrain], 400)
        whole, lazy = cheapest(starts, ground.exits).cost, LazyDistances(starts, ground.exits, ground.floor)
        assert [lazy.get(hex) for hex in hexes] == [whole.get(hex) for hex in hexes]
        assert dict(lazy) == whole


def test_a_near_hex_costs_a_small_search():
    steps, asked = counted(ground := Ground(HALL, Obstacles()))
    assert LazyDistances([LAYOUT.hex(70, 70)], steps, ground.floor)[LAYOUT.hex(73, 70)] == 3
    assert len(asked) < 40


def test_a_walled_hex_is_found_to_be_out_of_reach_without_searching_the_map():
    cell = LAYOUT.hex(140, 140)
    steps, asked = counted(ground := Ground(HALL, Obstacles(walls=neighbours(cell))))
    away = LazyDistances([LAYOUT.hex(10, 10)], steps, ground.floor)
    assert cell not in away and neighbours(cell)[0] not in away
    assert len(asked) < POCKET + 10


def test_beyond_its_horizon_it_goes_as_the_crow_flies():
    start, far = LAYOUT.hex(10, 10), LAYOUT.hex(140, 140)
    steps, asked = counted(ground := Ground(HALL, Obstacles()))
    assert LazyDistances([start], steps, ground.floor, horizon=2000)[far] == distance(start, far)
    assert len(asked) < 2000 + POCKET


def test_the_narrows_are_the_hexes_with_two_ways_out_that_do_not_touch():
    for seed, layout in enumerate(Layout(axis, index) for axis in "xy" for index in ("odd", "even")):
        board = cave(layout, seed)
        ground = Passages(board, closed={*[*board.terrain][::17]})
        exits = {hex: ground.exits[hex] for hex in board.terrain if hex in ground}
        assert [*ground.narrows()] == [hex for hex, to in exits.items() if len(to) == 2 and distance(*to) > 1]


def test_a_wide_hall_beside_moria_is_not_searched_for_the_way_across():
    moria = load_scenario("long-dark")
    rows = [*moria.board.rows, *[""] * 150][:150]
    wide = tuple(" ".join([*row.split(), *["floor"] * 150][:150]) for row in rows)
    ground = Passages(replace(moria.board, rows=wide))
    assert ground.distance(moria.start, moria.exits[0]) <= moria.ground.distance(moria.start, moria.exits[0])
    assert len(ground.exits) < 2 * POCKET
