from fractions import Fraction
from itertools import product

import pytest

from game.rules.stances import actions as do
from game.rules.stances.rolls import EYE, ROLL, RUNE, Modifier, Pool, chance, roll, skill_test
from tests.rules.stances.ring import LoadedDice, Ring, foe, hero

TABLE = [
    ({}, ["8.33", "16.67", "41.90", "69.48", "88.57"]),
    ({"favour": 1}, ["15.97", "29.63", "62.36", "85.66", "95.95"]),
    ({"favour": -1}, ["0.69", "3.70", "21.43", "53.30", "81.19"]),
    ({"is_weary": True}, ["8.33", "16.67", "31.25", "47.72", "62.64"]),
    ({"is_miserable": True}, ["8.33", "16.67", "41.90", "68.13", "83.93"]),
]


def rolled(pool, *dice):
    return roll(pool, LoadedDice(0, script=dice))


@pytest.mark.parametrize(("how", "row"), TABLE)
def test_the_table_of_chances(how, row):
    assert [f"{float(100 * chance(Pool(dice, 14, **how))):.2f}" for dice in range(5)] == row


@pytest.mark.parametrize("how", [*(how for how, _ in TABLE), {"is_foe": True, "favour": -1}])
def test_the_dice_fall_as_the_chances_say(how):
    pool = Pool(2, 14, **how)
    throws = list(product(*[range(1, 13)] * (1 + abs(pool.favour)), range(1, 7), range(1, 7)))
    assert Fraction(sum(rolled(pool, *throw).is_success for throw in throws), len(throws)) == chance(pool)


def test_heroes_and_foes_swap_the_eye_and_the_rune():
    results = [
        rolled(Pool(0, 30, is_foe=is_foe), face).is_success for is_foe in (0, 1) for face in (EYE, RUNE)
    ]
    assert results == [False, True, True, False]


def test_sixes_are_icons_only_on_a_success():
    assert [rolled(Pool(2, 14), feat, 6, 6).icons for feat in (1, 2)] == [0, 2]


def test_any_mix_of_favour_cancels_and_dice_net_out_to_no_fewer_than_none():
    good, bad = Modifier("a", ROLL, favour=1), Modifier("b", ROLL, favour=-1)
    assert skill_test(hero("a"), "awe", good, good, bad).pool.favour == 0
    assert skill_test(hero("a"), "awe", good, good).pool.favour == 1
    assert skill_test(hero("a"), "awe", Modifier("c", ROLL, -4), Modifier("d", ROLL, 3)).pool.dice == 1
    assert skill_test(hero("a"), "awe", Modifier("c", ROLL, -4)).pool.dice == 0


def test_a_skill_goes_by_its_attribute():
    fighter = hero("a", strength=7, heart=4, wits=2)
    assert [skill_test(fighter, skill).pool.tn for skill in ("awareness", "travel", "stealth")] == [
        13,
        16,
        18,
    ]


def test_weary_at_load_and_miserable_at_shadow():
    assert [hero("a", endurance=left, fatigue=1).is_weary for left in (5, 6)] == [True, False]
    assert [hero("a", shadow=shadow).is_miserable for shadow in (4, 5)] == [False, True]


# Faults that other games have had


def test_a_favoured_roll_does_not_keep_the_eye():
    assert rolled(Pool(0, 14, favour=1), EYE, 2).feat == 2
    assert rolled(Pool(0, 14, favour=-1), EYE, 2).feat == EYE
    assert rolled(Pool(0, 14, favour=1, is_foe=True), RUNE, 2).feat == 2


def test_the_eye_fails_only_the_miserable():
    assert rolled(Pool(3, 14), EYE, 5, 5, 5).is_success
    assert not rolled(Pool(3, 14, is_miserable=True), EYE, 5, 5, 5).is_success


def test_a_foe_s_attack_heeds_its_target_s_stance():
    ring = Ring("a", "x").join(a="defensive").until("foes")
    ring.play(do.Attack("x", "a"), 9, 5, 3)
    assert ring.fight["a"].endurance == 26 and ring.match.history[-1][1].roll.dice == (5, 3)


def test_a_high_total_is_no_piercing_blow():
    ring = Ring("a", [foe("x", endurance=40)]).join(a="forward")
    ring.play(do.Attack("a", "x", boost=True), 9, 5, 5, 5, 5, 5)
    assert "pierced" not in [event.kind for event in ring.match.history[-1]]
