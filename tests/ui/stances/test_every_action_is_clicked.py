"""Each action that the stance screen claims as its own can be played with the mouse alone."""

import pytest

from game.content.scenarios import load_scenario
from game.rules.match import Match
from game.rules.stances import actions as do
from game.ui.stances.screen import StanceScreen
from tests.rules.stances.rare_events import with_a_dying_hero
from tests.rules.stances.ring import RULES, Ring, foe, hero
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def second_hall(*actions):
    match = Match.begin(RULES, load_scenario("second-hall"), 0)
    for action in actions:
        match.play(action)
    return match


def last_to_act(stance):
    return Ring("abc", "x").join(c=stance).play(do.Attack("a", "x")).play(do.Attack("b", "x")).match


def hit():
    ring = Ring([hero("a", endurance=3)], "x").join().until("foes")
    return ring.play(do.Attack("x", "a"), 9, 5, 5, 5).match


def fearsome():
    return Ring("a", [foe("x", abilities=("fear",))]).join().until("foes").match


CLICKS = {
    do.ChooseCompany: (second_hall, ["The Captains"]),
    do.ChooseWarband: (lambda: second_hall(do.ChooseCompany("The Captains")), ["The Troll"]),
    do.EndPhase: (lambda: Ring("a", "x").match, ["Join battle"]),
    do.TakeStance: (lambda: Ring("a", "x").match, ["A: Forward"]),
    do.Engage: (lambda: Ring("a", "xy").stand().match, ["A"]),
    do.StandBack: (lambda: Ring("a", "xy").stand().match, ["Stand back"]),
    do.Attack: (lambda: Ring("a", "x").join().match, ["Roll"]),
    do.IntimidateFoes: (lambda: Ring("a", "x").join(a="forward").match, ["Intimidate", "Roll"]),
    do.RallyComrades: (lambda: Ring("a", "x").join().match, ["Rally", "Roll"]),
    do.ProtectCompanion: (lambda: last_to_act("defensive"), ["Protect", "Roll"]),
    do.PrepareShot: (lambda: last_to_act("rearward"), ["Prepare", "Roll"]),
    do.Flee: (lambda: last_to_act("defensive"), ["Flee", "Roll"]),
    do.Terrify: (fearsome, ["Strike fear", "Strike fear"]),
    do.GiveGround: (hit, ["Give ground"]),
    do.StandFirm: (hit, ["Stand firm"]),
    do.Heal: (lambda: with_a_dying_hero().match, ["Roll"]),
}


def test_the_table_has_exactly_the_screen_s_own_actions():
    assert set(CLICKS) == set(StanceScreen.own_actions)


@pytest.mark.parametrize("kind", CLICKS, ids=lambda kind: kind.__name__)
def test_clicks_play_the_action(kind, monkeypatch):
    position, clicks = CLICKS[kind]
    desk, played, play = Desk(position()), [], Match.play

    def record(match, action):
        events = play(match, action)
        played.append(type(action))
        return events

    monkeypatch.setattr(Match, "play", record)
    for name in clicks:
        # Of two buttons with one label, the later is the one that plays the proposed action.
        areas = [area for area in desk.app.canvas.hit_areas if area.name == name]
        desk.press(desk.app.canvas.pixels(areas[-1].rect).center)
        desk.settle()
    assert played == [kind]
