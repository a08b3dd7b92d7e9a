"""Mistakes that other implementations of these rules have made."""

from game.rules.hexes import Hex
from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.options import footing
from tests.rules.skirmish.fight import HIT, MISS, NW, SW, E, Fight, W, at, man, wizard


def test_engagement_is_one_way():
    fight = Fight(red=man("3,3", E), blue=man("4,3", E))
    assert [footing(fight.skirmish, fight[id]) for id in ("red", "blue")] == ["disengaged", "engaged"]
    assert fight.may(do.Move, "red", "0,3")


def test_a_shift_stays_beside_every_engaging_enemy():
    fight = Fight(red=man("3,3"), blue=man("4,2", SW), blue2=man("4,4", NW))
    assert {move.to for move in fight.match.view().actions("red")} == {at("3,3"), at("4,3")}


def test_a_16_misses_at_adjdx_16():
    fight = Fight(red=man("3,3", dx=16), blue=man("4,3", W)).calls("red")
    fight.do(do.Strike, "red", "blue", dice=(6, 5, 5))
    assert not fight["blue"].wounds


def test_dodge_counts_against_a_missile_spell():
    fight = Fight(red=man("3,3"), blue=wizard("6,3", W))
    fight.do(do.Hold, "red", "c")
    fight.calls("blue").do(do.Cast, "blue", "lightning", "red", dice=(4, 4, 4, 1))
    assert not fight["red"].wounds


def test_nobody_defends_with_a_bow_or_an_empty_hand():
    fight = Fight(red=man("3,3", E, "longbow"), blue=man("4,3", W))
    assert "melee weapon" in fight.why_not(do.Hold, "red", "k")
    fight = Fight(red=man("3,3"), blue=man("4,3", W))
    fight.do(do.Hold, "red", "k")
    fight.calls("blue").happen(ev.Dropped("red", "broadsword", at("3,3")))
    assert fight.needs(do.Strike, "blue", "red") == (12, 3)


def test_a_last_shot_is_the_last():
    fight = Fight(red=man("3,3", E, "small-bow", dx=15), blue=man("4,3", W)).calls("red")
    fight.do(do.Shoot, "red", "blue", dice=MISS)
    assert not fight["red"].has_second_arrow
    assert "last shot has been loosed" in fight.next_turn().why_not(do.Hold, "red", "l")
    fight.calls("red").do(do.Disengage, "red", "2,3")
    assert "f" in fight.next_turn().open_to("red")


def test_a_dropped_shield_stops_nothing():
    fight = Fight(red=man("3,3"), blue=man("4,3", W, shield="large-shield")).calls("red")
    fight.happen(ev.Dropped("blue", "large-shield", at("4,3")))
    fight.do(do.Strike, "red", "blue", dice=(*HIT, 2, 2))
    assert fight["blue"].wounds == 4


def test_a_missile_hit_forces_no_retreat():
    for weapon, kind in (("longbow", do.Shoot), ("hammer", do.Throw)):
        fight = Fight(red=man("3,3", E, weapon), blue=man("4,3", W)).calls("red")
        fight.do(kind, "red", "blue", dice=(*HIT, 2))
        assert fight["blue"].wounds
        assert fight.skip_to("retreat", "initiative").state.phase == "initiative"


def test_retreats_do_not_chain():
    fight = Fight(red=man("3,3"), red2=man("4,2", 1), blue=man("4,3", W))
    for id in ("red", "red2"):
        fight.calls(id).do(do.Strike, id, "blue", dice=(*HIT, 1, 1))
    fight.skip_to("retreat").do(do.Push, "red", "blue", "5,2", True)
    assert (fight.where("red"), fight.where("blue"), fight.state.phase) == ("4,3", "5,2", "initiative")


def test_no_blow_lands_on_the_dead():
    fight = Fight(red=man("3,3"), red2=man("5,3", W), blue=man("4,3", W, wounds=8)).calls("red")
    fight.do(do.Strike, "red", "blue", dice=(*HIT, 6, 6))
    assert "no figure 'blue'" in fight.calls("red2").why_not(do.Strike, "red2", "blue")


def test_a_missed_shot_flies_straight_from_odd_and_even_rows():
    for start in (at("2,0"), at("2,1")):
        for dq, dr in ((0, 1), (2, 1), (1, 1), (1, 2)):
            fight = Fight(
                red=man("0,0", 1, "longbow", hex=start),
                blue=man("0,0", hex=Hex(start.q + dq, start.r + dr), posture="prone"),
                blue2=man("0,0", hex=Hex(start.q + 2 * dq, start.r + 2 * dr)),
            ).calls("red")
            fight.do(do.Shoot, "red", "blue", dice=(*MISS, *MISS, 1))
            assert fight["blue2"].wounds == 3
