"""On a large map the computer thinks about the ground round the armies, and still finds its way."""

from msgspec.structs import replace

from game import api
from game.ai.battle.fields import UNREACHABLE
from game.ai.battle.grid import grid_of
from game.ai.battle.theatre import grid_for
from game.content.scenarios import load_scenario
from game.rules.battle.scenario import Objective
from game.rules.battle.terrain import Damage
from game.rules.board import Board
from game.rules.hexes import distance
from game.simulation import Series, play_out
from tests.rules.battle.field import LAYOUT, Field, at, put

PLAIN = Board(LAYOUT, (" ".join(["clear"] * 150),) * 150)


def march(field, turns):
    """Red's captain plays, and Blue only ends its phases."""
    captain = api.computer("captain", 1)
    while field.match.decision and field.state.turn <= turns:
        view = field.match.view()
        field.match.play(captain.choose(view) if view.side == "red" else view.actions()[0])


def test_cells_are_the_open_hexes_row_by_row_and_then_the_tunnels():
    ground = load_scenario("helms-deep").ground(Damage())
    hexes, grid = [*filter(ground.cost, ground.terrain), *ground.all_tunnels], grid_of(ground)
    assert [grid.hexes[cell] for cell in range(grid.size)] == hexes
    assert [grid.cell[hex] for hex in hexes] == [*range(grid.size)]


def test_a_siege_in_the_corner_of_a_plain_looks_at_little_of_the_plain():
    siege = load_scenario("deeping-wall")
    rows = [*siege.board.rows, *[""] * 150][:150]
    plain = tuple(" ".join([*row.split(), *["clear"] * 150][:150]) for row in rows)
    wide = replace(siege, board=replace(siege.board, rows=plain, artwork=None))
    match, _ = play_out(Series(wide, ("captain", "captain")), seed=1)
    assert match.outcome
    assert any(event.kind == "ladder_raised" for step in match.history for event in step)
    assert len(grid_of(match.opening.ground).cell) < 1500


def test_an_army_goes_far_round_a_river_to_its_prize():
    river = PLAIN.with_terrain([LAYOUT.hex(column, 20) for column in range(150) if column != 50], "water")
    prize = Objective("The hill", at("10,30"), 20)
    red, blue = {"orc": put("orcs", "10,10")}, {"man": put("spearmen", "10,60", move=0)}
    field = Field(river, red, blue, objectives=(prize,), turns=40)
    march(field, turns=30)
    assert field.state.holders == {"The hill": "red"}


def test_a_unit_that_has_left_the_theatre_is_reached_and_finds_its_way_back():
    prize = Objective("The hill", at("20,10"), 20)
    red, blue = {"orc": put("orcs", "10,10")}, {"man": put("spearmen", "30,10", move=0)}
    field = Field(PLAIN, red, blue, objectives=(prize,), turns=40)
    field.battle.change("orc", hex=at("20,50"))
    grid = grid_for(field.battle)
    way = grid.walk_to(grid.cell[prize.hex], ())
    assert way[grid.cell[at("20,50")]] == 40
    assert way[grid.cell[at("140,140")]] == UNREACHABLE
    march(field, turns=5)
    assert distance(field["orc"].hex, prize.hex) <= 40 - 4 * field["orc"].move


def test_a_field_is_searched_only_as_far_as_it_is_read():
    grid = grid_of(Field(PLAIN, {"orc": put("orcs", "10,10")}, {}).battle.ground)
    field = grid.field({grid.cell[at("70,70")]: 0}, {}, {})
    assert field[grid.cell[at("73,70")]] == 3
    assert len(field) < 40
