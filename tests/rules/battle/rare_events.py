"""Short battles with the events that seeded games may not reach, for tests/ui/test_events_are_shown.py."""

from game.api import Advance, Batter, Blast, Climb, Collapse, EndPhase, Melee, Move, RaiseLadder, ThrowDown
from game.rules.battle.scenario import Objective
from tests.rules.battle.field import OPEN, WALL, Field, at, put

FAR = {"far": put("spearmen", "0,6")}
LADDER = {"ladders": ["2,2 2,3"]}


def played(field, *order, die=None):
    field.do(*order, die=die)
    return field


def rare_fields():
    orc, man = {"orc": put("orcs", "2,2")}, {"man": put("spearmen", "2,3")}
    yield played(Field(WALL, {"orc": put("orcs", "2,2", has_ladder=True)}, FAR), RaiseLadder, "orc", "2,3")
    yield played(Field(WALL, orc, FAR, **LADDER), Climb, "orc", "2,3")
    yield played(Field(WALL, orc, man, phase="melee", **LADDER), Melee, "orc", "2,3", die=1)
    yield played(Field(WALL, orc, man, phase="melee", side="blue", **LADDER), ThrowDown, "man", "2,2", die=6)

    siege = Field(WALL, {"ram": put("ram", "4,2")}, FAR, phase="melee")
    siege.do(Batter, "ram", "4,3", die=6)
    siege.skip_to(2, "red", "melee")
    yield played(siege, Batter, "ram", "4,3", die=6)
    yield played(Field(WALL, {"orc": put("orcs", "4,4")}, FAR), Move, "orc", "4,3")

    bearer = {"orc": put("orcs", "6,2", has_blasting_fire=True)}
    tunnel = played(Field(WALL, bearer, FAR, cunning=1), Move, "orc", "6,3,below")
    tunnel.skip_to(2, "red", "fire")
    yield played(tunnel, Blast, "orc", die=1)
    culvert = Field(WALL, bearer, {"man": put("axemen", "6,4")}, phase="melee", side="blue")
    yield played(culvert, Collapse, "man", "6,3", die=6)

    led = {"man": put("archers", "3,2"), "chief": put("leader", "3,2", grade=2)} | FAR
    hill = (Objective("The hill", at("3,2"), 5),)
    rout = Field(OPEN, {"troll": put("troll", "2,2", attack=12)}, led, phase="melee", objectives=hill)
    yield played(played(rout, Melee, "troll", "3,2", die=4), Advance, "troll")
    yield played(Field(OPEN, orc, FAR | {"late": put("riders", "9,6", arrives=1)}), EndPhase)


def rare_matches():
    return [field.match for field in rare_fields()]
