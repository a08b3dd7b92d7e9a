"""Short battles with the events that seeded games may not reach, for tests/ui/test_events_are_shown.py."""

from game.api import (
    Advance,
    Batter,
    Blast,
    Bombard,
    ChooseForces,
    Climb,
    Collapse,
    Dock,
    EndPhase,
    Melee,
    Move,
    Pour,
    Quench,
    RaiseLadder,
    Rally,
    Shore,
    ThrowDown,
    ThrowFire,
    UseDeed,
)
from game.rules.battle.scenario import ForceChoice, Objective
from tests.rules.battle.field import OPEN, TOWN, WALL, Field, at, firethrower, hero, put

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


def fields_with_abilities():
    red = {"catapult": firethrower("2,0"), "tower": put("siege-tower", "2,2")}
    town = played(
        Field(TOWN, red, {"man": put("axemen", "2,5")}, phase="fire"),
        Bombard,
        "catapult",
        "2,3",
        "wall",
        die=6,
    )
    town.do(Dock, "tower", "2,3")
    town.skip_to(2, "red", "fire")
    town.do(Bombard, "catapult", "2,3", "wall", die=6)
    town.skip_to(3, "red", "fire")
    town.do(ThrowFire, "catapult", "1,5", die=6)
    town.skip_to(3, "blue", "melee")
    yield played(town, Quench, "man", "1,5", die=6)

    red = {
        "orc": put("orcs", "2,2"),
        "tower": put("siege-tower", "2,2"),
        "hero": hero("2,2", "break-gate", 1, 3),
    }
    blue = {
        "man": put("spearmen", "2,3", abilities=("oil",)),
        "warden": put("guards", "4,3", abilities=("shoring",)),
    }
    gate = played(Field(WALL, red, blue, phase="melee", **LADDER), UseDeed, "hero", "4,3")
    gate.skip_to(1, "blue", "melee")
    yield played(played(gate, Pour, "man", "2,2", die=4), Shore, "warden", "4,2", die=6)

    red = {"horse": put("swan-knights", "0,2"), "chief": put("leader", "0,0", abilities=("rally",))}
    charge = Field(OPEN, red | {"orc": put("orcs", "0,0", disrupted_until=9)}, {"beast": put("mumak", "4,2")})
    played(played(charge, Move, "horse", "3,2"), EndPhase)
    yield played(played(charge, Rally, "chief", "0,0", die=6), Melee, "horse", "4,2", die=2)

    red = {"orc": put("orcs", "2,2"), "one": hero("2,2", "inspire"), "two": hero("2,2", "second-strike")}
    deeds = played(Field(OPEN, red, {"man": put("guards", "3,2")}, phase="melee"), UseDeed, "one", "2,2")
    yield played(played(deeds, Melee, "orc", "3,2", die=2), UseDeed, "two", "2,2")

    red = {"one": put("orcs", "3,2", choice="Orcs"), "two": put("troll", "3,2", choice="A troll")}
    red["late"] = put("riders", "0,0", arrives=1, arrives_by=2, arrival_roll=4)
    muster = Field(
        OPEN, red, FAR, phase="setup", choices=(ForceChoice("red", "Orcs"), ForceChoice("red", "A troll"))
    )
    yield played(played(muster, ChooseForces, "A troll"), EndPhase, die=6)


def rare_matches():
    return [field.match for field in (*rare_fields(), *fields_with_abilities())]
