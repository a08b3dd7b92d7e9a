"""Whole battles between computer players: every action legal, every game repeatable, on any map."""

import os
import subprocess
import sys
from collections import Counter
from itertools import permutations

import pytest
from msgspec.structs import replace

from game import api
from game.ai.levels import LEVELS, advise, computer
from game.rules.battle.deployment import Deploy
from game.rules.battle.rules import BattleRules
from game.rules.battle.scenario import Objective
from game.rules.board import Board, Hexside
from game.rules.hexes import Layout, distance, neighbours
from game.rules.match import Match
from tests.ai.playing import MOST_ACTIONS, play
from tests.rules.battle.field import put, scenario


def counts(match):
    return Counter(event.kind for step in match.history for event in step)


def moves_a_turn(match):
    """For each counter. The levels stay under a half, and aimless play comes to about one."""
    return counts(match)["moved"] / len(match.scenario.units) / match.position.state.turn


def ring_fort(seed, *, ladders=True, ram=True):
    """A custom fortress: a ring of wall round a well, on flat-topped hexes, with its gate at the back."""
    layout = Layout("x", "even")
    well = layout.hex(9, 5)
    terrain = {0: "court", 1: "court", 2: "wall"}
    rows = [
        [terrain.get(distance(layout.hex(col, row), well), "clear") for col in range(15)] for row in range(11)
    ]
    land = Board(layout, tuple(map(" ".join, rows)))
    ring = [hex for hex in land.terrain if distance(hex, well) == 2]
    faces = [(outer, inner) for inner in ring for outer in neighbours(inner) if distance(outer, well) == 3]
    gate = max(faces)
    sides = tuple(Hexside("gate" if face == gate else "parapet", face) for face in faces)
    land = replace(land, hexsides=sides)

    def unit(type, hex, **changes):
        return replace(put(type, "0,0", **changes), hex=hex)

    red = {f"uruk{n}": unit("uruk-hai", layout.hex(1, 3 + n // 2), has_ladder=ladders) for n in range(8)}
    red |= {"ram": unit("ram", layout.hex(2, 5))} if ram else {}
    blue = {f"man{n}": unit("spearmen", hex) for n, hex in enumerate(ring[::4])}
    terms = {"turns": 14, "objectives": (Objective("The Well", well, 30, "blue"),)}
    return Match.begin(BattleRules(), scenario(land, red, blue, **terms), seed)


@pytest.mark.parametrize(
    "battle", ["deeping-wall", "helms-deep", "azanulbizar", "dimrill-gate", "dwarrowdelf", "great-gate"]
)
def test_captains_fight_each_battle_to_its_end(battle):
    match = play(api.new_game(battle, seed=1), ("captain", "captain"), 1)
    assert match.outcome
    assert len(match.position.state.lost) >= len(match.scenario.units) / 20
    assert moves_a_turn(match) < 2 / 3


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_beats_a_random_enemy_from_either_side(level):
    games = (
        play(api.new_game("deeping-wall", seed=2), names, 2) for names in permutations((level, "random"))
    )
    assert [game.scenario.seat(game.outcome.winner) for game in games] == [0, 1]


@pytest.mark.parametrize("means", [{"ram": False}, {"ladders": False}])
def test_a_custom_fortress_is_stormed(means):
    """Most times: a lone ram can be unlucky."""
    winners = [
        play(ring_fort(seed, **means), ("captain", "captain"), seed).outcome.winner for seed in range(10)
    ]
    assert winners.count("red") >= 5


def test_a_besieger_with_no_way_in_waits_for_the_end():
    match = play(ring_fort(0, ladders=False, ram=False), ("general", "captain"), 0)
    assert (match.outcome.winner, match.position.state.lost) == ("blue", ())
    assert moves_a_turn(match) < 1 / 4


@pytest.mark.parametrize("names", [("captain", "recruit"), ("general", "general")])
def test_players_remember_nothing_between_turns(names):
    steady, forgetful = (
        play(api.new_game("deeping-wall", seed=3), names, 3, is_forgetful=is_forgetful, turns=3)
        for is_forgetful in (False, True)
    )
    assert steady.history == forgetful.history
    assert moves_a_turn(steady) < 2 / 3, "these players made no plans that they could have kept"


def test_play_does_not_depend_on_the_hash_seed():
    script = (
        "from game.content.scenarios import load_scenario; from game.simulation import Series, play_out\n"
        "for id, level, actions in ('helms-deep', 'captain', 200), ('deeping-wall', 'general', 50):\n"
        "    for players in (level, 'captain'), ('random', 'random'):\n"
        "        print(play_out(Series(load_scenario(id), players, actions), 5)[0].history)"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    )
    assert first == second
    assert len(set(first.splitlines())) == 4, "the levels played as the random player does"


def test_set_ups_differ_from_game_to_game_but_man_the_wall():
    games = [play(api.new_game("deeping-wall"), ("captain", "captain"), seed, turns=0) for seed in range(4)]
    assert len({tuple(game.history) for game in games}) == len(games)
    for battle in (game.position for game in games):
        assert sum(map(battle.ground.is_protected, battle.held("rohan"))) >= 6


def test_a_hint_leaves_a_persons_set_up_alone():
    match = api.new_game("deeping-wall")
    placed = next(
        action for action in match.view().actions(match.view().actors()[0]) if isinstance(action, Deploy)
    )
    match.play(placed)
    while match.position.state.side == "rohan":
        hint = advise(match.view(), 0).action
        assert hint == computer("captain", 0).choose(match.view())
        match.play(hint)
    assert match.position.state.units[placed.units[0]].hex == placed.to


@pytest.mark.parametrize(("battle", "actions"), [("deeping-wall", MOST_ACTIONS), ("dimrill-gate", 250)])
def test_hints_are_the_captains_legal_and_short_in_phases_half_played_by_another(battle, actions):
    match, meddler = api.new_game(battle, seed=4), computer("random", 4)
    while match.decision and len(match.history) < actions:
        action, reason, _ = advise(match.view(), 4)
        assert match.view().why_not(action) is None
        assert 0 < len(reason) < 90
        if len(match.history) % 10 == 0:
            assert action == computer("captain", 4).choose(match.view())
        match.play(action if len(match.history) % 3 else meddler.choose(match.view()))
