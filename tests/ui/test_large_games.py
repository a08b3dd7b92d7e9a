"""What the screens work out costs what is near or in view, and not what a large game holds."""

import pytest

from game import api
from game.rules.hexes import Hex
from game.ui.battle.dangers import Dangers
from game.ui.battle.map_tools import Forecast
from game.ui.play import chronicle_entries
from game.ui.play.chronicle_entries import ChronicleEntries
from game.ui.play.hexes_in_view import in_view
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def played(steps):
    match = api.new_game("deeping-wall", seed=1)
    for _ in range(steps):
        match.play(match.view().actions()[0])
    return match


def test_only_the_enemies_near_a_hex_are_studied_and_no_danger_is_missed(monkeypatch):
    battle, studied, stands = played(2).position, [], Forecast.stands
    monkeypatch.setattr(Forecast, "stands", lambda self, unit: studied.append(unit) or stands(self, unit))
    dangers = Dangers(battle, [])
    assert not dangers.at(Hex(100, 100)) and not studied
    for enemy in battle.army(battle.enemy):
        for hex, posed in dangers._study(enemy).items():
            assert set(posed) <= set(dangers.at(hex))


def test_of_a_large_region_only_what_shows_is_drawn():
    view = Desk(played(0)).screen.map.view
    region = {Hex(q, r) for q in range(-100, 100) for r in range(-100, 100)}
    near = in_view(view, region)
    assert {hex for hex in region if view.shows(view.centre(hex))} <= set(near) and len(near) < 1000


def test_a_long_chronicle_catches_up_in_the_background_and_is_never_left_for_another_viewer(monkeypatch):
    desk, at_once, later = Desk(played(6)), ChronicleEntries(), ChronicleEntries()
    session = desk.screen.session
    at_once.follow(session, in_hurry=True)
    monkeypatch.setattr(chronicle_entries, "MOST_EVENTS_AT_ONCE", 0)
    later.follow(session, in_hurry=True)
    assert later.is_behind and not later.entries
    desk.until(lambda: later.update(0))
    assert later.entries == at_once.entries != []
    session.set_curtained(True)
    later.follow(session, in_hurry=True)
    assert not later.entries
