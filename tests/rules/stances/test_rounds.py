"""Volleys, stances, engagement, the order of acting and flight."""

import pytest

from game.rules.stances import actions as do
from game.rules.stances.engagement import slices
from game.rules.stances.rolls import RUNE
from tests.rules.stances.ring import Ring, foe, hero

UNLIKE = [foe("x"), foe("y", endurance=11), foe("z", endurance=10)]

# Volleys


def test_everyone_with_a_ranged_weapon_shoots_once_a_volley_heroes_first():
    ring = Ring(["a", hero("b", bow=None), "c"], ["x", foe("y", bow=None)], volleys=2)
    for _ in range(2):
        assert (ring.at, ring.actors) == (("heroes", "volley"), "ac")
        assert "only ranged" in ring.why_not(do.Attack("a", "x"))
        ring.play(do.Attack("a", "x", True))
        assert "no action left" in ring.why_not(do.Attack("a", "x", True))
        ring.play(do.EndPhase())
        assert (ring.at, ring.actors) == (("lore", "volley"), "x")
        ring.play(do.Attack("x", "b", True))
    assert (ring.at, ring.state.turn) == (("heroes", "stances"), 1)


def test_circumstances_may_favour_the_enemy_and_sides_that_start_close_have_no_volley():
    assert Ring("a", "x", volleys=1, foes_shoot_first=True).at == ("lore", "volley")
    assert Ring("a", "x").at == ("heroes", "stances")


# Stances


@pytest.mark.parametrize(
    ("stances", "own", "theirs"), [({"a": "forward"}, 4, 4), ({}, 3, 3), ({"a": "defensive"}, 1, 2)]
)
def test_a_stance_changes_own_attacks_and_close_attacks_on_the_hero(stances, own, theirs):
    ring = Ring("a", "xy").join(**stances)
    assert ring.pool("a", "x").dice == own
    assert ring.until("foes").pool("x", "a").dice == theirs


def test_open_attacks_close_or_ranged_and_forward_only_close():
    assert Ring("a", "x").join().pool("a", "x", True).dice == 2
    assert "only from Open" in Ring("a", "x").join(a="forward").why_not(do.Attack("a", "x", True))


def test_rearward_only_shoots_and_only_ranged_attacks_reach_it():
    ring = Ring("abc", "xyz").stand(c="rearward")
    assert "cannot be engaged" in ring.why_not(do.Engage("z", "c"))
    ring.play(do.StandBack("z")).play(do.Attack("a", "x")).play(do.Attack("b", "y"))
    assert "only ranged" in ring.why_not(do.Attack("c", "x"))
    ring.play(do.Attack("c", "x", True))
    assert "Only ranged attacks reach" in ring.why_not(do.Attack("x", "c"))
    assert ring.play(do.Attack("x", "a")).play(do.Attack("y", "b")).pool("z", "c", True).dice == 2


def test_rearward_needs_no_more_foes_than_twice_the_heroes():
    assert not Ring("abc", "uvwxyz").why_not(do.TakeStance("a", "rearward"))
    assert "twice" in Ring("abc", "tuvwxyz").why_not(do.TakeStance("a", "rearward"))


@pytest.mark.parametrize(("heroes", "places"), [("ab", 0), ("abc", 1), ("abcde", 1), ("abcdef", 2)])
def test_rearward_needs_two_close_heroes_for_each(heroes, places):
    ring = Ring(heroes, "x")
    for id in heroes[:places]:
        ring.play(do.TakeStance(id, "rearward"))
    assert "two others" in ring.why_not(do.TakeStance(heroes[-1], "rearward"))


def test_rearward_lasts_the_round_and_is_checked_again_at_the_next():
    ring = Ring("abc", "x").join(a="defensive", c="rearward").play(do.Attack("b", "x"))
    ring.play(do.Flee("a"), RUNE)
    assert ring.fight.stance("c") == "rearward"
    assert ring.until("stances").fight.stance("c") == "open"


def test_going_rearward_releases_foes_but_only_once_the_stances_are_kept():
    ring = Ring("abc", "xyz").join().until("stances").play(do.TakeStance("c", "rearward"))
    assert ring.fight.opponents("c") == ["z"]
    assert ring.play(do.EndPhase()).fight.opponents("c") == [] and ring.actors == "z"


# Engagement


def test_with_more_foes_the_loremaster_gives_each_hero_one_and_the_rest_join_or_stand_back():
    ring = Ring("ab", [*UNLIKE, "w"]).stand()
    assert ring.at == ("lore", "engage") and ring.why_not(do.StandBack("x"))
    ring.play(do.Engage("z", "a"))
    assert "must have a foe" in ring.why_not(do.Engage("x", "a"))
    ring.play(do.Engage("y", "b")).play(do.Engage("x", "a")).play(do.StandBack("w"))
    assert ring.state.engagements == (("a", "z"), ("b", "y"), ("a", "x"))
    ring.until("foes").play(do.Attack("x", "a")).play(do.Attack("y", "b")).play(do.Attack("z", "a"))
    assert ring.pool("w", "a", True) == ring.pool("w", "b", True)


def test_otherwise_each_hero_picks_an_unengaged_foe_and_the_loremaster_places_those_left():
    ring = Ring("abc", UNLIKE).stand(c="rearward")
    assert ring.at == ("heroes", "engage")
    ring.play(do.Engage("b", "x"))
    assert "only when none is left" in ring.why_not(do.Engage("a", "x"))
    ring.play(do.Engage("a", "z"))
    assert ring.match.view("lore").actions("y") == [
        do.Engage("y", "a"),
        do.Engage("y", "b"),
        do.StandBack("y"),
    ]


def test_heroes_who_outnumber_the_foes_share_and_so_share_a_slice():
    ring = Ring("abc", UNLIKE[:2]).stand(a="forward", c="defensive")
    ring.play(do.Engage("a", "x")).play(do.Engage("b", "y")).play(do.Engage("c", "x"))
    assert slices(ring.fight) == [(["a", "c"], ["x"]), (["b"], ["y"])]


def test_three_foes_fit_on_a_hero_or_two_large_and_the_rest_wait():
    assert len(Ring("a", "vwxyz").join().state.engagements) == 3
    ring = Ring("a", [foe(id, is_large=True, bow=None) for id in "xyz"]).join()
    assert len(ring.state.engagements) == 2 and ring.fight.footing("z").stands_back


def test_three_heroes_fit_on_a_foe_until_every_foe_is_full():
    ring = Ring("abcde", UNLIKE[:2]).stand().play(do.Engage("a", "x")).play(do.Engage("b", "y"))
    ring.play(do.Engage("c", "x")).play(do.Engage("d", "x"))
    assert ring.fight.opponents("e") == ["y"]
    assert len(Ring("abcde", "x").stand().state.engagements) == 5


def test_an_engaged_hero_may_not_switch_until_the_enemy_is_beaten():
    ring = Ring("ab", "xy").join()
    assert "may not switch" in ring.why_not(do.Attack("a", "y"))
    assert "may not switch" in ring.until("stances").stand().why_not(do.Attack("a", "y", True))


def test_a_hero_whose_enemy_has_fallen_picks_another():
    ring = Ring("abc", [foe("x", endurance=1), "y"]).join()
    assert ring.fight.opponents("x") == ["a", "c"]
    ring.play(do.Attack("a", "x"), 9, 5, 5, 5).play(do.Attack("c", "y"))
    assert ring.fight.opponents("y") == ["b", "c"]


# The order of acting


def test_heroes_act_once_each_by_stance_in_any_order_within_one():
    ring = Ring("abcde", "x").join(a="rearward", b="defensive", d="forward", e="forward")
    assert "by stance" in ring.why_not(do.Attack("c", "x"))
    order = []
    while ring.state.phase == "heroes":
        order.append(ring.actors)
        ring.play(ring.match.view().actions(ring.actors[-1])[0])
    assert order == ["de", "d", "c", "b", "a"]


def test_foes_act_by_their_targets_stances_and_those_standing_back_last():
    ring = Ring("abc", "xyzw").stand(a="defensive", c="forward").play(do.StandBack("w")).until("foes")
    assert "go last" in ring.why_not(do.Attack("w", "c", True))
    order = ""
    while ring.state.phase == "foes":
        order += ring.actors
        ring.play(ring.match.view().actions(ring.actors)[0])
    assert (order, ring.at, ring.state.turn) == ("zyxw", ("heroes", "stances"), 2)


def test_a_shared_foe_keeps_the_order_whichever_hero_it_attacks():
    ring = Ring("abc", "xy").join(a="forward", c="defensive").until("foes")
    assert ring.fight.opponents("x") == ["a", "c"] and "order" in ring.why_not(do.Attack("x", "c"))
    ring.play(do.Attack("y", "b"))
    assert "order" in ring.why_not(do.Attack("x", "a")) and not ring.why_not(do.Attack("x", "c"))


def test_rounds_go_on_until_a_side_is_beaten_or_time_runs_out():
    won = Ring("a", [foe("x", endurance=4)]).join().play(do.Attack("a", "x"), 9, 2, 2, 1)
    assert won.match.outcome.winner == "heroes"
    late = Ring("a", "x", rounds=1).join().until("foes").play(do.Attack("x", "a"))
    assert (late.match.outcome.winner, late.fight["a"].fate) == ("lore", "fled")


# Flight


def test_from_rearward_a_hero_leaves_with_no_roll_when_it_would_act_and_so_may_a_foe_that_stood_back():
    ring = Ring("abc", "xyz").stand(c="rearward").play(do.StandBack("z"))
    assert ring.why_not(do.Flee("c")) and "only from Defensive" in ring.why_not(do.Flee("a"))
    ring.play(do.Attack("a", "x")).play(do.Attack("b", "y"))
    assert ring.odds(do.Flee("c")) is None
    ring.play(do.Flee("c"))
    assert "stood back" in ring.why_not(do.Flee("x"))
    ring.play(do.Attack("x", "a")).play(do.Attack("y", "b")).play(do.Flee("z"))
    assert ring.fight["c"].fate == ring.fight["z"].fate == "fled"


def test_from_defensive_an_attack_roll_gets_away_and_does_no_damage():
    ring = Ring("a", "x").join(a="defensive").play(do.Flee("a"), 9, 2, 2)
    assert ring.fight.opponents("a") == ["x"]
    ring.until("stances").stand().play(do.Flee("a"), 10, 2, 2)
    assert (ring.fight["a"].fate, ring.fight["x"].endurance, ring.match.outcome.winner) == (
        "fled",
        12,
        "lore",
    )
