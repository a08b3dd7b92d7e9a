"""No game is lost: to a kill, to a full disk, or to the rotation of autosaves."""

import os
from datetime import UTC, datetime

import pytest

from game import api
from game.rules.ruleset import Concede
from game.saves import shelf
from game.saves.format import SavedGame, read_game, write_game
from tests.saves.killing import kill_while_saving
from tests.saves.mutants import play


@pytest.fixture(scope="module")
def arena():
    return api.new_game("arena")


def begin(arena, seed):
    return SavedGame(type(arena).begin(arena.rules, arena.scenario, seed))


def kept():
    """The seed and the length of each game in the Load list."""
    return [(it.dice.seed, len(it.history)) for it in (api.load(slot.path) for slot in shelf.slots())]


def autosave_steps(game, steps):
    for _ in range(steps):
        play(game.match, 1, 0)
        shelf.autosave(game)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_in_mid_save_leaves_the_old_or_the_new():
    tally = kill_while_saving(5)
    assert tally["old"] + tally["new"] == 5


def test_abandoned_drafts_are_cleared_but_not_one_being_written(arena):
    shelf.folder().mkdir(parents=True)
    old, fresh, other = (shelf.folder() / name for name in (".a.json.1.part", ".a.json.2.part", ".notes"))
    for path in (old, fresh, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (0, 0))
    shelf.autosave(begin(arena, 1))
    assert [path.exists() for path in (old, fresh, other)] == [False, True, True]


def test_a_game_keeps_its_last_three_autosaves(arena):
    autosave_steps(begin(arena, 1), 11)
    assert kept() == [(1, 11), (1, 10), (1, 9)]
    assert shelf.latest() == shelf.slots()[0]


def test_continue_passes_by_the_earlier_autosaves_of_a_finished_game(arena):
    game = begin(arena, 1)
    autosave_steps(game, 2)
    game.match.play(Concede(arena.scenario.sides[0].id))
    shelf.autosave(game)
    assert (len(kept()), shelf.latest()) == (3, None)


def test_the_bound_on_all_autosaves_spares_where_each_unfinished_game_was_left(arena, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_AUTOSAVES", 4)
    ended = begin(arena, 0)
    ended.match.play(Concede(arena.scenario.sides[0].id))
    shelf.autosave(ended)
    for seed in (1, 2, 3):
        autosave_steps(begin(arena, seed), 2)
    assert kept() == [(3, 2), (3, 1), (2, 2), (1, 2)]
    for seed in (4, 5):
        autosave_steps(begin(arena, seed), 2)
    assert kept() == [(seed, 2) for seed in (5, 4, 3, 2, 1)]


def test_an_autosave_without_a_number_opens_and_takes_its_place_in_the_rotation(arena):
    game = begin(arena, 1)._replace(name=shelf.AUTOSAVE)
    write_game(shelf.path_for("Autosave arena 1"), game, datetime(2026, 1, 1, tzinfo=UTC))
    assert read_game(shelf.latest().path).match.history == []
    autosave_steps(game, 2)
    assert kept() == [(1, 2), (1, 1), (1, 0)]
    autosave_steps(game, 1)
    assert kept() == [(1, 3), (1, 2), (1, 1)]


def test_rotation_leaves_alone_what_a_player_named_or_copied_in(arena, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_AUTOSAVES", 1)
    game = begin(arena, 1)
    for name in ("Autosave", "Autosave arena 1"):
        shelf.save(game._replace(name=name))
    write_game(shelf.folder() / "from-a-friend.json", game._replace(name=shelf.AUTOSAVE))
    autosave_steps(game, 4)
    assert kept() == [(1, 4), (1, 0), (1, 0), (1, 0)]


def test_the_list_reads_again_only_what_has_changed(arena, monkeypatch):
    for name in "abc":
        shelf.save(begin(arena, 1)._replace(name=name))
    shelf.slots()
    shelf.save(begin(arena, 2)._replace(name="b"))
    read, read_about = [], shelf.read_about
    monkeypatch.setattr(shelf, "read_about", lambda path: read.append(path) or read_about(path))
    assert [slot.about.name for slot in shelf.slots()] == ["b", "c", "a"]
    assert read == [shelf.path_for("b")]
