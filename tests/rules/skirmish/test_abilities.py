from typing import get_args

import pytest

from game.rules.cast_abilities import CastAbility
from game.rules.skirmish import abilities
from game.rules.skirmish import events as ev
from game.rules.skirmish.actions import BreakBridge, Cast, Disengage, Move, Pass, Push, Shoot, Shove, Strike
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.options import band
from tests.rules.skirmish.fight import HIT, MISS, E, Fight, W, balrog, board, kinds, man, troll, wizard

BRIDGE = board("C C C C C C C", ". = = = = = .", "C C C C C C C")


def has(*names):
    return {"abilities": names}


def test_every_ability_has_its_words():
    assert tuple(abilities.TEXTS) == get_args(CastAbility)


@pytest.mark.parametrize(
    ("figures", "needed"),
    [
        ({}, 12),
        ({"blue": man("3,3", W, **has("fear"))}, 10),
        ({"blue": balrog("3,3", W)}, 8),
        ({"blue": balrog("3,3", W), "red": man("2,3", **has("flame"))}, 12),
        ({"blue": man("3,3", W, **has("secret-fire")), "red": balrog("2,3")}, 9),
        ({"blue": man("3,3", W, **has("flame"))}, 10),
        ({"blue": man("3,3", W, **has("horn"))}, 12),
        ({"blue2": man("4,3", W, **has("horn"))}, 10),
        ({"blue2": man("5,3", W, **has("horn"))}, 12),
        ({"blue": man("3,3", W, **has("flame")), "blue2": man("4,3", W, **has("horn", "loyal"))}, 10),
        ({"blue2": man("4,3", W, **has("loyal"))}, 10),
        ({"blue2": man("4,3", W, **has("loyal")), "blue3": man("5,3", W, **has("ring"))}, 12),
        ({"red": man("2,3", **has("loyal")), "red2": man("3,2")}, 14),
        ({"red2": man("0,3", **has("lord"))}, 13),
        ({"red2": man("0,3", posture="prone", **has("lord"))}, 12),
        ({"red": man("2,3", **has("craven"))}, 12),
        ({"red": man("2,3", wounds=1, **has("craven"))}, 10),
    ],
)
def test_what_abilities_do_to_a_blow(figures, needed):
    fight = Fight(**{"red": man("2,3"), "blue": man("3,3", W)} | figures).calls("red")
    assert fight.needs(Strike, "red", "blue") == (needed, 3)


@pytest.mark.parametrize(
    ("figures", "dice", "wounds"),
    [
        ({"red": man("2,3", **has("slayer"))}, (1, 1), 2),
        ({"red": man("2,3", **has("slayer")), "blue": troll("3,3", W)}, (1, 1, 1), 3),
        ({"red2": man("0,3", **has("lore")), "blue": troll("3,3", W)}, (1, 1), 4),
        ({"red": man("2,3", **has("armour-breaker"))}, (1, 1), 2),
        ({"red": man("2,3", **has("armour-breaker")), "blue": man("3,3", W, armour="mail")}, (2, 2), 3),
        ({"red": man("2,3", **has("loyal")), "red2": man("3,2")}, (1, 1), 4),
        ({"blue": man("3,3", W, **has("hide"))}, (2, 2), 2),
    ],
)
def test_what_abilities_do_to_damage(figures, dice, wounds):
    fight = Fight(**{"red": man("2,3"), "blue": man("3,3", W)} | figures).calls("red")
    fight.do(Strike, "red", "blue", dice=(*HIT, *dice))
    assert fight["blue"].wounds == wounds


def test_a_kill_carries_on_once_into_the_weakest():
    foes = {"blue": man("3,3", W), "blue2": man("3,2", W), "blue3": man("3,4", W, wounds=8)}
    fight = Fight(red=man("2,3", **has("cleave")), **foes).calls("red")
    fight.do(Strike, "red", "blue", dice=(*HIT, 6, 6, *HIT, 6, 6))
    assert [id in fight for id in foes] == [False, True, False]


def test_the_ring_hides_its_bearer_only_by_choice_and_at_one_price_a_turn():
    reds = {"red": man("2,3"), "red2": man("3,2"), "red3": man("3,4", 5, **has("fear"))}
    fight = Fight(blue=man("3,3", W, **has("ring")), **reds)
    fight.happen(ev.Turned("red2", 1))
    assert fight.calls("red").needs(Strike, "red", "blue") == (12, 3)
    fight.happen(ev.OptionHeld("blue", "k", is_chosen=True))
    assert fight.needs(Strike, "red", "blue") == (6, 4)
    fight.do(Strike, "red", "blue", dice=(4, 4, 4, 4))
    fight.calls("red2").do(Strike, "red2", "blue", dice=(4, 4, 4, 4))
    assert fight["blue"].wounds == 1
    assert fight.calls("red3").needs(Strike, "red3", "blue") == (12, 4)


def test_the_bearers_fall_disheartens_his_friends():
    fight = Fight(red=man("2,3"), red2=man("9,3", **has("ring")), blue=man("3,3", W))
    fight.happen(ev.Lost("red2", fight["red2"].hex, "dead"))
    assert fight.calls("red").needs(Strike, "red", "blue") == (11, 3)


def test_a_blow_at_a_busy_enemy_lames():
    fight = Fight(red=man("2,3", **has("hamstring")), red2=man("4,3", W), blue=man("3,3", W)).calls("red")
    fight.do(Strike, "red", "blue", dice=(*HIT, 1, 1, 1))
    assert (fight["blue"].wounds, fight["blue"].ma) == (3, 5)


@pytest.mark.parametrize(("spent", "expected"), [(4, "half"), (5, "half"), (6, "full"), (10, "full")])
def test_laming_does_not_lengthen_the_move_that_was_made(spent, expected):
    fight = Fight(red=man("2,3", **has("hamstring")), red2=man("4,3", W), blue=man("3,3", W)).calls("red")
    fight.match.position.change("blue", steps=3, spent=spent)
    fight.do(Strike, "red", "blue", dice=(*HIT, 1, 1, 1))
    lamed = fight["blue"]
    assert lamed.spent <= lamed.ma == 5 and band(lamed, lamed.steps, lamed.spent) == expected


def test_a_stone_passes_friends_and_spoils_one_attack():
    fight = Fight(red=man("0,3", E, "sling", **has("distract")), red2=man("2,3"), blue=man("3,3", W))
    fight.calls("red").do(Shoot, "red", "blue", dice=(*HIT, 1))
    assert fight.calls("blue").needs(Strike, "blue", "red2") == (8, 3)
    fight.do(Pass, "blue")
    assert not fight["blue"].is_distracted


def test_no_stone_distracts_a_terror():
    fight = Fight(red=man("0,3", E, "sling", **has("distract")), blue=balrog("3,3", W)).calls("red")
    assert "distracted" not in kinds(fight.do(Shoot, "red", "blue", dice=(*HIT, 6)))


def test_a_sure_shot_rolls_to_miss_only_enemies():
    line = {"red2": man("2,3"), "blue2": man("4,3"), "blue": man("6,3"), "red3": man("8,3")}
    fight = Fight(red=man("0,3", E, "longbow", **has("sure-shot")), **line).calls("red")
    assert [cause for cause in fight.factors(Shoot, "red", "blue") if " is " in cause] == [
        "Blue2 is in the way"
    ]


def test_a_healer_saves_each_friend_once():
    fight = Fight(red=man("2,3"), red2=man("3,2", 1), blue=man("3,3", W), blue2=man("5,3", **has("healer")))
    fight.calls("red").do(Strike, "red", "blue", dice=(*HIT, 6, 6))
    assert (fight["blue"].st_left, fight["blue"].posture) == (1, "prone")
    fight.calls("red2").do(Strike, "red2", "blue", dice=(*HIT, 1, 1))
    assert fight.fate("blue") == "dead"


def test_spare_st_leaves_the_felled_senseless():
    fight = Fight(red=man("2,3"), blue=man("3,3", W, st=8, spare_st=4)).calls("red")
    fight.do(Strike, "red", "blue", dice=(*HIT, 6, 6))
    assert fight.fate("blue") == "unconscious"


def test_one_who_holds_fast_is_not_shoved_felled_or_pushed():
    fight = Fight(red=troll("2,3"), blue=man("3,3", W, st=20, **has("hold-fast")))
    assert fight.why_not(Shove, "red", "blue") == "Blue cannot be moved."
    fight.calls("red").happen(ev.OptionHeld("blue", "k", is_chosen=True))
    assert "fell" not in kinds(fight.do(Strike, "red", "blue", dice=(2, 2, 2, 2, 3, 3, 3)))
    assert fight["blue"].wounds == 10
    fight.happen(ev.PhaseBegan("red", "retreat"))
    assert fight.why_not(Push, "red", "blue", "4,3") == "Blue cannot be moved."


def test_the_seized_cannot_get_away_until_the_holder_is_wounded():
    fight = Fight(red=man("2,3", st=20), red2=man("3,2", 1), blue=troll("3,3", W, **has("grip")))
    fight.calls("blue").do(Strike, "blue", "red", dice=(*HIT, 1, 1, 1))
    assert "seized" in fight.calls("red").why_not(Disengage, "red", "1,3")
    assert "seized" in fight.next_turn().why_not(Move, "red", "3,4")
    fight.calls("red2").do(Strike, "red2", "blue", dice=(*HIT, 1, 1))
    assert fight.calls("red").may(Disengage, "red", "1,3")


def test_only_the_secret_fire_engages_a_terror_or_bars_its_way():
    crowd = Fight(red=balrog("4,3"), blue=man("5,3", W), blue2=man("5,2", 2))
    assert not engagers(crowd.skirmish, crowd["red"])
    fight = Fight(BRIDGE, red=balrog("3,1"), blue=wizard("4,1", W, **has("secret-fire")))
    assert engagers(fight.skirmish, fight["red"]) == [fight["blue"]]
    assert fight.why_not(Shove, "red", "blue") == "Blue bars the way."
    assert fight.calls("blue").why_not(Cast, "blue", "trip", "red") == "Red cannot be tripped."


def test_only_a_terror_shoves_into_a_chasm():
    fight = Fight(BRIDGE, red=balrog("3,1"), blue=man("4,1", W))
    fight.do(Shove, "red", "blue", dice=(4, 4, 4, 4))
    assert fight.fate("blue") == "fallen"
    fight = Fight(BRIDGE, red=troll("3,1"), blue=man("4,1", W))
    fight.do(Shove, "red", "blue", dice=MISS)
    assert fight.where("blue") == "5,1"


@pytest.mark.parametrize(("dice", "fate"), [((2, 2, 2, 2), None), ((4, 4, 4, 4), "fallen")])
def test_a_terror_that_falls_with_the_bridge_may_take_the_wizard_down(dice, fate):
    fight = Fight(BRIDGE, red=wizard("4,1", W, "broadsword", **has("secret-fire")), blue=balrog("3,1"))
    fight.calls("red").do(BreakBridge, "red", "3,1", dice=(*HIT, *dice))
    assert (fight.fate("blue"), fight.fate("red")) == ("fallen", fate)
