"""Each signature ability, against a plain hero in the same place."""

import pytest

from game.rules.stances import actions as do
from game.rules.stances import attacks, special_actions, wounds
from game.rules.stances.fighters import Skills
from game.rules.stances.rolls import EYE
from tests.rules.stances.ring import RULES, Ring, foe, hero

HIT = 9, 5, 5, 5


def gifted(ability, id="a", **changes):
    return hero(id, abilities=(ability,), **changes)


def profile(ring, *attack, **how):
    return attacks.profile_of(ring.fight, do.Attack(*attack, **how))


def lines(ring, action):
    return dict(ring.odds(action).factors)


def told(ring):
    return " ".join(f"{entry.text} {entry.detail}" for entry in ring.match.chronicle("heroes"))


def test_hope_makes_a_wizard_s_attack_lightning():
    ring = Ring([gifted("secret-fire")], "x").join()
    assert lines(ring, do.Attack("a", "x", True, boost=True)).keys() >= {"Fireball", "Lightning"}
    assert profile(ring, "a", "x").damage == 4
    assert ring.play(do.Attack("a", "x", boost=True), *HIT, 5).fight["x"].endurance == 12 - 7
    assert "Lightning." in told(ring)


def test_a_wizard_s_special_action_is_rolled_with_enhearten_and_counts_one_more_icon():
    wizard = gifted("secret-fire", skills=Skills(awe=1, enhearten=3))
    ring = Ring([wizard], [foe("x", might=2), foe("y", might=3)]).join(a="forward")
    assert ring.odds(do.IntimidateFoes("a")).faces[1].words == "Foes of Might 1 or 2 are Weary"
    ring.play(do.IntimidateFoes("a"), *HIT)
    assert [ring.fight.footing(id).is_weary for id in "xy"] == [True, False] and "Dazzle." in told(ring)


def test_a_wizard_bars_the_way_only_to_a_foe_with_fear():
    ring = Ring([gifted("secret-fire")], [foe("x", abilities=("fear",)), "y"]).join().until("foes")
    assert ring.why_not(do.Terrify("x")).rule == "stance-secret-fire"
    assert (ring.pool("x", "a").dice, ring.pool("y", "a").dice) == (2, 3)


@pytest.mark.parametrize("is_large", [False, True])
def test_the_flame_dismays_a_foe_that_is_not_large(is_large):
    ring = Ring([gifted("flame")], [foe("x", is_large=is_large)]).join().play(do.Attack("a", "x"), *HIT)
    assert ring.pool("x", "a").is_weary != is_large


def test_the_flame_is_never_afraid():
    ring = Ring([gifted("flame"), "b"], [foe("x", abilities=("fear",))]).join().until("foes")
    ring.play(do.Terrify("x")).join()
    assert (ring.pool("a", "x").favour, ring.pool("b", "x").favour) == (0, -1)


def test_the_horn_is_favoured_and_takes_one_hate_from_each_foe_that_it_reaches():
    ring = Ring([gifted("horn")], ["x", foe("y", abilities=("craven",)), foe("z", might=2)]).join(a="forward")
    ring.play(do.IntimidateFoes("a"), 1, 9, 5, 5)
    assert [enemy.hate for enemy in ring.fight.foes] == [2, 2, 3]


def test_a_sure_shot_ignores_parry_only_with_a_bow():
    ring = Ring([gifted("sure-shot")], [foe("x", parry=3)]).join()
    assert (ring.pool("a", "x", True).tn, ring.pool("a", "x").tn) == (14, 17)


def test_a_kill_carries_into_one_more_foe():
    ring = Ring([gifted("cleave")], [foe("x", endurance=4), "y", foe("z", endurance=4)]).join()
    assert lines(ring, do.Attack("a", "x"))["Hewer"] == "a kill hits Z"
    ring.play(do.Attack("a", "x"), *HIT)
    assert [(enemy.id, enemy.endurance) for enemy in ring.fight.foes] == [("y", 12)]


def test_the_ring_hides_its_bearer_for_a_shadow_a_round_until_he_is_miserable():
    ring = Ring([gifted("ring", shadow=4)], "x").join(a="defensive")
    assert (ring.fight["a"].shadow, ring.pool("a", "x").favour) == (5, 1)
    assert ring.until("foes").pool("x", "a").favour == -1
    ring.until("stances").join()
    assert (ring.fight["a"].shadow, ring.pool("a", "x").favour) == (5, 0)


def test_the_ring_bearer_s_fall_frightens_the_others_and_costs_them_hope():
    ring = Ring([gifted("ring", endurance=1), "b", hero("c", hope=1)], "x").join().until("foes")
    ring.play(do.Attack("x", "a"), *HIT)
    assert ring.state.is_afraid and [member.hope for member in ring.fight.heroes] == [3, 0]


def test_loyal_protection_holds_for_every_attack_of_one_round():
    ring = Ring([gifted("loyal"), "b"], [foe("x", might=2)]).join(a="defensive").play(do.Attack("b", "x"))
    ring.play(do.ProtectCompanion("a", "b"), 9, 5, 5).play(do.Attack("x", "b"))
    assert ring.pool("x", "b").dice == 2
    assert ring.play(do.Attack("x", "b")).fight.footing("b").protected == 0


@pytest.mark.parametrize(("friend", "dice"), [({}, 3), ({"wounds": 1}, 4), ({"endurance": 1}, 4)])
def test_the_loyal_fight_fiercely_for_a_friend_in_need(friend, dice):
    assert Ring([gifted("loyal", wounds=1), hero("b", **friend)], "x").join().pool("a", "x").dice == dice


@pytest.mark.parametrize(("foes", "expected"), [("x", (1, 7)), ("xy", (0, 4))])
def test_a_blow_from_behind_needs_a_foe_that_is_busy_with_another(foes, expected):
    blow = profile(Ring([gifted("hamstring"), "b"], foes).join(), "a", "x")
    assert (blow.pool.favour, blow.damage) == expected


def test_a_stone_spoils_one_attack():
    ring = Ring([gifted("distract")], [foe("x", might=2)]).join().play(do.Attack("a", "x", True), 9, 5, 5)
    assert ring.pool("x", "a").dice == 1
    assert ring.play(do.Attack("x", "a")).pool("x", "a").dice == 3


def test_a_lord_favours_the_others_in_his_stance():
    ring = Ring([gifted("lord"), "b", "c"], "x").join(c="defensive")
    assert [profile(ring, id, "x").pool.favour for id in "abc"] == [0, 1, 0]


def test_lore_weakens_the_armour_of_great_foes_for_everyone():
    ring = Ring([gifted("lore"), "b"], ["x", foe("y", might=2, protection=3)])
    assert [profile(ring, "b", id).armour.dice for id in "xy"] == [2, 1]


def test_a_healer_s_rally_gives_back_only_what_was_lost_in_this_fight():
    ring = Ring([gifted("healer"), hero("b", endurance=20)], "x").join().until("foes")
    ring.play(do.Attack("x", "b"), *HIT).join()
    assert ring.fight["b"].endurance == 17
    assert ring.play(do.RallyComrades("a"), 9, 6, 6).fight["b"].endurance == 20
    assert special_actions.trial(ring.fight, do.RallyComrades("a")).pool.dice == 2


def test_a_healer_tends_the_dying_with_two_more_dice():
    ring = Ring([hero("a", wounds=1), gifted("healer", "b")], [foe("x", endurance=1)]).join().until("foes")
    ring.play(do.Attack("x", "a"), EYE).stand().play(do.Attack("b", "x"), *HIT)
    assert wounds.healing(ring.fight, do.Heal("b", "a")).pool.dice == 4


def test_a_slayer_is_deadly_from_level_five():
    ring = Ring([gifted("slayer")], [foe("x", level=4), foe("y", level=5)]).join()
    assert [(blow.pool.dice, blow.damage) for blow in (profile(ring, "a", id) for id in "xy")] == [
        (3, 4),
        (4, 8),
    ]


def test_one_who_holds_fast_attacks_in_full_from_defensive_and_cannot_be_seized():
    ring = Ring([gifted("hold-fast")], [foe("x", abilities=("grip",)), "y"]).join(a="defensive")
    assert ring.pool("a", "x").dice == 3
    assert ring.until("foes").why_not(do.Attack("x", "a", seize=True)).rule == "stance-hold-fast"


def test_an_armour_breaker_pierces_on_eight_against_two_dice_fewer():
    ring = Ring([gifted("armour-breaker")], [foe("x", protection=3)]).join()
    ring.play(do.Attack("a", "x"), 8, 5, 5, 5, 9, 5)
    assert ring.fight["x"].fate == "dead" and "9 + 5 = 14 against 16, a wound" in told(ring)


@pytest.mark.parametrize(("id", "flag"), [("a", "is_unseen"), ("a", "is_distracted"), ("x", "is_guarded")])
def test_a_condition_that_no_ability_could_give_is_refused_in_a_save(id, flag):
    ring = Ring("a", "x")
    ring.fight.change_footing(id, **{flag: True})
    with pytest.raises(ValueError, match=r"Ring|other side"):
        RULES.restore(ring.fight.scenario, ring.state)
