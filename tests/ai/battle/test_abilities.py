"""For each ability, a position in which using it is the best move, and one in which it must be answered."""

import pytest

from game.api import (
    Bombard,
    ChooseForces,
    Dock,
    Fire,
    Melee,
    Pour,
    Quench,
    RaiseLadder,
    Rally,
    Shore,
    ThrowFire,
    UseDeed,
)
from game.rules.battle.oil import below
from game.rules.battle.position import Blaze
from game.rules.battle.scenario import ForceChoice, Objective
from tests.ai.playing import play_turn
from tests.rules.battle.field import OPEN, TOWN, WALL, Field, at, board, firethrower, hero, put

pytestmark = pytest.mark.parametrize("seed", range(3))
HALL = (Objective("The Hall", at("3,6"), 20, "blue"),)
FAR = {"sentry": put("spearmen", "9,6")}
ORC = {"orc": put("orcs", "0,0")}


def siege(red, blue, land=WALL, **terms):
    return Field(land, red, blue, objectives=HALL, **terms)


def done(kind, field, seed):
    return [action for action in play_turn(field, seed) if isinstance(action, kind)]


def happened(field):
    return {event.kind for step in field.match.history for event in step}


def test_a_catapult_finishes_a_cracked_wall(seed):
    field = siege(ORC | {"catapult": put("catapult", "2,0")}, FAR, phase="fire")
    field.state.battered = ((at("1,3"), 1),)
    assert done(Bombard, field, seed) == [Bombard("catapult", at("1,3"), "wall")]


def test_a_trebuchet_answers_a_siege_tower(seed):
    red = {"tower": put("siege-tower", "2,0", hit_points=1), "orc": put("orcs", "5,0")}
    field = siege(red, {"big": put("trebuchet", "2,3")} | FAR, phase="fire", side="blue")
    assert done(Bombard, field, seed) == [Bombard("big", at("2,0"), "engine")]


def test_fire_is_thrown_over_a_wall_that_nothing_breaks(seed):
    walls = tuple(at(f"{col},3") for col in range(10))
    field = siege(ORC | {"catapult": firethrower("2,0")}, FAR, TOWN, phase="fire", unbreakable=walls)
    assert done(ThrowFire | Bombard, field, seed) == [ThrowFire("catapult", at("1,5"))]


def test_a_spare_unit_goes_to_a_fire(seed):
    field = siege({"catapult": firethrower("0,0")}, {"man": put("axemen", "4,6")} | FAR, TOWN, side="blue")
    field.state.fires = (Blaze(at("1,5"), 4),)
    assert done(Quench, field, seed) == [Quench("man", at("1,5"))]


def test_a_tower_rolls_up_with_its_escort_docks_and_is_crossed(seed):
    red = {"tower": put("siege-tower", "2,0")} | {id: put("uruk-hai", "1,0") for id in "ab"}
    field = siege(red, FAR)
    play_turn(field, seed)
    assert field.where("a") == field.where("b") == field.where("tower")
    field.skip_to(2, "red")
    assert done(Dock, field, seed)
    assert field["a"].hex.r == field["b"].hex.r == 3


def test_the_wall_is_manned_before_a_tower(seed):
    red = {"tower": put("siege-tower", "0,2")} | {id: put("orcs", "0,2") for id in "ab"}
    field = siege(red, {id: put("guards", "2,5") for id in "xy"}, side="blue")
    play_turn(field, seed)
    assert field.battle.troops(at("0,3"))


@pytest.mark.parametrize(("below", "is_poured"), [(["uruk-hai"] * 3, True), (["orc-archers"], False)])
def test_oil_is_kept_for_a_full_hex(seed, below, is_poured):
    red = ORC | {f"foe{n}": put(type, "2,2") for n, type in enumerate(below)}
    field = siege(red, {"man": put("spearmen", "2,3", abilities=("oil",))}, phase="melee", side="blue")
    assert bool(done(Pour, field, seed)) == is_poured


@pytest.mark.parametrize("oiled", [range(5), range(5, 10)])
def test_ladders_are_raised_away_from_the_oil(seed, oiled):
    land = board(*[". " * 10] * 3, "W " * 10, *[". " * 10] * 3)
    blue = {
        f"man{col}": put("spearmen", f"{col},3", abilities=("oil",) * (col in oiled)) for col in range(10)
    }
    red = {id: put("uruk-hai", "4,1", has_ladder=True, move=6) for id in "ab"}
    field = Field(land, red, blue, objectives=(Objective("The Hall", at("4,6"), 20, "blue"),))
    assert done(RaiseLadder, field, seed)
    assert not {field["a"].hex, field["b"].hex} & {
        hex for col in oiled for hex in below(field.battle, at(f"{col},3"))
    }


def test_timber_is_brought_to_a_battered_gate(seed):
    field = siege(
        {"grond": put("grond", "4,2")} | ORC,
        {"man": put("axemen", "4,5", abilities=("shoring",))},
        side="blue",
    )
    field.battle.change_gate(at("4,2"), at("4,3"), points=2)
    assert done(Shore, field, seed) == [Shore("man", at("4,2"))]


def test_horsemen_charge_the_axes_and_not_the_spears(seed):
    blue = {"spears": put("spearmen", "6,0", attack=4), "axes": put("axemen", "6,6")}
    field = Field(OPEN, {id: put("swan-knights", "2,3") for id in "ab"}, blue)
    assert [attack.target for attack in done(Melee, field, seed)] == [at("6,6")]
    assert "charged" in happened(field)


def test_archers_climb_a_slope_for_its_range(seed):
    field = Field(
        board(". s water water water ."),
        {"bow": put("archers", "0,0", abilities=("high-ground",))},
        {"foe": put("axemen", "5,0")},
    )
    play_turn(field, seed)
    field.skip_to(2, "red", "fire")
    assert done(Fire, field, seed) == [Fire(("bow",), at("5,0"))]


def test_a_leader_goes_with_an_attack_on_a_terror(seed):
    red = {id: put("guards", "3,3") for id in "abc"} | {
        "chief": put("leader", "1,3"),
        "aide": put("archers", "1,3"),
    }
    field = Field(OPEN, red, {"beast": put("mumak", "5,3")})
    assert done(Melee, field, seed)
    assert "daunted" not in happened(field)


def test_a_leader_rides_to_rally_the_shaken(seed):
    red = {id: put("guards", "5,3", disrupted_until=9) for id in "ab"}
    red |= {"chief": put("leader", "1,3", grade=3, abilities=("rally",)), "aide": put("axemen", "1,3")}
    assert done(Rally, Field(OPEN, red, {"foe": put("axemen", "9,3")}), seed) == [Rally("chief", at("5,3"))]


def crowd(type, *hexes, **changes):
    return {f"{type}-{hex}-{n}": put(type, hex, **changes) for hex in hexes for n in range(2)}


# For each deed: its phase, the others of the hero's side and the enemy, when it is the hour for it.
HOURS = {
    "rally": ("fire", crowd("guards", "2,1", "1,2", disrupted_until=9), crowd("orcs", "6,2")),
    "sure-shot": (
        "fire",
        {},
        {"bomb": put("orcs", "4,2", has_blasting_fire=True), "foe": put("orcs", "9,0")},
    ),
    "inspire": ("melee", {}, crowd("guards", "3,2")),
    "second-strike": (
        "melee",
        {},
        crowd("guards", "3,2", disrupted_until=9) | crowd("guards", "1,2", disrupted_until=9),
    ),
    "dismay": ("melee", {}, crowd("guards", "3,2", "1,2")),
    "break-gate": ("melee", {}, FAR),
}


@pytest.mark.parametrize("effect", HOURS)
def test_a_deed_is_done_in_its_hour(seed, effect):
    phase, friends, foes = HOURS[effect]
    red = crowd("uruk-hai", "2,2") | friends | {"hero": hero("2,2", effect, 4, 3, grade=3)}
    assert done(UseDeed, siege(red, foes, phase=phase), seed)


def test_a_deed_is_not_spent_on_a_trifle_until_the_end(seed):
    red = {"orc": put("orcs", "2,2"), "hero": hero("2,2", "sure-shot", reach=3)}
    early, last = (
        Field(OPEN, red, {"bow": put("archers", "5,2")} | FAR, phase="fire", turn=turn) for turn in (1, 20)
    )
    assert [len(done(UseDeed, field, seed)) for field in (early, last)] == [0, 1]


def test_a_ram_is_not_chosen_where_there_is_no_gate(seed):
    red = ORC | {"ram": put("ram", "1,0", choice="A ram"), "troll": put("troll", "1,0", choice="A troll")}
    choices = ForceChoice("red", "A ram"), ForceChoice("red", "A troll")
    field = Field(OPEN, red, FAR, phase="setup", choices=choices)
    assert done(ChooseForces, field, seed) == [ChooseForces("A troll")]
