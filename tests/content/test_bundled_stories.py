"""The story events, epilogues and pictures of the bundled battles and skirmishes."""

import tomllib
from functools import cache
from pathlib import Path

import pygame
import pytest

from game import api
from game.rules.rule_set import Outcome
from game.rules.story import epilogue_for

ROOT = Path(__file__).parents[2]
PICTURES = sorted((ROOT / "assets" / "story").glob("*.svg"))
BACKDROPS = sorted((ROOT / "assets" / "backdrops").glob("*.svg"))
SCENARIOS = [
    path
    for folder in ("maps", "maps/balin")
    for path in sorted((ROOT / folder).glob("*.toml"))
    if tomllib.loads(path.read_text(encoding="utf-8"))["rules"] in ("battle", "skirmish")
]
each_scenario = pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)


@cache
def captains_game(scenario, seed):
    match, player = api.new_game(scenario, seed=seed), api.computer("captain", seed)
    while match.decision:
        match.play(player.choose(match.view()))
    return match


def test_a_game_of_helms_deep_meets_some_of_its_story_and_not_always_the_same():
    games = [captains_game("helms-deep", seed) for seed in range(3)]
    stories = [frozenset(match.position.state.told) for match in games]
    assert len(games[0].scenario.story) >= 20
    assert all(6 <= len(told) <= 12 for told in stories), stories
    assert len(set(stories)) == len(stories)


def test_each_fallen_lord_of_rohan_and_gandalfs_coming_is_told_once():
    for seed in range(3):
        match = captains_game("helms-deep", seed)
        scenario, state = match.scenario, match.position.state
        told = [(entry.trigger, entry.name) for entry in scenario.story if entry.id in state.told]
        lost = {scenario.roster[id].name for id in state.lost}
        for name in ("Théoden", "Éomer", "Gamling", "Aragorn"):
            assert told.count(("falls", name)) == (name in lost)
        assert told.count(("arrives", "Gandalf")) == (state.turn >= scenario.dawn)


def test_mazarbul_announces_the_troll_and_the_east_door():
    assert {"troll", "east-door"} <= set(captains_game("mazarbul", 0).position.state.told)


@pytest.mark.parametrize("path", [ROOT / "maps/mazarbul.toml", ROOT / "maps/balin/escape.toml"])
def test_the_east_door_is_announced_on_the_turn_that_it_can_be_opened(path):
    scenario = api.new_game(path).scenario
    [door] = [doorway for doorway in scenario.doorways if doorway.opens_from]
    assert scenario.story_by_id["east-door"].number == door.opens_from


@each_scenario
def test_every_outcome_has_an_epilogue(path):
    position = api.new_game(path).position.copy()
    outcomes = [Outcome(None, "draw", "")] + [
        Outcome(side.id, degree, "")
        for side in position.scenario.sides
        for degree in ("narrow", "clear", "decisive", "conceded")
    ]
    for outcome in outcomes:
        position.state.outcome = outcome
        assert epilogue_for(position).winner == (outcome.winner or "draw")
    # Whatever was told and whoever fell, each result has one that asks for nothing more.
    fallbacks = {
        one.winner
        for one in position.scenario.epilogues
        if not (one.degree or one.told or one.untold or one.fallen or one.alive)
    }
    assert fallbacks == {outcome.winner or "draw" for outcome in outcomes}


@each_scenario
def test_a_bundled_story_is_illustrated_and_changes_play_only_as_the_orders_say(path):
    scenario = api.new_game(path).scenario
    assert len(scenario.story) >= 5
    drawn = {picture.stem for picture in (*PICTURES, *BACKDROPS)}
    assert {one.picture for one in (*scenario.story, *scenario.epilogues)} <= drawn
    assert not [entry.id for entry in scenario.story if entry.reinforcements or entry.ends]
    for entry in (entry for entry in scenario.story if entry.points):
        orders = scenario.side(entry.points.side).orders
        assert f"{entry.name}'s death is worth {entry.points.amount} points" in orders.replace("’", "'")


@pytest.mark.parametrize("path", PICTURES, ids=lambda path: path.stem)
def test_a_picture_is_small_and_fills_its_frame(path):
    picture = pygame.image.load_sized_svg(path, (160, 100))
    assert path.stat().st_size < 12_000
    assert pygame.mask.from_surface(picture).count() == 160 * 100
