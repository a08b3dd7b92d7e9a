"""Whole fights: every action legal, every fight repeatable, and a hint for any position."""

import os
import subprocess
import sys

import pytest

from game.ai.levels import LEVELS, advise
from game.content.scenarios import load_scenario
from game.rules.match import Match
from game.rules.registry import rules_for
from tests.ai import playing
from tests.rules.skirmish.trials import Brawler

FIGHTS = ("mazarbul", "durins-bridge", "arena")


def begin(fight, seed):
    scenario = load_scenario(fight)
    return Match.begin(rules_for(scenario), scenario, seed)


def play(fight, names, seed, **how):
    return playing.play(begin(fight, seed), names, seed, **how)


@pytest.mark.parametrize("fight", FIGHTS)
@pytest.mark.parametrize("names", [("captain", "recruit"), ("recruit", "general")])
def test_every_level_plays_a_fight_to_its_end(fight, names):
    assert play(fight, names, 1).outcome


@pytest.mark.parametrize("fight", FIGHTS)
@pytest.mark.parametrize("seat", [0, 1])
def test_the_captain_beats_random(fight, seat):
    match = play(fight, ("random", "captain") if seat else ("captain", "random"), 2)
    assert match.outcome.winner == match.scenario.sides[seat].id


@pytest.mark.parametrize("level", LEVELS)
def test_a_fresh_player_plays_as_the_old_one_would(level):
    games = (play("arena", (level, level), 3, is_forgetful=forgets, turns=4) for forgets in (False, True))
    assert next(games).history == next(games).history


@pytest.mark.parametrize("fight", FIGHTS)
def test_there_is_a_legal_hint_with_a_short_reason_however_badly_a_fight_was_played(fight):
    match, player = begin(fight, 4), Brawler(4)
    while match.decision:
        view = match.view()
        action, reason, _ = advise(view, 4)
        assert view.why_not(action) is None
        assert 10 < len(reason) < 90, reason
        match.play(player.choose(view))


def test_the_hash_seed_changes_nothing():
    code = (
        "from tests.ai.skirmish.test_fights import play;"
        "print(play('arena', ('general', 'captain'), 5, turns=3).history,"
        " play('durins-bridge', ('captain', 'recruit'), 5, turns=5).history)"
    )
    runs = [
        subprocess.run(
            [sys.executable, "-c", code],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONIOENCODING": "utf-8"},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    ]
    assert runs[0] == runs[1]
