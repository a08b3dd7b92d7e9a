"""Each action that the skirmish screen claims as its own is played by mouse clicks."""

import pytest

from game import api
from game.rules.match import Match
from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.events.magic import Enchanted
from game.rules.skirmish.position import Enchantment
from game.rules.skirmish.scenario import Doorway
from game.ui.skirmish.screen import SkirmishScreen
from tests.rules.skirmish.fight import E, Fight, W, at, board, man, troll, wizard
from tests.rules.skirmish.rare_events import deploying
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

RED, FAR, NEAR = man("2,3"), man("9,3", W), man("3,3", W)
BLUR = Enchanted(Enchantment(spell="blur", caster="red", side="red", subject="red"))


def moving(red=RED, blue=FAR, *events, **more):
    return Fight(red=red, blue=blue, **more).happen(*events).match


def acting(red=RED, blue=FAR, *events, **more):
    return Fight(red=red, blue=blue, **more).happen(*events).calls("red").match


def in_pile():
    red = man("2,3", E, "", posture="prone", carried=("dagger",))
    return acting(red, man("2,3", W, "", posture="prone"))


def at_door():
    doorway = Doorway(name="The door", hexsides=((at("2,0"), at("3,0")),))
    land = board(". . . . . . .", doors=["2,0 3,0"])
    return acting(man("2,0"), man("5,0"), land=land, terms={"doorways": (doorway,)})


def retreating():
    return moving(RED, NEAR, ev.Wounded("blue", 1, by="red", is_melee=True), ev.PhaseBegan("red", "retreat"))


def in_retreat():
    land = board(". . . . . .", areas={"Back": "0,0"})
    return moving(man("0,0"), man("5,0"), land=land, terms={"red": {"retreat": "Back"}})


CLICKS = {
    do.Begin: (lambda: api.new_game("arena", 1), ["Roll for initiative"]),
    do.ChooseFirst: (lambda: moving(RED, FAR, ev.InitiativeRolled(((2, 1),), "red")), ["Move first"]),
    do.EndPhase: (lambda: moving(RED, NEAR), ["End moving"]),
    do.March: (moving, ["2,3", "9,3"]),
    do.Move: (moving, ["2,3", "4,3"]),
    do.Deploy: (lambda: deploying().match, ["0,0", "1,0"]),
    do.Leave: (in_retreat, ["0,0", "Withdraw"]),
    do.Shove: (lambda: moving(troll("4,3"), man("5,3")), ["4,3", "5,3", "Push aside"]),
    do.Turn: (moving, ["2,3", "Face 1"]),
    do.Strike: (lambda: acting(RED, NEAR), ["Strike"]),
    do.Throw: (lambda: acting(man("2,3", E, "dagger"), man("5,3", W)), ["5,3", "Throw"]),
    do.Shoot: (lambda: acting(man("2,3", E, "longbow")), ["9,3"]),
    do.Grapple: (lambda: acting(RED, man("3,3", W, ma=6)), ["Option o", "3,3"]),
    do.DrawDagger: (in_pile, ["Draw dagger"]),
    do.BreakFree: (in_pile, ["Option v", "2,2", "Break free"]),
    do.Cast: (lambda: acting(wizard("2,3")), ["Dazzle", "Cast"]),
    do.BreakBridge: (lambda: acting(wizard("1,0"), man("6,0"), land=board(". . = = . . .")), ["2,0", "2,0"]),
    do.Disbelieve: (lambda: acting(blue_wolf=man("5,5", W, maker="blue")), ["Option i", "Disbelieve"]),
    do.Disengage: (lambda: acting(RED, NEAR), ["Option n", "1,3"]),
    do.Drop: (acting, ["Option d", "Lie flat"]),
    do.Stand: (lambda: acting(man("2,3", posture="prone")), ["Stand up"]),
    do.Ready: (lambda: acting(man("2,3", E, "broadsword dagger")), ["Option e", "Ready dagger"]),
    do.PickUp: (lambda: acting(RED, FAR, ev.Dropped("red", "broadsword", at("2,3"))), ["Take broadsword"]),
    do.WorkDoor: (at_door, ["Wedge door"]),
    do.Batter: (at_door, ["Batter door", "Batter door"]),
    do.Guard: (lambda: acting(RED, NEAR), ["Option k", "Shift and defend"]),
    do.Pass: (lambda: acting(RED, NEAR), ["Do nothing"]),
    do.Hold: (moving, ["2,3", "Option c"]),
    do.Release: (lambda: moving(wizard("2,3"), FAR, BLUR), ["2,3", "End Blur on Red"]),
    do.Push: (retreating, ["4,3", "4,3"]),
}


def test_the_table_holds_exactly_the_screens_own_actions():
    assert set(CLICKS) == set(SkirmishScreen.own_actions)


@pytest.mark.parametrize("kind", CLICKS, ids=lambda kind: kind.__name__)
def test_clicks_play_the_action(kind, monkeypatch):
    set_up, clicks = CLICKS[kind]
    match, played, play = set_up(), [], Match.play

    def record(self, action):
        if self is match:
            played.append(type(action))
        return play(self, action)

    monkeypatch.setattr(Match, "play", record)
    monkeypatch.setattr("game.ui.play.session.autosave", lambda game: None)  # a set position has no history
    desk = Desk(match, ("human", "random"))
    desk.click(*clicks[:-1])
    assert kind not in played
    desk.press(desk.where(clicks[-1]))
    assert played[-1] is kind
