"""A run: its veterans and points, and that its progress is neither lost nor made twice."""

from functools import cache

import pytest
from msgspec.structs import replace

from game.content.battle.armies.lists import people
from game.files import BadFile
from game.record import runs
from game.record.battle.ladder import ladder
from game.record.battle.siege import NextSiege
from game.record.battle.veterans import gains
from game.record.counting import count
from game.record.news import news_of
from game.saves import save_folder
from game.saves.record_file import RECORD, Siege, Soldier
from game.ui.play.replay.play_on import new_line
from tests.record.games import ended

RUN = runs.new_run("rohan", "Rohan", 1, "captain", 7)


@cache
def first_siege():
    return NextSiege(RUN).game()


def begun():
    return runs.begin_siege(runs.store(None, RUN), *first_siege())


def enemy_of(game):
    return game.match.scenario.sides[0].id


def test_the_survivors_go_on_and_a_siege_counts_once():
    game, fielded = begun(), first_siege()[1]
    dead = next(id for id in fielded if id in game.match.position.state.units)
    won = ended(game, "rohan", lost=[dead])
    assert f"Siege 1 of 5 is won, and you go on with {len(fielded) - 1} veterans." == news_of(won).text
    count(won)
    assert "first ending" in news_of(ended(game, enemy_of(game))).text
    assert new_line(won, 0).entry is None
    run = RECORD.read().run
    assert [siege.fallen for siege in run.sieges] == [(fielded[dead].kind,)]
    assert run.veterans == tuple(Soldier(one.kind, 1) for id, one in fielded.items() if id != dead)
    assert (run.game, RECORD.read().results) == (None, ())


@pytest.mark.parametrize("is_draw", [True, False])
def test_anything_but_a_win_ends_it_in_a_line_of_the_record(is_draw):
    game = begun()
    news = news_of(ended(game, None, "draw") if is_draw else ended(game, enemy_of(game)))
    assert news.text == "The run is over, with 0 of its 5 sieges won."
    assert RECORD.read().run is None
    assert runs.verdict(RECORD.read().runs[0]).startswith("Ended by a draw" if is_draw else "Lost in")


def test_the_fifth_win_ends_it():
    won = Siege(game="0" * 8, title="A", grade=1)
    run = runs.store(None, replace(RUN, sieges=(won,) * 4))
    assert "The run is won" in news_of(ended(runs.begin_siege(run, *first_siege()), "rohan")).text
    assert (RECORD.read().run, RECORD.read().runs[0].wins) == (None, 5)


def test_a_siege_is_found_in_its_save_and_still_counts_if_it_was_begun_again():
    game = begun()
    run = RECORD.read().run
    assert runs.saved_siege(run) is None
    save_folder.save(game._replace(name="Mine"))
    save_folder.save(game._replace(name="Handed over", players=("captain", "general")))
    assert runs.saved_siege(run).name == "Mine"
    runs.begin_siege(run, first_siege()[0]._replace(id="1" * 8), first_siege()[1])
    assert count(ended(game, "rohan")).run.wins == 1


def test_a_page_that_is_out_of_date_cannot_undo_a_win():
    count(ended(begun(), "rohan"))
    for stale, change in (
        (RUN, runs.with_army(RUN, {})),
        (None, runs.new_run("moria", "Moria", 0, "recruit")),
    ):
        with pytest.raises(BadFile, match="has been changed"):
            runs.store(stale, change)
    assert RECORD.read().run.wins == 1


def test_veterans_come_with_their_gains_and_losses_cost_points():
    fought = Siege(game="0" * 8, title="A", grade=3, fallen=("guards", "gamling"))
    veterans = (Soldier("axemen", 1), Soldier("archers", 1))
    siege = NextSiege(replace(RUN, sieges=(fought,), veterans=veterans, army={"guards": 99}))
    rohan, full = people("rohan"), siege.full.points
    lost, kept = rohan.cost({"guards": 1, "gamling": 1}), rohan.cost({"axemen": 1, "archers": 1})
    assert siege.purse == full - kept - lost // 2 + full // 10
    assert rohan.cost(siege.army) <= kept + siege.purse
    assert siege.fallen_heroes == ["gamling"]
    roll = siege.muster({"axemen": 2, "archers": 1})[1]
    assert [(one.sieges, unit.name, unit.fire or unit.attack) for one, unit in roll] == [
        (1, "Blooded Axemen", 5),
        (0, "Axemen", 4),
        (1, "Blooded Archers", 3),
    ]


def test_what_each_kind_gains():
    units = [people("rohan").recruits[id].unit for id in ("spearmen", "captain", "ram")]
    assert [gains(unit, 2) for unit in units] == ["attack +1, armour +1", "grade +1", ""]


def test_each_rung_has_a_stronger_enemy():
    for enemies in zip(*(rung.enemy for rung in ladder().rungs), strict=True):
        assert [*enemies] == sorted({*enemies})
