"""Autosaves: no game is lost to a kill, to a full disk, or to their rotation."""

import os
from datetime import UTC, datetime

import pytest

from game import api
from game.rules.rule_set import Concede
from game.saves import autosaves, save_folder
from game.saves.autosaves import autosave
from game.saves.format import SavedGame, new_game, read_game, write_game
from tests.saves.killing import kill_while_saving
from tests.saves.mutants import play


@pytest.fixture(scope="module")
def arena():
    return api.new_game("arena")


def begin(arena, seed):
    return SavedGame(type(arena).begin(arena.rules, arena.scenario, seed))


def kept():
    """The seed and the length of each game in the Load list."""
    return [
        (match.dice.seed, len(match.history))
        for match in (api.load(slot.path) for slot in save_folder.slots())
    ]


def autosave_turns(game, turns, player=0):
    """Autosave whenever play passes, and return the length of the history at each."""
    match, lengths = game.match, []
    for _ in range(turns):
        began = match.whose_turn
        while match.whose_turn == began:
            match.play(api.computer("random", player).choose(match.view()))
        autosave(game)
        lengths.append(len(match.history))
    return lengths


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_in_mid_save_leaves_the_old_or_the_new():
    tally = kill_while_saving(5)
    assert tally["old"] + tally["new"] == 5


def test_abandoned_drafts_are_cleared_but_not_one_being_written(arena):
    save_folder.folder().mkdir(parents=True)
    old, fresh, other = (
        save_folder.folder() / name for name in (".a.json.1.part", ".a.json.2.part", ".notes")
    )
    for path in (old, fresh, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (0, 0))
    autosave(begin(arena, 1))
    assert [path.exists() for path in (old, fresh, other)] == [False, True, True]


def test_a_game_keeps_its_last_three_autosaves(arena):
    lengths = autosave_turns(begin(arena, 1), 7)
    assert kept() == [(1, length) for length in lengths[:-4:-1]]
    assert save_folder.latest() == save_folder.slots()[0]


def test_autosaves_within_one_turn_do_not_displace_the_turns_before():
    game = SavedGame(api.new_game("deeping-wall", 1))
    *_, before, began = autosave_turns(game, 3)
    while game.match.decision.name != "move":
        game.match.play(api.EndPhase())
    for _ in range(4):
        view = game.match.view()
        game.match.play(next(move for move in view.actions(view.actors()[0]) if isinstance(move, api.Move)))
        autosave(game)
        autosave(game)
    assert kept() == [(1, len(game.match.history)), (1, began), (1, before)]


@pytest.mark.parametrize("other", ["an earlier save", "another game with the seed", "a second copy"])
def test_the_furthest_point_of_a_line_of_play_stays(arena, other):
    game = begin(arena, 1)
    autosave_turns(game, 1)
    branch = game._replace(match=game.match.copy())
    furthest = autosave_turns(game, 3)[-1]
    if other == "another game with the seed":
        branch = new_game(arena.scenario, 1)  # which goes the very same way, and further
    elif other == "a second copy":
        branch = read_game(save_folder.latest().path)
        furthest = autosave_turns(game, 1)[-1]
    last = autosave_turns(branch, 7, player=0 if other == "another game with the seed" else 9)[-1]
    left = [api.load(slot.path).history for slot in save_folder.slots() if slot.is_resumable]
    assert left == [branch.match.history, game.match.history]
    assert [len(history) for history in left] == [last, furthest]


def test_a_game_that_is_continued_stays_one_line(arena):
    autosave_turns(new_game(arena.scenario, 1), 2)
    lengths = autosave_turns(read_game(save_folder.latest().path), 3)
    assert kept() == [(1, length) for length in reversed(lengths)]


def test_each_game_has_a_quick_save_of_its_own(arena):
    first, second = (new_game(arena.scenario, 1) for _ in range(2))
    for game in (first, second, first):
        play(game.match, 1, 0)
        save_folder.quick_save(game)
    assert kept() == [(1, 2), (1, 1)]


def test_continue_passes_by_the_earlier_autosaves_of_a_finished_game(arena):
    game = begin(arena, 1)
    autosave_turns(game, 2)
    game.match.play(Concede(arena.scenario.sides[0].id))
    autosave(game)
    assert (len(kept()), save_folder.latest()) == (3, None)


def test_the_bound_on_all_autosaves_spares_where_each_game_was_left_or_ended(arena, monkeypatch):
    monkeypatch.setattr(autosaves, "MOST_EARLIER_AUTOSAVES", 1)
    ended = begin(arena, 0)
    ended.match.play(Concede(arena.scenario.sides[0].id))
    autosave(ended)
    one, two, three = (autosave_turns(begin(arena, seed), 2) for seed in (1, 2, 3))
    assert kept() == [(3, three[1]), (3, three[0]), (2, two[1]), (1, one[1]), (0, 1)]


def test_a_series_named_without_fingerprints_is_listed_in_order_and_its_latest_stays(arena):
    game, series = (
        begin(arena, 1)._replace(name=save_folder.AUTOSAVE),
        save_folder.path_for("Autosave arena 1"),
    )
    for ending in (".json", ".1.json"):
        play(game.match, 1, 0)
        write_game(series.with_suffix(ending), game, datetime(2026, 1, 1, tzinfo=UTC))
    assert [slot.later for slot in save_folder.slots()] == [0, 1]
    autosave_turns(read_game(save_folder.latest().path), 4)
    assert kept()[3:] == [(1, 2), (1, 1)]


def test_rotation_leaves_alone_what_a_player_named_or_copied_in(arena, monkeypatch):
    monkeypatch.setattr(autosaves, "MOST_EARLIER_AUTOSAVES", 0)
    game = begin(arena, 1)
    for name in ("Autosave", "Autosave arena 1"):
        save_folder.save(game._replace(name=name))
    write_game(save_folder.folder() / "from-a-friend.json", game._replace(name=save_folder.AUTOSAVE))
    last = autosave_turns(game, 4)[-1]
    assert kept() == [(1, last), (1, 0), (1, 0), (1, 0)]


def test_the_list_reads_again_only_what_has_changed(arena, monkeypatch):
    for name in "abc":
        save_folder.save(begin(arena, 1)._replace(name=name))
    save_folder.slots()
    save_folder.save(begin(arena, 2)._replace(name="b"))
    read, read_summary = [], save_folder.read_summary
    monkeypatch.setattr(save_folder, "read_summary", lambda path: read.append(path) or read_summary(path))
    assert [slot.about.name for slot in save_folder.slots()] == ["b", "c", "a"]
    assert read == [save_folder.path_for("b")]
