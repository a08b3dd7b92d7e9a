"""A contact on the map of its place or passage."""

import pytest
from msgspec.structs import replace

from game.inspection import describe
from game.rules.expedition import actions as do
from game.rules.expedition import map_fights
from game.rules.skirmish.battlefields import WAY_AREAS
from game.rules.skirmish.position import Casualty
from game.rules.skirmish.rules import RULES as SKIRMISH
from tests.rules.expedition.positions import ExpeditionGame, finish, long_dark, whole_long_dark


def cell(col, row):
    return long_dark().board.layout.hex(col, row)


def fallen_on(hex, kind, band, came_from=None, scenario=None, **party):
    party |= {"came_from": came_from}
    game = ExpeditionGame(hex, (kind, band), scenario=scenario, party=party, phase="shadow")
    game.play(do.Prowl("b1", hex))
    return game


def on_the_map(game):
    assert "fought_on_map" in [event.kind for event in game.play(do.GiveBattle(on_map=True))]
    return game.position.inner


def test_every_hex_has_a_battlefield_and_inspect_names_each_places():
    scenario = whole_long_dark()
    assert all(scenario.battlefield(hex) for hex in scenario.board.terrain if hex in scenario.ground)
    assert len({place["battlefield"] for place in describe(scenario.board)["places"]}) >= 14


@pytest.mark.parametrize(
    ("band", "came_from", "ways"),
    [
        (cell(32, 17), cell(30, 17), ("west", "east")),
        (cell(30, 17), cell(32, 17), ("east", "west")),
        (cell(30, 17), cell(30, 17), ("east", "west")),  # overtaken, the heroes stand towards the way on
    ],
)
def test_each_side_stands_towards_the_way_that_it_came(band, came_from, ways):
    skirmish = on_the_map(fallen_on(cell(31, 17), "troll", band, came_from))
    ours, theirs = (skirmish.ground.distances(skirmish.scenario.board.area(WAY_AREAS[way])) for way in ways)
    assert skirmish.scenario.id == "kings-hall"
    assert (skirmish.scenario.sides[0].retreat, skirmish.scenario.sides[0].exit) == tuple(
        map(WAY_AREAS.get, ways)
    )
    for figure in skirmish.state.figures.values():
        assert (ours[figure.hex] < theirs[figure.hex]) == (figure.side == "company")


@pytest.mark.parametrize(("pace", "deploying"), [("creep", [True, True]), ("march", [False, True])])
def test_a_warned_side_deploys(pace, deploying):
    game = ExpeditionGame(cell(31, 17), ("soldiers", cell(34, 17)), party={"pace": pace}, phase="shadow")
    game.position.trace(replace(game.horde.trail[0], how="seen", watch=1))
    game.play(do.Prowl("b1", cell(32, 17)))
    assert [side.deploys for side in on_the_map(game).scenario.sides] == deploying


def test_the_watcher_rises_in_the_pool_of_its_own_place():
    cistern = long_dark().main_hex("The High Cistern")
    skirmish = on_the_map(fallen_on(long_dark().ground.exits[cistern][0], "watcher", cistern))
    assert skirmish["watcher-1"].hex in skirmish.scenario.board.area("The pool")


def test_the_company_has_torches_only_while_it_has_light():
    for is_lit in (True, False):
        skirmish = on_the_map(fallen_on(cell(31, 17), "soldiers", cell(32, 17), is_lit=is_lit))
        assert bool(skirmish["frodo"].light) == is_lit


def test_the_largest_forces_fit_every_battlefield_between_its_ways():
    game = fallen_on(cell(31, 17), "troll", cell(32, 17))
    met = game.position.contact
    band = replace(met.bands[0], foes=("cave-troll", "balrog", *["orc-soldier"] * 12))
    for name, field in game.scenario.maps.items():
        places = tuple(replace(place, battlefield=name) for place in game.scenario.board.places)
        game.position.scenario = replace(game.scenario, board=replace(game.scenario.board, places=places))
        for ways in zip(field.ways, (*field.ways[1:], field.ways[0]), strict=True):
            game.position.state.contact = replace(met, bands=(band,), ways=ways)
            fight = map_fights.skirmish_scenario(game.position)
            SKIRMISH.restore(fight, SKIRMISH.opening(fight).state)


@pytest.mark.parametrize(("fate", "winner"), [("unconscious", None), ("dead", "shadow")])
def test_one_who_must_live_is_carried_off_if_he_can_be(fate, winner):
    game = fallen_on(cell(31, 17), "soldiers", cell(32, 17), scenario=replace(long_dark(), vital=("frodo",)))
    skirmish = on_the_map(game)
    skirmish.state.casualties = (Casualty("frodo", skirmish["frodo"].hex, fate),)
    skirmish.remove("frodo")
    finish(game, "shadow")
    assert (game.state.outcome and game.state.outcome.winner) == winner


@pytest.mark.parametrize(("winner", "loss"), [("company", 0), ("shadow", 6)])
def test_a_company_that_flees_from_a_map_is_pursued(winner, loss):
    game = fallen_on(cell(31, 17), "soldiers", cell(32, 17))
    on_the_map(game)
    finish(game, winner)
    assert {hero.max_endurance - hero.endurance for hero in game.party.heroes} == {loss}


def test_the_spent_are_overtaken_in_a_pursuit():
    spent = {"gimli": {"endurance": 6}, "legolas": {"endurance": 6, "wounds": 1}}
    heroes = tuple(replace(hero, **spent.get(hero.id, {})) for hero in long_dark().heroes)
    game = fallen_on(cell(31, 17), "soldiers", cell(32, 17), heroes=heroes)
    on_the_map(game)
    finish(game, "shadow")
    gimli = game.party.hero("gimli")
    assert (gimli.endurance, gimli.wounds, game.state.fallen) == (1, 1, ("legolas",))
