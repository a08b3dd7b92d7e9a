"""How the battle player reads a map, and the plans that it makes there."""

import pytest
from msgspec.structs import replace

from game import api
from game.ai.battle.grid import grid_of
from game.ai.battle.regions import regions_of
from game.ai.levels import advise
from game.rules.battle.movement import Move
from game.rules.battle.scenario import Objective
from game.rules.battle.terrain import Damage
from game.rules.battle.turn import EndPhase
from game.rules.hexes import distance
from tests.ai.battle import fortresses
from tests.ai.battle.fortresses import army
from tests.ai.playing import play, play_turn
from tests.rules.battle.field import OPEN, Field, at, name_of, put

each_seed = pytest.mark.parametrize("seed", range(3))


def regions(scenario):
    """By their objectives: the hexes by which each is entered, and what lies before it."""
    hexes, found = grid_of(scenario.ground(Damage())).hexes, regions_of(scenario).all
    names = [", ".join(objective.name for objective in region.objectives) for region in found]
    return {
        name: (
            {scenario.board.name(hexes[inside]) for _, inside in region.entries},
            None if region.behind is None else names[region.behind],
        )
        for name, region in zip(names, found, strict=True)
    }


def field_in(scenario, red, blue, **terms):
    return Field(scenario.board, red, blue, objectives=scenario.objectives, **terms)


def plan(field, seed):
    return advise(field.match.view(), seed).intention


def test_a_citadel_is_read_as_lying_behind_the_town():
    found = regions(fortresses.two_rings())
    assert {name: before for name, (_, before) in found.items()} == {
        "The Market": None,
        "The Citadel": "The Market",
    }
    assert found["The Citadel"][0] == {"5,9", "6,8", "7,8", "8,8", "9,8", "9,9"}


def test_a_pass_is_read_as_a_chokepoint():
    way_in, before = regions(fortresses.gorge())["The Hoard"]
    assert before == "The Yard" and len(way_in) == 1 and way_in < {"4,9", "4,10"}


def test_forts_that_stand_apart_are_separate_regions():
    (west, before_west), (east, before_east) = regions(fortresses.twin_forts()).values()
    assert before_west is before_east is None
    assert max(at(name).q for name in west) < min(at(name).q for name in east)


def test_the_names_of_a_map_change_nothing():
    scenario = fortresses.gorge()
    renamed = tuple(replace(goal, name=f"{goal.name} too") for goal in scenario.objectives)
    first, second = (
        play(fortresses.begin(variant, 1), ("captain", "captain"), 1, turns=4).position.state.units
        for variant in (scenario, replace(scenario, id="other", title="Other", objectives=renamed))
    )
    assert first == second != {unit.id: unit for unit in scenario.units}


@each_seed
def test_it_masses_against_one_stretch_and_feints_at_another(seed):
    scenario = fortresses.two_rings()
    match = play(fortresses.begin(scenario, seed), ("captain", "captain"), seed, turns=0)
    thrusts = {thrust.kind: thrust.end for thrust in advise(match.view(), seed).intention.thrusts}
    assert distance(thrusts["attack"], thrusts["feint"]) >= 4
    play(match, ("captain", "captain"), seed, turns=1)
    foot = [unit.hex for unit in match.position.army("red") if unit.is_foot and not unit.fire]
    at_the_feint = sum(distance(hex, thrusts["feint"]) < distance(hex, thrusts["attack"]) for hex in foot)
    assert 0 < at_the_feint < len(foot) / 2


@each_seed
def test_it_falls_back_to_the_pass_when_the_wall_is_lost(seed):
    red = army("r", ("uruk-hai", "8,5 8,5 9,5 9,5 10,5 10,5 9,6 9,6 10,6 10,6"), ("orcs", "9,4"))
    field = field_in(fortresses.gorge(), red, army("b", ("dwarf-axes", "3,7 4,7 3,6")), side="blue", turn=14)
    assert plan(field, seed).sentences[0] == "Fall back on the Hoard with 3 units."
    play_turn(field, seed)
    assert {"4,9", "4,10"} & {name_of(unit.hex) for unit in field.battle.army("blue")}


@each_seed
def test_a_king_leaves_a_ward_that_has_been_entered(seed):
    red = army("r", ("uruk-hai", "3,5 3,5 4,5 3,4 3,4 4,4 4,4"))
    blue = army("b", ("guards", "8,6 8,6 6,6")) | {"king": put("leader", "8,6", grade=2, must_survive=True)}
    field = field_in(fortresses.two_rings(), red, blue, side="blue")
    play_turn(field, seed)
    assert field["king"].hex.r >= 8 and field.battle.troops(field["king"].hex)


@each_seed
def test_on_the_last_turn_it_takes_points_at_any_risk(seed):
    hill = (Objective("The Hill", at("5,3"), 10, "red"),)
    red = army("r", ("troll", "8,3"), ("uruk-hai", "7,2 7,2 7,4 7,4"))

    def takes_it(turn):
        field = Field(OPEN, red, {"bow": put("archers", "1,3")}, objectives=hill, side="blue", turn=turn)
        play_turn(field, seed)
        return field.state.holders["The Hill"] == "blue"

    assert (takes_it(5), takes_it(20)) == (False, True)


@each_seed
def test_no_ladder_gets_a_free_climb_to_the_stair(seed):
    match = api.new_game("deeping-wall", seed=seed)
    hex = match.scenario.board.layout.hex
    while match.position.state.phase != "move":
        match.play(EndPhase())
    for start, end in (5, 5), (8, 8), (9, 7), (10, 9), (11, 11), (12, 12):
        match.play(Move(tuple(unit.id for unit in match.position.stack(hex(start, 2))), hex(end, 5)))
    while match.position.state.side == "isengard":
        match.play(EndPhase())
    play(match, ("captain", "captain"), seed, turns=1)
    assert match.position.troops(hex(5, 6))
    play(match, ("captain", "captain"), seed, turns=2)
    assert match.position.state.holders["The Stair"] == "rohan"


@each_seed
def test_helms_deep_opens_with_the_wall_manned_and_the_king_indoors(seed):
    match = play(api.new_game("helms-deep", seed=seed), ("captain", "captain"), seed, turns=1)
    cell, rohan = match.scenario.board.layout.cell, match.position.army("rohan")
    assert sum(cell(unit.hex)[0] >= 16 and cell(unit.hex)[1] in (11, 12) for unit in rohan) >= 6
    assert [cell(unit.hex)[1] >= 9 for unit in rohan if unit.name == "Théoden"] == [True]
