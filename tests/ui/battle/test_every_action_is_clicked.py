"""Each action that the battle screen has a control for is played by some clicks."""

import pytest

from game import api
from game.rules.battle.position import Blaze
from game.rules.battle.scenario import ForceChoice
from game.rules.match import Match
from game.ui.battle.screen import BattleScreen
from tests.rules.battle.field import OPEN, TOWN, WALL, Field, at, board, firethrower, hero, put
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

FAR = {"far": put("spearmen", "9,6")}
ORC, MAN = {"orc": put("orcs", "2,2")}, {"man": put("spearmen", "2,3")}
CAMP = board(*[". . . . . . . . . ."] * 7, areas={"camp": "8,6 9,6"})
LADDER = ["2,2 2,3"]


def with_fallen_ladder():
    field = Field(WALL, ORC, FAR)
    field.state.fallen_ladders = (at("2,2"),)
    return field


def with_fire():
    field = Field(TOWN, {"it": firethrower("2,0")}, {"man": put("axemen", "2,5")}, phase="melee", side="blue")
    field.state.fires = (Blaze(at("1,5"), 4),)
    return field


def with_battered_gate():
    field = Field(
        WALL, ORC, {"man": put("guards", "4,3", abilities=("shoring",))}, phase="melee", side="blue"
    )
    field.battle.change_gate(at("4,2"), at("4,3"), points=1)
    return field


def with_choices():
    red = {"one": put("orcs", "3,2", choice="Orcs"), "two": put("troll", "3,2", choice="A troll")}
    return Field(
        OPEN, red, FAR, phase="setup", choices=(ForceChoice("red", "Orcs"), ForceChoice("red", "A troll"))
    )


def with_shaken():
    chief = put("leader", "2,2", abilities=("rally",))
    return Field(
        OPEN, ORC | {"chief": chief, "shaken": put("orcs", "3,2", disrupted_until=9)}, FAR, phase="melee"
    )


# For each action, a position and the clicks of which the last plays it.
CLICKS = {
    api.EndPhase: (lambda: Field(OPEN, ORC, FAR), ["End turn", "End turn"]),
    api.Deploy: (
        lambda: Field(CAMP, ORC, {"man": put("spearmen", "9,6", area="camp")}, phase="setup"),
        ["9,6", "8,6"],
    ),
    api.Fire: (lambda: Field(OPEN, {"bow": put("orc-archers", "2,1")}, MAN, phase="fire"), ["2,3", "Shoot"]),
    api.Blast: (
        lambda: Field(WALL, {"orc": put("orcs", "6,3,below", has_blasting_fire=True)}, FAR, phase="fire"),
        ["Blast", "Roll"],
    ),
    api.Move: (lambda: Field(OPEN, ORC, FAR), ["2,2", "4,2"]),
    api.March: (lambda: Field(OPEN, ORC | {"other": put("orcs", "2,4")}, FAR), ["Select all", "4,2"]),
    api.TakeLadder: (with_fallen_ladder, ["2,2", "Pick up"]),
    api.RaiseLadder: (lambda: Field(WALL, {"orc": put("orcs", "2,2", has_ladder=True)}, FAR), ["Raise"]),
    api.ManLadder: (
        lambda: Field(WALL, ORC | {"uruk": put("uruk-hai", "2,2")}, MAN, ladders=LADDER),
        ["2,2", "Man"],
    ),
    api.Climb: (lambda: Field(WALL, ORC, FAR, ladders=LADDER), ["Climb"]),
    api.Melee: (lambda: Field(OPEN, ORC, MAN, phase="melee"), ["2,3", "Attack"]),
    api.Advance: (
        lambda: Field(OPEN, {"troll": put("troll", "2,2", attack=16)}, MAN | FAR, phase="melee"),
        ["2,3", "Attack", "Advance"],
    ),
    api.Batter: (lambda: Field(WALL, {"ram": put("ram", "4,2")}, FAR, phase="melee"), ["Batter", "Roll"]),
    api.ThrowDown: (
        lambda: Field(WALL, ORC, MAN, phase="melee", side="blue", ladders=LADDER),
        ["Throw down", "Roll"],
    ),
    api.ChooseForces: (with_choices, ["A troll"]),
    api.Bombard: (
        lambda: Field(WALL, {"it": put("catapult", "2,0")}, MAN, phase="fire"),
        ["2,0", "2,3", "At the wall", "Roll"],
    ),
    api.ThrowFire: (
        lambda: Field(TOWN, {"it": firethrower("2,0")}, FAR, phase="fire"),
        ["2,0", "1,5", "1,5"],
    ),
    api.Quench: (with_fire, ["Quench", "Roll"]),
    api.Dock: (lambda: Field(WALL, {"it": put("siege-tower", "2,2")}, FAR), ["2,2", "2,3"]),
    api.Pour: (
        lambda: Field(
            WALL, ORC, {"man": put("spearmen", "2,3", abilities=("oil",))}, phase="melee", side="blue"
        ),
        ["2,2", "Pour oil", "Roll"],
    ),
    api.Shore: (with_battered_gate, ["Shore", "Roll"]),
    api.Rally: (with_shaken, ["2,2", "3,2", "Roll"]),
    api.UseDeed: (
        lambda: Field(OPEN, ORC | {"hero": hero("2,2", "dismay")}, MAN, phase="melee"),
        ["A deed", "Do it"],
    ),
    api.Collapse: (
        lambda: Field(
            WALL, {"orc": put("orcs", "6,1")}, {"man": put("axemen", "6,4")}, phase="melee", side="blue"
        ),
        ["Collapse", "Roll"],
    ),
}


def test_the_table_has_exactly_the_screens_own_actions():
    assert set(CLICKS) == set(BattleScreen.own_actions)


@pytest.mark.parametrize("kind", CLICKS, ids=lambda kind: kind.__name__)
def test_the_clicks_play_the_action(kind, monkeypatch):
    position, clicks = CLICKS[kind]
    desk, played, play = Desk(position().match), [], Match.play
    desk.click(*clicks[:-1])
    monkeypatch.setattr(Match, "play", lambda match, action: played.append(action) or play(match, action))
    desk.click(clicks[-1])
    assert [type(action) for action in played] == [kind]
