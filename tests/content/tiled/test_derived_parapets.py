"""Parapets that the game derives from the masonry, where a map asks."""

import re

from game.content.battle.fortress_warnings import fortress_warnings
from game.content.errors import ErrorCollector
from game.content.new_scenario import write_scenario
from game.content.tiled import load_board, load_map
from game.content.tiled.derived_parapets import with_derived_parapets
from game.rules.board import Board, Hexside, Place
from game.rules.hexes import Hex, Layout, distance, neighbours
from tests.content.tiled.tmx import CLEAR, GROUND, WALL, layer, properties

LAYOUT = Layout("y", "odd")
MIDDLE = LAYOUT.hex(10, 10)


def board(terrain_at, **more):
    rows = (" ".join(terrain_at(LAYOUT.hex(col, row)) for col in range(21)) for row in range(21))
    return Board(LAYOUT, tuple(rows), **more)


def rings(**radii):
    return lambda hex: next((name for name in radii if distance(hex, MIDDLE) in radii[name]), "clear")


def derive(land, outside=""):
    errors = ErrorCollector()
    sides = with_derived_parapets(land, outside, errors)
    return {side.between for side in sides if side.kind == "parapet"}, errors.warnings


def outer_faces(land, *radii):
    walls = [hex for hex in land.terrain if distance(hex, MIDDLE) in radii]
    return {
        (to, hex) for hex in walls for to in neighbours(hex) if distance(to, MIDDLE) > distance(hex, MIDDLE)
    }


def test_each_of_three_rings_faces_outwards_however_thick_or_moated():
    land = board(rings(wall=(1, 4, 7, 8), water=(5, 9)))
    assert derive(land) == (outer_faces(land, 1, 4, 8), [])


def test_a_river_does_not_put_its_far_bank_inside():
    ring = rings(wall=(4,))
    land = board(lambda hex: "water" if hex.r == 10 and distance(hex, MIDDLE) > 4 else ring(hex))
    assert derive(land) == (outer_faces(land, 4), [])


def test_gates_and_arches_are_drawn_on_top():
    gate, arch = ((Hex(MIDDLE.q + 5 * way, 10), Hex(MIDDLE.q + 4 * way, 10)) for way in (1, -1))
    land = board(rings(wall=(4,)), hexsides=(Hexside("gate", gate), Hexside("arch", arch)))
    assert derive(land)[0] == outer_faces(land, 4) - {gate, arch}


def test_a_cross_wall_faces_as_its_gate_does_though_that_ward_is_the_smaller():
    ring, gate = rings(wall=(7,)), (Hex(MIDDLE.q + 2, 6), Hex(MIDDLE.q + 2, 7))
    land = board(
        lambda hex: "wall" if hex.r == 7 and distance(hex, MIDDLE) < 7 else ring(hex),
        hexsides=(Hexside("gate", gate),),
    )
    inner = derive(land)[0] - outer_faces(land, 7)
    assert inner and {(outer.r, wall.r) for outer, wall in inner} == {(6, 7)}


def test_a_wall_across_the_map_asks_which_side_is_outside():
    land = board(lambda hex: "wall" if hex.r == 8 else "clear", places=(Place("Camp", Hex(3, 1)),))
    assert '"outside"' in derive(land)[1][0].cure
    faces, warnings = derive(land, "camp")
    assert {outer.r for outer, _ in faces} == {7} and not warnings


def test_only_a_map_that_asks_has_them(maps):
    assert not maps.load(GROUND).board.hexsides
    [warning] = maps.load(properties(auto_parapets="true"), GROUND).warnings
    assert "shuts nothing in" in warning
    wall = layer({(col, 1): WALL for col in range(4)}, fill=CLEAR)
    assert '"Nowhere"' in maps.refusal(properties(auto_parapets="true", outside="Nowhere"), wall)


def test_the_fortress_template_needs_no_line():
    path = write_scenario("Fort", "battle").with_suffix(".tmx")
    drawn = load_board(path)
    text = re.sub(r'(?s)<object id="1".*?</object>', "", path.read_text())
    path.write_text(text.replace("<tileset", properties(auto_parapets="true") + "<tileset"))
    loaded = load_map(path)
    assert loaded.board.hexsides == tuple(s for s in drawn.hexsides if drawn.terrain[s.between[0]] != "rock")
    assert not [*loaded.warnings, *fortress_warnings(loaded.board)]
