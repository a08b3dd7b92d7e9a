"""On a large map the skirmish captain searches round the figures, and plays as it does on a small one."""

import pytest
from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.rules.skirmish.terrain import Ground
from game.simulation import Series, play_out


def widened(scenario, fill):
    rows = [*scenario.board.rows, *[""] * 150][:150]
    wide = tuple(" ".join([*row.split(), *[fill] * 150][:150]) for row in rows)
    return replace(scenario, board=replace(scenario.board, rows=wide))


@pytest.mark.parametrize("name", ["mazarbul", "durins-bridge"])
def test_rock_round_the_map_changes_no_order(name):
    small = load_scenario(name)
    games = (Series(scenario, ("captain", "captain"), 120) for scenario in (small, widened(small, "rock")))
    first, second = (play_out(series, seed=1)[0].history for series in games)
    assert first == second


def test_a_fight_on_an_open_floor_looks_at_little_of_it(monkeypatch):
    arena = load_scenario("arena")
    unwalled = replace(arena.board, rows=tuple(row.replace("rock", "floor") for row in arena.board.rows))
    asked, exits = set(), Ground.exits
    monkeypatch.setattr(Ground, "exits", lambda ground, hex: asked.add(hex) or exits(ground, hex))
    play_out(Series(widened(replace(arena, board=unwalled), "floor"), ("captain", "captain"), 60), seed=1)
    assert len(asked) < 1500
