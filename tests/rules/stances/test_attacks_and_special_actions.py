"""Special actions, attacks, wounds and the foes' abilities."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from game.rules.rule_set import apply_events
from game.rules.stances import actions as do
from game.rules.stances import attacks
from game.rules.stances import events as ev
from game.rules.stances.fighters import Shield, Weapon
from game.rules.stances.rolls import EYE, RUNE
from tests.rules.stances.ring import LoadedDice, Ring, foe, hero

# A failure, and a success with no icon, one and two.
DEGREES = [(1, 1, 1), (9, 5, 5), (9, 6, 5), (9, 6, 6)]
SHIELD = Shield("shield", 2, 4)


def test_each_special_action_belongs_to_its_stance_and_skill():
    ring = Ring("abcd", "x").join(a="forward", c="defensive", d="rearward")
    assert "Open stance" in ring.why_not(do.RallyComrades("a"))
    skills = []
    for task in (
        do.IntimidateFoes("a"),
        do.RallyComrades("b"),
        do.ProtectCompanion("c", "a"),
        do.PrepareShot("d"),
    ):
        skills.append(ring.odds(task).factors[0].cause)
        ring.play(task)
    assert (skills, ring.state.phase) == (["Awe", "Enhearten", "Athletics", "Scan"], "foes")


@pytest.mark.parametrize(("dice", "weary"), list(zip(DEGREES, ("", "x", "xy", "xyz"), strict=True)))
def test_intimidate_wearies_foes_by_might_for_this_round(dice, weary):
    ring = Ring("a", ["x", foe("y", might=2), foe("z", might=3)]).join(a="forward")
    ring.play(do.IntimidateFoes("a"), *dice)
    assert "".join(id for id in "xyz" if ring.pool(id, "a").is_weary) == weary
    assert not any(footing.is_weary for footing in ring.until("stances").state.footing.values())


@pytest.mark.parametrize(("dice", "gains"), list(zip(DEGREES, ("0000", "1000", "1100", "1110"), strict=True)))
def test_rally_gives_a_die_by_stance_in_the_next_round_only(dice, gains):
    ring = Ring("abcd", "x").join(a="forward", c="defensive", d="rearward")

    def gained():
        pools = (attacks.trial(ring.fight, do.Attack(id, "x", id == "d")).pool for id in "abcd")
        return "".join(str(pool.dice - plain) for pool, plain in zip(pools, (4, 3, 2, 2), strict=True))

    ring.play(do.Attack("a", "x")).play(do.RallyComrades("b"), *dice)
    assert gained() == "0000"
    ring.until("stances").stand()
    assert gained() == gains
    ring.until("stances").stand()
    assert gained() == "0000"


@pytest.mark.parametrize(("lost", "dice"), list(enumerate(DEGREES)))
def test_protect_takes_dice_from_the_next_attack_on_the_companion(lost, dice):
    ring = Ring("ab", [foe("x", might=2, kind="uruk"), "y"]).stand(b="defensive").play(do.Engage("a", "x"))
    ring.play(do.Attack("a", "x")).play(do.ProtectCompanion("b", "a"), *dice)
    assert ring.pool("x", "a").dice == 3 - lost
    assert ring.play(do.Attack("x", "a")).pool("x", "a").dice == 3


def test_only_another_hero_in_a_close_stance_is_protected():
    ring = Ring("abc", "x").join(b="defensive", c="rearward").play(do.Attack("a", "x"))
    assert [bool(ring.why_not(do.ProtectCompanion("b", id))) for id in "abcx"] == [False, True, True, True]


@pytest.mark.parametrize(("gained", "dice"), list(enumerate(DEGREES)))
def test_prepare_shot_adds_dice_to_the_next_ranged_attack(gained, dice):
    ring = Ring("abc", "x").join(c="rearward")
    ring.play(do.Attack("a", "x")).play(do.Attack("b", "x")).play(do.PrepareShot("c"), *dice)
    ring.until("stances").stand().play(do.Attack("a", "x")).play(do.Attack("b", "x"))
    assert ring.pool("c", "x", True).dice == 2 + gained
    assert ring.play(do.Attack("c", "x", True)).fight.footing("c").aim == 0


# Attacks


def test_target_numbers():
    ring = Ring([hero("a", shield=SHIELD)], [foe("x", parry=3)]).join()
    assert (ring.pool("a", "x").tn, ring.until("foes").pool("x", "a").tn) == (17, 20)


def test_hope_and_hate_buy_a_die_and_a_foe_that_begins_a_round_without_is_weary():
    ring = Ring([hero("a", hope=1)], [foe("x", hate=1, might=2)]).join()
    ring.play(do.Attack("a", "x", boost=True), EYE, 1, 1, 1, 1).play(
        do.Attack("x", "a", boost=True), 1, 1, 1, 1, 1
    )
    assert "no Hate" in ring.why_not(do.Attack("x", "a", boost=True)) and not ring.pool("x", "a").is_weary
    assert "no Hope" in ring.until("stances").stand().why_not(do.Attack("a", "x", boost=True))
    assert ring.until("foes").pool("x", "a").is_weary and ring.state.eyes == 1


@pytest.mark.parametrize(
    ("icons", "dice", "bought", "left"),
    [
        ("heavy", (9, 6, 6, 1), ("heavy", "heavy"), 24),
        ("pierce", (8, 6, 6, 6), ("pierce", "pierce", "heavy"), 30),
        ("best", (9, 6, 1, 1), ("pierce",), 36),
        ("best", (5, 6, 5, 1), ("heavy",), 30),
        ("fend", (9, 6, 1, 1), ("fend",), 36),
        ("thrust", (5, 6, 6, 1), ("thrust", "heavy"), 30),
    ],
)
def test_what_icons_buy(icons, dice, bought, left):
    ring = Ring([hero("a", shield=SHIELD)], [foe("x", endurance=40, might=2)]).join()
    ring.play(do.Attack("a", "x", icons=icons), *dice)
    assert (ring.match.history[-1][1].bought, ring.fight["x"].endurance) == (bought, left)
    assert ring.fight["x"].wounds == ("pierce" in bought)
    assert ring.pool("x", "a")[:2] == (3 - ("thrust" in bought), 20 + 2 * ("fend" in bought))


def test_an_axe_does_not_pierce_and_a_thrust_needs_a_shield_and_a_lesser_foe():
    axe = hero("a", weapon=Weapon("axe", "axe", 5, 18), shield=SHIELD)
    ring = Ring([axe], [foe("x", level=6)]).join()
    assert attacks.icon_uses(ring.fight, do.Attack("a", "x")) == ["best", "heavy", "fend"]
    assert "needs a shield" in Ring("a", "x").join().why_not(do.Attack("a", "x", icons="thrust"))


def test_the_odds_of_an_attack_are_those_of_playing_out_every_throw():
    ring = Ring([hero("a", rank=1)], [foe("x", protection=0, endurance=30)]).join()
    attack, seen = do.Attack("a", "x"), Counter()
    for dice in product(range(1, 13), range(1, 7), range(1, 13)):
        fight = ring.fight.copy()
        blow, *rest = apply_events(fight, attacks.resolve(fight, attack, LoadedDice(0, script=dice)))
        if any(isinstance(event, ev.Pierced) for event in rest):
            seen["Wound" if fight["x"].wounds else "Pierce"] += 1
        else:
            seen["Icons" if blow.bought else "Hit" if rest else "Miss"] += 1
    odds = ring.odds(attack)
    assert {face.caption: odds.chances[face.words] for face in odds.faces} == {
        name: Fraction(count, 864) for name, count in seen.items()
    }


# Wounds


def test_might_is_a_foe_s_attacks_and_the_wounds_that_kill_it():
    ring = Ring("a", [foe("x", might=2, endurance=40)]).join().play(do.Attack("a", "x"), RUNE)
    assert ring.fight.footing("x").actions == 2
    ring.until("stances").stand().play(do.Attack("a", "x"), 10, 2, 2, 1, 9, 4, 3)
    assert ring.fight["x"].wounds == 1
    assert ring.until("stances").stand().play(do.Attack("a", "x"), RUNE).fight["x"].fate == "dead"


def test_giving_ground_halves_a_blow_once_a_round_and_costs_the_next_action():
    ring = Ring("a", [foe("x", might=2, weapon=Weapon("club", "other", 9, 12))]).join().until("foes")
    ring.play(do.Attack("x", "a"), 9, 5, 5, 5)
    assert ring.at == ("heroes", "knockback")
    ring.play(do.GiveGround("a")).play(do.Attack("x", "a"), 9, 5, 5, 5)
    assert ring.fight["a"].endurance == 26 - 5 - 9
    assert ring.stand().at == ("lore", "foes")


@pytest.mark.parametrize(("endurance", "is_asked"), [(26, False), (7, True), (3, True), (2, False)])
def test_a_light_blow_is_asked_about_only_if_half_would_spare_weariness_or_a_fall(endurance, is_asked):
    ring = Ring([hero("a", endurance=endurance)], "x").join().until("foes")
    assert (ring.play(do.Attack("x", "a"), 9, 5, 5, 5).state.phase == "knockback") == is_asked


@pytest.mark.parametrize(("dice", "fate"), [((9, 3, 2), "down"), ((9, 2, 2), "dead")])
def test_a_second_wound_leaves_a_hero_dying_until_a_healing_roll_after_the_fight(dice, fate):
    ring = Ring([hero("a", wounds=1), "b"], [foe("x", endurance=1)]).join().until("foes")
    assert ring.play(do.Attack("x", "a"), EYE).fight["a"].fate == "dying"
    ring.stand().play(do.Attack("b", "x"), 9, 5, 5, 5).play(do.Heal("b", "a"), *dice)
    assert (ring.fight["a"].fate, ring.match.outcome.winner) == (fate, "heroes")


def test_heroes_left_down_are_lost():
    ring = Ring([hero("a", endurance=1)], "x").join().until("foes").play(do.Attack("x", "a"), 9, 5, 5, 5)
    assert (ring.fight["a"].fate, ring.match.outcome.winner) == ("lost", "lore")


# Abilities


def test_a_thick_hide_spends_hate_for_armour():
    ring = (
        Ring("a", [foe("x", abilities=("hide",))])
        .join()
        .play(do.Attack("a", "x"), RUNE, 1, 1, 1, 1, 4, 4, 4, 4)
    )
    assert (ring.fight["x"].wounds, ring.fight["x"].hate) == (0, 2)


def test_fear_makes_attacks_ill_favoured_until_a_rally():
    ring = Ring("ab", [foe("x", abilities=("fear",))]).join().until("foes").play(do.Terrify("x")).stand()
    assert (ring.pool("b", "x").favour, ring.fight["x"].hate) == (-1, 1)
    assert ring.play(do.RallyComrades("a"), RUNE).pool("b", "x").favour == 0


def test_a_seized_hero_is_held_until_it_lands_a_blow():
    ring = Ring("a", [foe("x", abilities=("grip",), might=2)]).join(a="defensive").until("foes")
    assert ring.play(do.Attack("x", "a", seize=True), 9, 5, 5).pool("x", "a").favour == 1
    assert "seized" in ring.until("stances").why_not(do.TakeStance("a", "open"))
    assert "seized" in ring.stand().why_not(do.Flee("a"))
    assert not ring.play(do.Attack("a", "x"), 9, 5, 5).fight.footing("a").held_by


def test_the_craven_lose_hate_when_intimidated():
    ring = (
        Ring("a", [foe("x", abilities=("craven",)), "y"]).join(a="forward").play(do.IntimidateFoes("a"), RUNE)
    )
    assert [enemy.hate for enemy in ring.fight.foes] == [2, 3]
