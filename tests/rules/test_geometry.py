"""Hex coordinates, lines and cheapest paths."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from game.rules.hex_lines import trace
from game.rules.hexes import Hex, Layout, distance, neighbours
from game.rules.pathfinding import cheapest

NUMBERS = st.integers(-12, 12)
HEXES = st.builds(Hex, NUMBERS, NUMBERS, st.just(0))


@given(st.sampled_from("xy"), st.sampled_from(["odd", "even"]), NUMBERS, NUMBERS)
def test_a_cell_comes_back_from_its_hex(axis, index, col, row):
    layout = Layout(axis, index)
    assert layout.cell(layout.hex(col, row)) == (col, row)


@given(HEXES, HEXES)
def test_a_line_goes_from_neighbour_to_neighbour_and_is_the_same_backwards(start, end):
    lines = trace(start, end)
    for line in lines:
        assert (line[0], line[-1]) == (start, end)
        assert all(distance(a, b) == 1 for a, b in pairwise(line))
    assert sorted(lines) == sorted(line[::-1] for line in trace(end, start))


def test_the_cheapest_path_goes_round_dear_ground_and_keeps_to_its_limit():
    start, bog, end = Hex(0, 0), Hex(1, 0), Hex(2, 0)
    routes = cheapest(
        [start], lambda hex: ((other, 3 if other == bog else 1) for other in neighbours(hex)), limit=3
    )
    assert routes.cost[end] == 3 and bog not in routes.path(end)
    assert Hex(3, 0) not in routes.cost
