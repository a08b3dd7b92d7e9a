from math import dist

import pytest

from game.content.tiled.grid import Grid
from game.rules.hexes import Layout, neighbours
from tests.content.tiled.tmx import GROUND, line, objects, sides

# Where tmxrasterizer draws hexes 0,0 and 1,1 of a map of 56x64 tiles with a side length of 32.
CENTRES = {
    ("y", "odd"): [(28, 32), (112, 80)],
    ("y", "even"): [(56, 32), (84, 80)],
    ("x", "odd"): [(28, 32), (72, 128)],
    ("x", "even"): [(28, 64), (72, 96)],
}
every_layout = pytest.mark.parametrize(("axis", "index"), CENTRES)


@every_layout
def test_centres_are_where_tiled_draws_them(axis, index):
    grid = Grid(Layout(axis, index), 4, 3, 56, 64, 32)
    assert [grid.centre(grid.layout.hex(n, n)) for n in (0, 1)] == CENTRES[axis, index]


@every_layout
@pytest.mark.parametrize("size", [(56, 64, 32), (120, 40, 10), (14, 12, 6)])
def test_hexes_own_their_outlines_and_share_their_corners(axis, index, size):
    grid = Grid(Layout(axis, index), 4, 3, *size)
    for hex in (grid.layout.hex(col, row) for col in range(-1, 4) for row in range(-1, 4)):
        x, y = grid.centre(hex)
        for corner, spot in grid.corners(hex).items():
            assert grid.hex_at((x + (spot[0] - x) * 0.97, y + (spot[1] - y) * 0.97)) == hex
            assert all(dist(grid.corners(other)[corner], spot) == 0 for other in corner)


@every_layout
def test_a_polygon_round_a_hex_marks_its_six_sides(maps, axis, index):
    x, y = CENTRES[axis, index][1]
    outline = {"y": "0,-32 28,-16 28,16 0,32 -28,16 -28,-16", "x": "28,0 16,32 -16,32 -28,0 -16,-32 16,-32"}
    ring = line("parapet", outline[axis], "polygon", x=x, y=y)
    loaded = maps.load(GROUND, objects(ring), staggeraxis=axis, staggerindex=index)
    around = neighbours(loaded.board.layout.hex(1, 1))
    assert set(sides(loaded)) == {("parapet", loaded.board.name(hex), "1,1") for hex in around}


def test_an_odd_side_length_warns_where_tiled_drifts(maps):
    assert maps.load(GROUND, hexsidelength=31).warnings == ()
    assert "even" in maps.load(GROUND, hexsidelength=31, staggeraxis="x").warnings[0]
