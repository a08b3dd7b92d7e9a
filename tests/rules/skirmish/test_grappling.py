import pytest

from game.rules.skirmish import actions as do
from tests.rules.skirmish.fight import HIT, MISS, E, Fight, W, board, man, troll

GRAPPLE = (do.Grapple, "red", "blue")


def leap(blue=None, red=None, **others):
    blue = blue or man("4,3", W, "mace dagger", shield="small-shield", ma=8)
    return Fight(red=red or man("3,3"), blue=blue, **others).calls("red")


def test_who_can_be_taken_into_hand_to_hand():
    assert "down, slower" in leap(man("4,3", W)).why_not(*GRAPPLE)
    for blue in (man("4,3", W, ma=8), man("4,3", W, posture="kneeling"), man("4,3", E)):
        assert leap(blue).may(*GRAPPLE)
    assert Fight(board(". . # ."), red=man("0,0"), blue=man("1,0", W)).calls("red").may(*GRAPPLE)
    assert "too big" in leap(troll("4,3", W)).why_not(*GRAPPLE)
    assert "next hex" in leap(man("5,3", E)).why_not(*GRAPPLE)


@pytest.mark.parametrize(("die", "weapon"), [(1, ""), (2, ""), (3, "dagger"), (4, "dagger")])
def test_on_1_to_4_both_go_down(die, weapon):
    fight = leap()
    fight.do(*GRAPPLE, dice=(die, 6, 5, 5))
    assert fight["red"].posture == fight["blue"].posture == "prone"
    assert (fight.where("red"), fight["blue"].weapon) == ("4,3", weapon)
    assert fight.litter() == ["broadsword 3,3", "mace 4,3", "small-shield 4,3"]
    assert (fight.state.acting, fight.open_to("blue")) == ("blue", "tv" if weapon else "tuv")


@pytest.mark.parametrize(("dice", "wounds"), [((5,), 0), ((6, 2, 2), 3)])
def test_on_5_it_fails_and_on_6_the_enemy_has_a_free_hit(dice, wounds):
    fight = leap()
    fight.do(*GRAPPLE, dice=dice)
    assert (fight.where("red"), fight["red"].weapon, fight["red"].wounds) == ("3,3", "broadsword", wounds)
    assert not fight["blue"].has_acted


def test_from_the_rear_a_6_is_rolled_again():
    fight = leap(man("4,3", E))
    assert (fight.odds(*GRAPPLE).headline, leap().odds(*GRAPPLE).headline) == (
        "80% to grapple",
        "67% to grapple",
    )
    fight.do(*GRAPPLE, dice=(6, 6, 1, *MISS))
    assert fight.where("red") == "4,3"


def piled():
    return leap(
        man("4,3", weapons="", posture="prone", wounds=8),
        red=man("3,3", E, "dagger"),
        red2=man("4,3", weapons="", posture="prone"),
    )


def test_joining_a_pile_needs_no_roll():
    fight = piled()
    fight.do(*GRAPPLE, dice=(*HIT, 1))
    assert (len(fight.skirmish.at(fight["red"].hex)), fight["blue"].wounds) == (3, 11)


def test_a_pile_with_no_enemy_left_comes_apart():
    fight = piled()
    fight.do(*GRAPPLE, dice=(*HIT, 6))
    assert fight.where("red") != fight.where("red2")
    assert fight.next_turn().open_to("red") == "g"


@pytest.mark.parametrize(("st", "damage"), [(11, "1d-2"), (12, "1d-3"), (13, "1d-4")])
def test_bare_hands(st, damage):
    fight = leap(man("3,3", weapons="", st=st, posture="prone"), man("3,3", weapons="", posture="prone"))
    assert fight.factors(do.Strike, "red", "blue")["Bare hands"] == damage
