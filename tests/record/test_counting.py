"""Which games count, and what the ending says of them."""

import pytest

from game.record.bests import best, feat_levels
from game.record.counting import count, rematch
from game.record.news import news_of
from game.record.tally import tallies, tally
from game.saves.format import HUMANS, read_game, write_game
from game.saves.record_file import RECORD
from game.ui.play.playback import Animation
from game.ui.play.replay.play_on import new_line
from game.ui.play.session import Session
from tests.record.games import begun, ended, loaded


def top(level="captain", side="isengard"):
    return best(RECORD.read().results, "deeping-wall", side, level)


def session_of(game):
    return Session(game, lambda position, events: Animation())


def test_a_first_win_is_a_new_best_and_tells_of_its_feat():
    news = news_of(ended(begun(), told=["blast"]))
    assert news.is_great
    assert "The wall in the air" in news.text
    assert "A new best against the captain: a clear win" in news.text
    assert (top().grade, top().feats, top("general"), top(side="rohan")) == (2, ("blast",), None, None)


def test_a_feat_is_news_again_only_against_a_higher_level():
    levels = ["captain", "captain", "recruit", "general"]
    told = ["feat" in news_of(ended(begun(("human", level)), told=["blast"])).text for level in levels]
    assert told == [True, False, False, True]
    assert feat_levels(RECORD.read().results, "deeping-wall") == {"blast": "general"}


def test_the_best_is_the_greatest_win_and_then_the_cheapest():
    orc = next(unit for unit in loaded().scenario.units if unit.side == "isengard")
    games = [("rohan", "narrow", ()), ("isengard", "clear", [orc.id]), ("isengard", "narrow", ())]
    games += [("isengard", "clear", ()), ("isengard", "clear", ()), (None, "draw", ())]
    news = [news_of(ended(begun(), winner, degree, lost=lost)) for winner, degree, lost in games]
    assert [one.is_great for one in news] == [False, True, False, True, False, False]
    assert [result.grade for result in RECORD.read().results] == [-1, 2, 1, 2, 2, 0]
    assert top() == RECORD.read().results[3]


def test_a_game_counts_once_however_often_its_save_is_opened(tmp_path):
    write_game(path := tmp_path / "over.json", ended(begun()))
    first = news_of(read_game(path))
    count(ended(begun(), degree="decisive"))
    assert news_of(read_game(path)) == first
    assert len(RECORD.read().results) == 2


def test_a_defeat_is_not_mended_by_an_earlier_save_or_a_replay():
    game = begun()
    count(lost := ended(game, "rohan"))
    for again in (game, new_line(lost, 0)):
        assert "first ending" in news_of(ended(again)).text
    assert [result.grade for result in RECORD.read().results] == [-2]


def test_a_save_from_another_players_folder_does_not_count(monkeypatch, tmp_path):
    game = ended(begun())
    monkeypatch.setenv("DEEPING_HOME", str(tmp_path / "friend"))
    assert "did not see it begin" in news_of(game).text
    assert not RECORD.path.exists()


def delegated():
    session = session_of(begun())
    session.delegate()
    return session.game


@pytest.mark.parametrize(
    ("mark", "game"),
    [
        ("handicap", lambda: begun(handicaps=(0, 10))),
        ("chosen", lambda: begun(is_as_written=False)),
        ("delegated", delegated),
        ("replayed", lambda: new_line(begun(), 0)),
    ],
)
def test_an_aided_win_is_marked_has_no_feat_and_is_below_any_plain_win(mark, game):
    count(ended(game(), degree="decisive", told=["blast"]))
    assert (top().marks, top().feats) == ((mark,), ())
    count(ended(begun(), degree="narrow"))
    assert (top().marks, top().grade) == ((), 1)


def test_a_handicap_on_ones_own_side_leaves_no_mark_until_a_rematch_gives_it_to_the_enemy():
    count(game := ended(begun(handicaps=(20, 0))))
    count(ended(rematch(game), "rohan"))
    assert (top().marks, top(side="rohan").marks) == ((), ("handicap",))


def test_changing_a_player_ends_the_count_even_if_it_is_changed_back():
    session = session_of(begun())
    session.set_player("rohan", "captain")
    assert session.entry.marks == ()
    session.set_player("rohan", "recruit")
    session.set_player("rohan", "captain")
    overridden = session_of(begun()._replace(players=("general", "captain")))
    for game in (session.game, overridden.game):
        assert "its players were changed" in news_of(ended(game)).text
    assert RECORD.read().results == ()


@pytest.mark.parametrize(
    "players", [HUMANS, ("captain", "captain"), ("human", "random"), ("human", "elsewhere")]
)
def test_other_players_have_no_entry(players):
    assert news_of(ended(begun(players))) is None


def test_a_tally_follows_the_names_across_sides_and_letter_case():
    count(game := ended(begun(HUMANS, names=("Ann", "{0} %s"))))
    count(ended(rematch(game), "rohan"))
    count(ended(begun(HUMANS, names=("Cy", "Ann"))))
    news = news_of(ended(begun(HUMANS, names=("{0} %S", "ANN")), None, "draw"))
    assert news.text == "The tally: {0} %S 0, ANN 2, drawn 1."
    assert tally(RECORD.read().duels, ("ann", "cy")).wins == (0, 1)
    assert len(tallies(RECORD.read().duels)) == 2


def test_a_tally_leaves_out_a_game_that_the_computer_played_a_part_of():
    session = session_of(begun(HUMANS, names=("Ann", "Ben")))
    session.delegate()
    assert "left to the computer" in news_of(ended(session.game)).text
    assert RECORD.read().duels == ()
