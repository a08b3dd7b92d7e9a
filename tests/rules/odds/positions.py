"""Set positions for the test of the odds. Each gives a match and an action that rolls.

Scores are low where several rolls follow one another, so that there are few plays to go through.
"""

from msgspec.structs import replace

from game import api as battle
from game.rules.battle.position import Blaze
from game.rules.expedition import actions as expedition
from game.rules.match import Match
from game.rules.skirmish import actions as skirmish
from game.rules.skirmish import events as skirmish_ev
from game.rules.skirmish.events.magic import Enchanted
from game.rules.skirmish.position import Enchantment
from game.rules.skirmish.rules import SkirmishRules
from game.rules.skirmish.scenario import Doorway
from game.rules.stances import actions as stances
from game.rules.stances.rolls import EYE
from tests.rules.battle import field
from tests.rules.battle.field import OPEN, TOWN, WALL, Field, firethrower, put
from tests.rules.expedition import positions
from tests.rules.expedition.positions import ExpeditionGame
from tests.rules.skirmish import fight
from tests.rules.skirmish.fight import HALL, HIT, E, Fight, W, man, troll, wizard
from tests.rules.stances.ring import Ring, foe, hero

# Battles

TUNNEL = "6,3,below"


def _battle(land, red, blue, phase, *order, **terms):
    reserves = {"red-reserve": put("orcs", "0,0")}, {"blue-reserve": put("spearmen", "0,6")}
    return Field(land, red | reserves[0], blue | reserves[1], phase=phase, **terms).match, field.order(*order)


def _mined(red, blue):
    red = {"a": put("orcs", TUNNEL, has_blasting_fire=True)} | red
    return _battle(WALL, red, blue, "fire", battle.Blast, "a")


def _stone(target, aim, **blue):
    red = {"a": put("catapult", "2,0"), "b": put("orcs", "2,2")}
    match, action = _battle(WALL, red, blue, "fire", battle.Bombard, "a", target, aim)
    match.position.state.battered = ((field.at("2,3"), 2),)
    return match, action


def _alight():
    match, action = _battle(
        TOWN, {}, {"x": put("axemen", "2,5")}, "melee", battle.Quench, "x", "1,5", side="blue"
    )
    match.position.state.fires = (Blaze(field.at("1,5"), 4),)
    return match, action


def _battered():
    match, action = _battle(
        WALL,
        {},
        {"x": put("guards", "4,3", abilities=("shoring",))},
        "melee",
        battle.Shore,
        "x",
        "4,2",
        side="blue",
    )
    match.position.change_gate(field.at("4,2"), field.at("4,3"), points=2)
    return match, action


_ABOVE = {"x": put("axemen", "6,3"), "y": put("axemen", "6,3")}

BATTLES = {
    "a volley at the shaken": lambda: _battle(
        OPEN,
        {id: put("archers", "3,1") for id in "abc"},
        {"x": put("archers", "3,3"), "y": put("spearmen", "3,3", disrupted_until=9)},
        "fire", battle.Fire, "a b c", "3,3",
    ),
    "a melee with a leader": lambda: _battle(
        OPEN,
        {id: put("troll", where) for id, where in (("a", "3,2"), ("b", "4,2"))},
        {"x": put("archers", "3,3"), "y": put("archers", "3,3"), "e": put("leader", "3,3", grade=2)},
        "melee", battle.Melee, "a b", "3,3",
    ),
    "an assault by ladder": lambda: _battle(
        WALL, {"a": put("orcs", "2,2")}, {"x": put("axemen", "2,3")},
        "melee", battle.Melee, "a", "2,3", ladders=["2,2 2,3"],
    ),
    "a ladder thrown down": lambda: _battle(
        WALL, {"a": put("orcs", "2,2")}, {"x": put("axemen", "2,3")},
        "melee", battle.ThrowDown, "x", "2,2", ladders=["2,2 2,3"], side="blue",
    ),
    "a ram": lambda: _battle(WALL, {"a": put("ram", "4,2")}, {}, "melee", battle.Batter, "a", "4,3"),
    "a collapse": lambda: _battle(
        WALL, {"a": put("orcs", "6,1")}, {"x": put("axemen", "6,4")},
        "melee", battle.Collapse, "x", "6,3", side="blue",
    ),
    "a stone at troops, over friends": lambda: _stone("2,3", "troops", x=put("archers", "2,3")),
    "a stone at a manned wall": lambda: _stone("2,3", "wall", x=put("archers", "2,3")),
    "a stone at a gate": lambda: _stone("4,3", "gate"),
    "a stone at an engine": lambda: _stone("1,3", "engine", x=put("trebuchet", "1,3", hit_points=2)),
    "fire shot": lambda: _battle(TOWN, {"a": firethrower("2,0")}, {}, "fire", battle.ThrowFire, "a", "1,5"),
    "quenching": _alight,
    "shoring": _battered,
    "oil": lambda: _battle(
        WALL,
        {"a": put("orcs", "2,2"), "b": put("orcs", "2,2"), "t": put("siege-tower", "2,2", hit_points=2)},
        {"x": put("axemen", "2,3", abilities=("oil",))},
        "melee", battle.Pour, "x", "2,2", ladders=["2,2 2,3"], side="blue",
    ),
    "a rally": lambda: _battle(
        OPEN, {"a": put("orcs", "2,2", disrupted_until=9), "e": put("leader", "2,2", abilities=("rally",))},
        {}, "melee", battle.Rally, "e", "2,2",
    ),
    "an inspired charge at a terror": lambda: _battle(
        OPEN, {"a": put("swan-knights", "2,2", is_charging=True, inspired=3)}, {"x": put("mumak", "3,2")},
        "melee", battle.Melee, "a", "3,2",
    ),
    "a blast": lambda: _mined({}, _ABOVE),
    "a blast with no way out of the tunnel": lambda: _mined(
        {id: put("orcs", "6,2") for id in "bcd"}, _ABOVE | {"z": put("axemen", "6,4")}
    ),
}  # fmt: skip

# Skirmishes


def _skirmish_action(*order, land=HALL, first=(), terms=None, **figures):
    return Fight(land, terms=terms, **figures).happen(*first).calls(order[1]).match, fight.order(*order)


def _fire(where):
    return Enchanted(Enchantment(spell="fire", caster="blue", side="blue", hex=fight.at(where), until=9))


def _body(where):
    return skirmish_ev.Lost("blue2", fight.at(where), "dead")


def _shot(kind=skirmish.Shoot, weapon="longbow", **others):
    return _skirmish_action(
        kind, "red", "blue", red=man("1,3", E, weapon, dx=8), blue=man("4,3", W), **others
    )


def _leap(red=None, blue=None, **more):
    red, blue = red or man("3,3", shield="large-shield", dx=7), blue or man("4,3", W, "mace dagger", ma=8)
    return _skirmish_action(skirmish.Grapple, "red", "blue", red=red, blue=blue, **more)


def _in_a_pile(*order):
    red, blue = (man("3,3", weapons="", posture="prone", carried=("dagger",)) for _ in range(2))
    return _skirmish_action(*order, red=red, blue=blue)


def _at_a_door():
    doorway = Doorway(name="The door", hexsides=((fight.at("1,0"), fight.at("2,0")),))
    return _skirmish_action(
        skirmish.Batter, "red", 0,
        land=fight.board(". . . .", doors=["1,0 2,0"]), terms={"doorways": (doorway,)},
        first=[skirmish_ev.DoorBattered("red", 0, (), 8)], red=man("1,0"), blue=man("3,0"),
    )  # fmt: skip


def _doubt():
    game = Fight(red=wizard("2,3"), blue=man("5,3", W)).calls("red")
    game.do(skirmish.Cast, "red", "illusion", "", "4,3", dice=HIT)
    return game.calls("blue").match, skirmish.Disbelieve("blue", "conjured:1")


def _push(*row, **more):
    game = Fight(
        fight.board(*row or [". . C ."], **more), red=man("0,0"), blue=man("1,0", W, armour="leather")
    ).calls("red")
    game.do(skirmish.Strike, "red", "blue", dice=(*HIT, 2, 2))
    return game.skip_to("retreat").match, fight.order(skirmish.Push, "red", "blue", "2,0")


def _initiative():
    scenario = fight.scenario(HALL, {"red": man("1,1"), "blue": man("5,5")})
    return Match.begin(SkirmishRules(), scenario, 0), skirmish.Begin()


_BRINK = fight.board(". . . C")

SKIRMISHES = {
    "the initiative": _initiative,
    "a blow": lambda: _skirmish_action(
        skirmish.Strike, "red", "blue", red=man("3,3"), blue=man("4,3", W, shield="small-shield")
    ),
    "a blow at a guard": lambda: _skirmish_action(
        skirmish.Strike, "red", "blue", red=man("3,3"), blue=man("4,3", W, option="k", is_chosen=True)
    ),
    "a clear shot": _shot,
    "a shot past a friend": lambda: _shot(red2=man("2,3")),
    "a shot past two": lambda: _shot(red2=man("2,3"), blue2=man("3,3", W, posture="prone")),
    "a shot with a friend beyond": lambda: _shot(red2=man("9,3")),
    "a throw with figures before and beyond": lambda: _shot(
        skirmish.Throw, "javelin", red2=man("2,3"), blue2=man("7,3"), blue3=man("8,3")
    ),
    "a spell past a friend": lambda: _skirmish_action(
        skirmish.Cast, "red", "fist", "blue", red=wizard("1,3", dx=8), red2=man("2,3"), blue=man("4,3", W)
    ),
    "a grapple with a large shield": _leap,
    "a grapple from the rear": lambda: _leap(man("3,3", E, "dagger"), man("4,3", E)),
    "a grapple from a body": lambda: _leap(man("3,3", dx=7), blue2=man("9,1"), first=[_body("3,3")]),
    "a grapple out of fire": lambda: _leap(man("3,3", dx=7), first=[_fire("3,3")]),
    "a grapple into fire": lambda: _leap(man("3,3", dx=9, wounds=5), first=[_fire("4,3")]),
    "a grapple that the fire ends": lambda: _leap(man("3,3", wounds=8), first=[_fire("4,3")]),
    "joining a pile with a large shield": lambda: _leap(
        blue=man("4,3", weapons="", posture="prone"), red2=man("4,3", weapons="", posture="prone")
    ),
    "drawing a dagger": lambda: _in_a_pile(skirmish.DrawDagger, "red"),
    "breaking free": lambda: _in_a_pile(skirmish.BreakFree, "red", "2,3"),
    "a trip at the brink, on a body": lambda: _skirmish_action(
        skirmish.Cast, "red", "trip", "blue",
        land=_BRINK, first=[_body("2,0")], red=wizard("0,0"), blue=man("2,0", W), blue2=man("1,0"),
    ),
    "breaking a bridge": lambda: _skirmish_action(
        skirmish.BreakBridge, "red", "1,0", land=fight.board(". = . ."), red=wizard("0,0"), blue=man("3,0")
    ),
    "a doubt": _doubt,
    "battering a door": _at_a_door,
    "a shove": lambda: (Fight(red=troll("3,3"), blue=man("4,3", W)).match, skirmish.Shove("red", "blue")),
    "a push at a chasm": _push,
    "a push at deep water": lambda: _push(". . W ."),
    "a push at a drop": lambda: _push(". . . .", heights={1: "0,0 1,0"}),
    "a terror's shove at a chasm": lambda: (
        Fight(_BRINK, red=fight.balrog("1,0"), blue=man("2,0", W)).match, skirmish.Shove("red", "blue")
    ),
    "breaking a bridge under a terror": lambda: _skirmish_action(
        skirmish.BreakBridge, "red", "1,0",
        land=fight.board(". = . ."), red=wizard("0,0"), blue=fight.balrog("1,0", W),
    ),
    "a blow that abilities add to": lambda: _skirmish_action(
        skirmish.Strike, "red", "blue",
        red=man("3,3", abilities=("slayer", "armour-breaker")), blue=troll("4,3", W, abilities=("hide",)),
    ),
}  # fmt: skip

# Stance combat


def _stance(stance, action, foes="x"):
    taken = {"b": "defensive", "c": "defensive"} | ({} if stance == "open" else {"a": stance})
    ring = Ring([hero("a", rank=1), hero("b"), hero("c")], foes).join(**taken)
    while "a" not in ring.actors:
        ring.play(stances.Flee(ring.actors[0]))
    return ring.match, action


def _foes_turn():
    ring = Ring([hero("a", endurance=6, wounds=1)], [foe("x", rank=1)]).join().until("foes")
    return ring.match, stances.Attack("x", "a", boost=True)


def _tending():
    ring = Ring([hero("a", wounds=1), "b"], [foe("x", endurance=1)]).join().until("foes")
    ring.play(stances.Attack("x", "a"), EYE).stand().play(stances.Attack("b", "x"), 9, 5, 5, 5)
    return ring.match, stances.Heal("b", "a", boost=True)


STANCE_FIGHTS = {
    "a hero's attack": lambda: _stance(
        "open", stances.Attack("a", "x"), [foe("x", protection=1, endurance=9)]
    ),
    "a foe's attack": _foes_turn,
    "intimidating": lambda: _stance("forward", stances.IntimidateFoes("a"), ["x", foe("y", might=2)]),
    "rallying": lambda: _stance("open", stances.RallyComrades("a", boost=True)),
    "protecting": lambda: _stance("defensive", stances.ProtectCompanion("a", "b")),
    "preparing a shot": lambda: _stance("rearward", stances.PrepareShot("a")),
    "fleeing": lambda: _stance("defensive", stances.Flee("a", boost=True)),
    "tending": _tending,
}

# Expeditions


def _challenged(**party):
    game = ExpeditionGame(1, party=party)
    game.play(expedition.Grope(positions.at(3)), 1)
    game.position.change_party(heroes=tuple(replace(member, shadow=99) for member in game.party.heroes))
    return game.match, expedition.Attempt()


def _slipping():
    game = ExpeditionGame(5, ("soldiers", 8))
    game.play(expedition.Creep(positions.at(7)))
    return game.match, expedition.SlipAway(positions.at(9), spends_hope=True)


EXPEDITIONS = {
    "a march": lambda: (ExpeditionGame(1).match, expedition.Hasten(positions.at(5))),
    "a creep, with a deck": lambda: (
        ExpeditionGame(
            1, scenario=replace(positions.tunnel(), encounters=positions.whole_long_dark().encounters)
        ).match,
        expedition.Creep(positions.at(3)),
    ),
    "groping": lambda: (ExpeditionGame(1).match, expedition.Grope(positions.at(3))),
    "a test for the miserable in the dark": lambda: _challenged(light=0),
    "slipping away": _slipping,
}

POSITIONS = BATTLES | SKIRMISHES | STANCE_FIGHTS | EXPEDITIONS
