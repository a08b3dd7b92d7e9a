from fractions import Fraction

import pytest

from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish import missiles
from tests.rules.skirmish.fight import HALL, HIT, MISS, E, Fight, W, at, board, man

SHOOT, THROW = (do.Shoot, "red", "blue"), (do.Throw, "red", "blue")


def aiming(weapon, hexes=4, land=HALL, row=3, blue=None, others=None, **changes):
    red = man(f"0,{row}", E, weapon, st=15, **changes)
    return Fight(land, red=red, blue=blue or man(f"{hexes},{row}", W), **others or {}).calls("red")


@pytest.mark.parametrize(("hexes", "needed"), [(1, 12), (6, 12), (7, 11), (12, 11), (13, 10), (19, 9)])
def test_missile_range(hexes, needed):
    assert aiming("longbow", hexes).needs(*SHOOT) == (needed, 3)


def test_a_throw_loses_1_a_hex_and_gains_from_behind_as_a_shot_does_not():
    assert aiming("hammer", 4).needs(*THROW) == (8, 3)
    assert aiming("hammer", blue=man("4,3", E)).needs(*THROW) == (12, 3)
    assert aiming("longbow", blue=man("4,3", E)).needs(*SHOOT) == (12, 3)
    assert "can be thrown" in aiming("mace").why_not(*THROW)


@pytest.mark.parametrize(("dice", "lands"), [((*HIT, 1), "4,3"), (MISS, "7,3"), ((6, 6, 5), "0,3")])
def test_where_a_thrown_weapon_lands(dice, lands):
    fight = aiming("hammer")
    fight.do(*THROW, dice=dice)
    assert (fight["red"].weapon, fight.litter()) == ("", [f"hammer {lands}"])


def test_a_weapon_thrown_into_a_chasm_is_lost():
    fight = aiming("hammer", 2, board(". . . C C C"), 0)
    fight.do(*THROW, dice=MISS)
    assert (fight["red"].weapon, fight.litter()) == ("", [])


@pytest.mark.parametrize(
    ("terrain", "is_clear"),
    [
        ("rock", False),
        ("pillar", False),
        ("tomb", True),
        ("chasm", True),
        ("fissure", True),
        ("daylight", True),
    ],
)
def test_what_blocks_a_line(terrain, is_clear):
    assert aiming("longbow", 2, board(f". {terrain} . ."), 0).may(*SHOOT) == is_clear


def test_nobody_shoots_backwards():
    fight = Fight(red=man("3,3", W, "longbow"), blue=man("8,3")).calls("red")
    assert "not in front" in fight.why_not(*SHOOT)


def test_a_friend_on_the_line_needs_a_roll_to_miss():
    def line_up():
        return aiming("longbow", others={"red2": man("2,3")})

    fight = line_up()
    assert (
        missiles.shot(fight.skirmish, fight["red"], do.Shoot("red", "blue")).hit_chance
        == Fraction(160, 216) ** 2
    )
    assert fight.factors(*SHOOT)["Red2 is in the way"] == "74% to pass"
    fight.do(*SHOOT, dice=(*HIT, *HIT, 1))
    assert (fight["red2"].wounds, fight["blue"].wounds) == (0, 3)
    fight = line_up()
    [flight] = [event for event in fight.do(*SHOOT, dice=(*MISS, 1)) if type(event) is ev.Loosed]
    assert (fight["red2"].wounds, fight["blue"].wounds, flight.path[-1]) == (3, 0, at("2,3"))


def test_a_miss_flies_on_until_rock_stops_it():
    fight = aiming("longbow", 2, board(". . . . . # ."), 0, others={"blue2": man("6,0")})
    [flight] = [event for event in fight.do(*SHOOT, dice=MISS) if type(event) is ev.Loosed]
    assert (flight.path[-1], flight.struck) == (at("4,0"), "")


def test_shooting_from_the_floor():
    assert aiming("light-crossbow", posture="prone").needs(*SHOOT) == (13, 3)
    assert aiming("light-crossbow").needs(*SHOOT, "prone") == (13, 3)
    assert aiming("longbow", posture="kneeling").needs(*SHOOT) == (12, 3)
    assert not aiming("longbow", posture="prone").may(*SHOOT)


@pytest.mark.parametrize(
    ("weapon", "dx", "shots"),
    [
        ("sling", 18, "1111"), ("small-bow", 14, "1111"), ("small-bow", 15, "2222"),
        ("horse-bow", 15, "1111"), ("horse-bow", 16, "2222"),
        ("longbow", 17, "1111"), ("longbow", 18, "2222"),
        ("light-crossbow", 13, "1010"), ("light-crossbow", 14, "1111"),
        ("heavy-crossbow", 15, "1001"), ("heavy-crossbow", 16, "1010"),
    ],
)  # fmt: skip
def test_rates_of_fire(weapon, dx, shots):
    fight = aiming(weapon, dx=dx)
    for expected in shots:
        count = 0
        while fight.calls("red").may(*SHOOT):
            fight.do(*SHOOT, dice=MISS)
            count += 1
            if not fight["red"].has_second_arrow:
                break
        assert count == int(expected)
        fight.next_turn()


def test_a_second_arrow_goes_last():
    fight = aiming("small-bow", dx=15)
    fight.do(*SHOOT, dice=MISS)
    order = []
    while fight.state.phase == "act":
        order.append(fight.state.acting)
        fight.do(do.Pass, order[-1])
    assert order == ["red-onlooker", "blue-onlooker", "red"]


def test_nobody_reloads_while_engaged():
    fight = Fight(red=man("3,3", E, "light-crossbow", reload=1), blue=man("4,3", W))
    assert fight.next_turn(2)["red"].reload == 1
