import pytest
from msgspec.structs import replace

from game.rules.board import Place
from game.rules.skirmish import events as ev
from game.rules.skirmish.actions import Cast, Grapple, Move, Push, Shoot, Shove, Strike
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.rules import RULES
from tests.rules.skirmish.fight import HALL, HIT, MISS, E, Fight, W, at, board, man, troll, watcher, wizard

POOL = board(*[". . . w W W W W"] * 3)
SHORE = board(*[". . . . W W W W"] * 3)


def terrace(levels=1):
    """The west is raised, and a stair at 3,2 leads up to it."""
    raised = " ".join(f"{col},{row}" for col in range(3) for row in range(3))
    return board(". . . . . . .", ". . . . . . .", ". . . S . . .", heights={levels: raised})


def pushing(land, red, blue):
    hurt = ev.Wounded("blue", 1, by="red", is_melee=True)
    return Fight(land, red=red, blue=blue).happen(hurt, ev.PhaseBegan("red", "retreat"))


def test_only_a_stair_joins_two_levels():
    fight = Fight(terrace(), red=man("3,0"), blue=man("6,2", W))
    [moved] = [event for event in fight.do(Move, "red", "2,0") if isinstance(event, ev.Moved)]
    assert at("3,2") in moved.path
    slow = Fight(terrace(), red=man("3,0", ma=2), blue=man("6,2", W))
    assert slow.why_not(Move, "red", "2,0") == "That is a drop. Only a stair joins two levels."


def test_a_blow_crosses_an_edge_of_one_level_but_engagement_and_grappling_do_not():
    fight = Fight(terrace(), red=man("2,0"), blue=man("3,0", W, ma=6))
    assert not engagers(fight.skirmish, fight["blue"])
    assert fight.calls("red").needs(Strike, "red", "blue") == (13, 3)
    assert not fight.may(Grapple, "red", "blue")
    assert fight.calls("blue").needs(Strike, "blue", "red") == (11, 3)
    assert not Fight(terrace(2), red=man("2,0"), blue=man("3,0", W)).calls("red").may(Strike, "red", "blue")


def test_a_shot_from_above_passes_over_heads_and_a_rise_stops_one_from_below():
    fight = Fight(terrace(), red=man("2,0", E, "longbow"), red2=man("4,0"), blue=man("6,0", W)).calls("red")
    assert not any("in the way" in cause for cause in fight.factors(Shoot, "red", "blue"))
    mound = board(". . . . .", heights={1: "2,0"})
    assert (
        not Fight(mound, red=man("0,0", E, "longbow"), blue=man("4,0")).calls("red").may(Shoot, "red", "blue")
    )


def test_a_fall_over_an_edge_hurts_by_its_height_whatever_the_armour():
    fight = pushing(terrace(2), man("1,0"), man("2,0", W, armour="mail"))
    assert fight.factors(Push, "red", "blue", "3,0")["The fall"] == "3d, and prone"
    fight.do(Push, "red", "blue", "3,0", True, dice=(*MISS, 1, 1, 2))
    assert (fight.where("blue"), fight["blue"].posture, fight["blue"].wounds) == ("3,0", "prone", 5)
    assert fight.where("red") == "2,0"
    assert not pushing(terrace(), man("4,0", W), man("3,0")).may(Push, "red", "blue", "2,0")


@pytest.mark.parametrize(("dice", "is_below"), [((*MISS, 1, 1), True), (HIT, False)])
def test_a_large_figure_shoves_over_an_edge(dice, is_below):
    fight = Fight(terrace(), red=troll("1,1"), blue=man("2,1", W))
    fight.do(Shove, "red", "blue", dice=dice)
    assert (fight.where("blue") == "3,1", fight.where("red")) == (is_below, "2,1")


def test_wading_hinders():
    assert Fight(POOL, red=man("3,0", W), blue=man("2,0")).calls("red").needs(Strike, "red", "blue") == (
        10,
        3,
    )


def test_one_pushed_into_deep_water_comes_out_hurt_prone_and_disarmed():
    fight = pushing(SHORE, man("2,0"), man("3,0", W, armour="mail"))
    fight.do(Push, "red", "blue", "4,0", dice=(*MISS, 1))
    blue = fight["blue"]
    assert (fight.where("blue"), blue.posture, blue.weapon, blue.wounds) == ("3,0", "prone", "", 5)


def test_an_aquatic_figure_keeps_to_the_water():
    fight = Fight(POOL, has_onlookers=False, red=watcher("6,1", W), blue=man("0,0"))
    assert fight.why_not(Move, "red", "2,1") == "Red never leaves the water."
    fight.do(Move, "red", "3,1")
    assert {POOL.terrain[hex] for hex in fight["red"].hexes} <= {"water", "stream"}
    assert len(fight["red"].hexes) == 3
    fight.skirmish.change("red", hex=at("2,1"))
    with pytest.raises(ValueError, match="cannot stand at 2,1"):
        RULES.restore(fight.match.scenario, fight.state)


def test_tentacles_strike_several_from_afar_and_drag_them_in():
    fight = Fight(SHORE, red=watcher("5,1", W), blue=man("3,1"), blue2=man("2,1"), blue3=man("0,1")).calls(
        "red"
    )
    step = fight.do(Strike, "red", "blue", dice=(*HIT, 1, 1, *MISS, 1, *MISS))
    assert [event.target for event in step if isinstance(event, ev.Struck)] == ["blue", "blue2"]
    assert (fight["blue"].seized_by, fight["blue"].posture) == ("red", "prone")


def test_tentacles_are_hacked_at_from_the_shore_and_water_spoils_a_shot():
    fight = Fight(SHORE, red=man("2,1"), red2=man("0,0", E, "longbow"), blue=watcher("5,1", W))
    assert fight.calls("red").needs(Strike, "red", "blue") == (10, 3)
    assert fight.calls("red2").factors(Shoot, "red2", "blue")["Target is under water"] == "-4"


DARK = replace(HALL, is_dark=True)


@pytest.mark.parametrize(
    ("land", "changes", "needed"),
    [
        (HALL, {}, 12),
        (DARK, {}, 8),
        (DARK, {"sees_in_dark": True}, 12),
        (DARK, {"abilities": ("sure-shot",)}, 12),
        (DARK, {"light": 3}, 8),
        (DARK, {"light": 4}, 12),
        (replace(DARK, places=(Place("Lamp", at("7,3"), light=1),)), {}, 12),
        (DARK.with_terrain([at("8,3")], "fissure"), {}, 12),
    ],
)
def test_a_shot_at_an_unlit_target_is_harder(land, changes, needed):
    fight = Fight(land, red=man("2,3", E, "longbow", **changes), blue=man("6,3", W)).calls("red")
    assert fight.needs(Shoot, "red", "blue") == (needed, 3)


def test_a_fire_spell_gives_light_and_a_pillar_casts_a_shadow():
    land = replace(board(". . . O . . . ."), is_dark=True)
    fight = Fight(land, red=man("2,0", light=4), red2=man("5,0", W), red3=wizard("7,0"), blue=man("4,0"))
    assert fight.calls("red2").needs(Strike, "red2", "blue") == (10, 3)
    fight.calls("red3").do(Cast, "red3", "fire", "", "6,0", dice=HIT)
    assert fight.calls("red2").needs(Strike, "red2", "blue") == (12, 3)
