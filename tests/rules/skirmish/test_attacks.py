from fractions import Fraction
from itertools import product

import pytest

from game.rules.skirmish import actions as do
from game.rules.skirmish import melee
from game.rules.skirmish.rolls import Chance, adj_dx, result
from tests.rules.skirmish.fight import HIT, MISS, NE, SE, E, Fight, W, board, kinds, man, troll

STRIKE = (do.Strike, "red", "blue")


def duel(red=None, blue=None):
    return Fight(red=red or man("3,3"), blue=blue or man("4,3", W)).calls("red")


@pytest.mark.parametrize(
    ("dice", "dx", "hits"),
    [
        (3, 3, 10), (3, 8, 56), (3, 10, 108), (3, 12, 160), (3, 15, 206), (3, 16, 206),
        (4, 3, 5), (4, 10, 206), (4, 14, 721), (4, 20, 1226),
    ],
)  # fmt: skip
def test_the_hit_chances(dice, dx, hits):
    assert Chance(dx, (), dice).success == Fraction(hits, 6**dice)
    fight = Fight(red=man("3,3", dx=dx), blue=man("4,3", W)).blue_moves()
    fight.do(do.Hold, "blue", "k" if dice == 4 else "j")
    faces = fight.calls("red").odds(*STRIKE).faces
    assert sum(face.ways for face in faces if face.tone in ("good", "best")) == hits
    assert sum(face.ways for face in faces) == 6**dice


def test_the_fixed_results():
    assert [result(3, total, 0) for total in (3, 4, 5, 6)] == ["triple", "double", "hit", "miss"]
    assert [result(3, total, 30) for total in (15, 16, 17, 18)] == ["hit", "miss", "drop", "break"]
    assert [result(4, total, 0) for total in (4, 5, 6)] == ["triple", "double", "miss"]
    assert [result(4, total, 30) for total in range(19, 25)] == [
        "hit",
        "miss",
        "drop",
        "drop",
        "break",
        "break",
    ]


def test_the_odds_show_each_modifier_and_group_the_faces():
    odds = duel(man("3,3", armour="leather"), man("4,3", E, armour="cloth")).odds(*STRIKE)
    assert odds.factors[:-1] == (
        ("DX", "12"), ("Leather armour", "-2"), ("From the rear", "+4"),
        ("Broadsword", "2d"), ("Target’s cloth armour", "stops 1"),
    )  # fmt: skip
    assert [face.label for face in odds.faces] == ["3", "4", "5–14", "15–16", "17", "18"]
    assert odds.headline == "91% to hit"


def test_expected_damage_is_the_mean_over_every_roll():
    fight = duel(man("3,3", E, "club"), man("4,3", W, armour="mail"))
    times = {3: 3, 4: 2} | dict.fromkeys(range(5, 13), 1)
    total = sum(max(0, die * times.get(sum(roll), 0) - 3) for *roll, die in product(range(1, 7), repeat=4))
    assert melee.blow(fight.skirmish, fight["red"], fight["blue"]).expected_damage == Fraction(total, 6**4)
    assert fight.factors(*STRIKE)["Expected damage"] == "0.8"


@pytest.mark.parametrize(("roll", "wounds"), [((1, 1, 1), 6), ((1, 1, 2), 3), ((1, 2, 2), 0)])
def test_damage_is_multiplied_before_armour(roll, wounds):
    fight = duel(blue=man("4,3", W, armour="mail"))
    fight.do(*STRIKE, dice=(*roll, 1, 2))
    assert fight["blue"].wounds == wounds


@pytest.mark.parametrize(("roll", "litter"), [((6, 6, 5), ["broadsword 3,3"]), ((6, 6, 6), [])])
def test_17_drops_the_weapon_and_18_breaks_it(roll, litter):
    fight = duel(man("3,3", dx=20))
    fight.do(*STRIKE, dice=roll)
    assert (fight["red"].weapon, fight.litter()) == ("", litter)


def test_teeth_are_neither_dropped_nor_broken():
    fight = duel(man("3,3", E, "fangs"))
    fight.do(*STRIKE, dice=(6, 6, 6))
    assert fight["red"].weapon == "fangs"


@pytest.mark.parametrize(("facing", "needed"), [*enumerate([16, 14, 12, 12, 12, 14])])
def test_side_and_rear(facing, needed):
    assert duel(blue=man("4,3", facing)).needs(*STRIKE) == (needed, 3)
    assert duel(blue=man("4,3", facing, posture="prone")).needs(*STRIKE) == (16, 3)
    assert duel(man("3,3", facing)).may(*STRIKE) == (facing in (E, SE, NE))


def test_nobody_strikes_a_friend():
    assert "friend" in Fight(red=man("3,3"), red2=man("4,3")).calls("red").why_not(do.Strike, "red", "red2")


@pytest.mark.parametrize(("facing", "ready", "slung"), [(W, 2, 4), (SE, 4, 4), (E, 4, 2)])
def test_a_ready_shield_covers_the_front_and_a_slung_one_the_rear(facing, ready, slung):
    for weapon, wounds in (("mace", ready), ("spear", slung)):
        fight = duel(blue=man("4,3", facing, weapon, shield="large-shield"))
        fight.do(*STRIKE, dice=(*HIT, 2, 2))
        assert fight["blue"].wounds == wounds


@pytest.mark.parametrize(("st", "shakes", "fells"), [(29, 5, 8), (30, 9, 16), (49, 9, 16), (50, 15, 25)])
def test_what_shakes_and_fells_a_figure(st, shakes, fells):
    for total, expected in ((shakes - 1, []), (shakes, ["shaken"]), (fells - 1, []), (fells, ["fell"])):
        fight = duel(blue=man("4,3", W, st=st))
        fight.skirmish.change("blue", damage=total - 2)
        step = kinds(fight.do(*STRIKE, dice=(*HIT, 1, 1)))
        assert [kind for kind in step if kind in ("shaken", "fell")] == expected


def test_being_shaken_lasts_for_one_action_even_in_the_next_turn():
    fight = duel().calls("blue")
    fight.do(do.Pass, "blue")
    fight.do(*STRIKE, dice=(*HIT, 2, 3))
    assert fight.next_turn().calls("blue").needs(do.Strike, "blue", "red") == (10, 3)
    fight.do(do.Strike, "blue", "red", dice=MISS)
    assert adj_dx(fight.skirmish, fight["blue"]) == 12


def test_a_figure_felled_before_it_acts_loses_its_action():
    fight = duel(blue=man("4,3", W, st=14))
    fight.do(*STRIKE, dice=(*HIT, 4, 4))
    assert (fight["blue"].posture, fight.state.acting) == ("prone", "red-onlooker")


@pytest.mark.parametrize(("wounds", "dx"), [(6, 12), (7, 9)])
def test_st_3_costs_3_dx(wounds, dx):
    fight = duel(blue=man("4,3", W, wounds=wounds))
    fight.do(*STRIKE, dice=(*HIT, 1, 1))
    assert adj_dx(fight.skirmish, fight["blue"]) == dx


@pytest.mark.parametrize(("die", "fate"), [(1, None), (2, "unconscious"), (3, "dead")])
def test_unconscious_at_0_and_dead_below(die, fate):
    fight = duel(blue=man("4,3", W, shield="small-shield", wounds=10))
    fight.do(*STRIKE, dice=(*HIT, 1, die))
    assert fight.fate("blue") == fate
    assert fight.litter() == (["broadsword 4,3", "small-shield 4,3"] if fate else [])


# Pole weapons


def test_a_pole_standing_against_a_charge_goes_first_at_plus_2_with_one_more_die():
    fight = Fight(red=man("3,3", E, "spear", dx=9), blue=man("6,3", W, dx=15))
    fight.do(do.Hold, "red", "b")
    fight.do(do.EndPhase)
    fight.do(do.Move, "blue", "4,3")
    fight.do(do.EndPhase)
    assert (fight.state.acting, fight.needs(*STRIKE)) == ("red", (11, 3))
    fight.do(*STRIKE, dice=(*HIT, 1, 1))
    assert fight["blue"].wounds == 3


def test_a_pole_that_moved_has_the_die_but_not_the_plus_2():
    fight = Fight(red=man("2,3", E, "spear"), blue=man("6,3", W))
    fight.do(do.Move, "red", "3,3")
    fight.blue_moves().do(do.Move, "blue", "4,3")
    assert fight.calls("red").needs(*STRIKE) == (12, 3)
    assert "2d+1" in fight.factors(*STRIKE).values()


@pytest.mark.parametrize(
    ("start", "damage"), [("3,3", "2d+1"), ("4,3", "1d+1"), ("3,2", "2d+1"), ("4,2", "1d+1")]
)
def test_a_pole_charging_three_hexes_straight_has_one_more_die(start, damage):
    fight = Fight(red=man(start, E, "spear"), blue=man("7,3", W))
    fight.do(do.Move, "red", "6,3")
    assert damage in fight.calls("red").factors(*STRIKE).values()


def test_a_pole_jabs_plainly_at_two_hexes():
    assert duel(man("2,3", E, "halberd", st=13)).factors(*STRIKE)["Halberd"] == "2d"
    assert not duel(man("2,3")).may(*STRIKE)
    assert not duel(man("1,3", E, "spear")).may(*STRIKE)
    assert not duel(man("2,3", W, "spear")).may(*STRIKE)
    red, blue = man("0,0", E, "spear"), man("2,0")
    assert not Fight(red=red, red2=man("1,0"), blue=blue).calls("red").may(*STRIKE)
    assert not Fight(board(". O . ."), red=red, blue=blue).calls("red").may(*STRIKE)


def test_a_large_figure_is_struck_at_any_of_its_hexes():
    assert duel(blue=troll("5,3", E)).needs(*STRIKE) == (16, 3)
