from itertools import combinations_with_replacement

import pytest

from game.content.battle.troops import stock_types
from game.rules.battle.movement import Move
from tests.rules.battle.field import OPEN, Field, put

OF_CLASS = {
    "A": "spearmen", "B": "axemen", "C": "riders", "D": "troll", "E": "leader", "FF": "archers",
    "MF": "horse-archers",
}  # fmt: skip
FAR = {"far": put("orcs", "9,6")}


@pytest.mark.parametrize(
    ("type", "figures"),
    {
        "spearmen": ("A", 3, 2, 4, 0, 0),
        "uruk-pikes": ("A", 4, 2, 4, 0, 0),
        "axemen": ("B", 4, 2, 4, 0, 0),
        "uruk-hai": ("B", 5, 3, 4, 0, 0),
        "dunlendings": ("B", 4, 1, 5, 0, 0),
        "iron-hills-dwarves": ("B", 5, 4, 3, 0, 0),
        "riders": ("C", 5, 3, 7, 0, 0),
        "wolf-riders": ("C", 3, 2, 7, 0, 0),
        "ram": ("D", 0, 2, 3, 0, 0),
        "troll": ("D", 8, 4, 3, 0, 0),
        "leader": ("E", 0, 0, 7, 0, 0),
        "archers": ("FF", 1, 1, 4, 2, 3),
        "horse-archers": ("MF", 2, 1, 7, 1, 2),
    }.items(),
)
def test_stock_figures(type, figures):
    stock = stock_types()[type]
    assert (stock.kind, stock.attack, stock.armour, stock.move, stock.fire, stock.range) == figures


def test_foot_is_classes_a_b_and_ff():
    assert {kind for kind, type in OF_CLASS.items() if put(type, "0,0").is_foot} == {"A", "B", "FF"}


def test_worth_is_attack_plus_armour_or_three_a_grade():
    assert put("uruk-hai", "0,0").worth == 8
    assert [put("leader", "0,0", grade=grade).worth for grade in (1, 2, 3)] == [3, 6, 9]


def joining(types, **terms):
    """The last of the types is about to join the rest."""
    *there, last = types
    red = {str(n): put(type, "2,2") for n, type in enumerate(there)}
    return Field(OPEN, red | {"last": put(last, "1,2")}, FAR, **terms)


@pytest.mark.parametrize("size", [2, 3])
def test_every_stacking_mix(size):
    for kinds in combinations_with_replacement(OF_CLASS, size):
        troops = set(kinds) - {"D", "E"}
        is_legal = len(troops) < 2 or troops in ({"A", "FF"}, {"B", "FF"}, {"C", "MF"})
        for order in (kinds, kinds[::-1]):
            assert joining([OF_CLASS[kind] for kind in order]).may(Move, "last", "2,2") == is_legal, order


def test_an_illegal_mix_is_named():
    assert (
        joining(["spearmen", "riders"]).why_not(Move, "last", "2,2") == "Cavalry cannot stack with spearmen."
    )


def test_the_scenario_limits_a_stack_and_leaders_are_free():
    assert "at most 2" in joining(["orcs", "orcs", "troll"], stack=2).why_not(Move, "last", "2,2")
    assert joining(["orcs", "orcs", "leader", "leader"], stack=2).may(Move, "last", "2,2")
    assert joining(["orcs", "leader", "orcs"], stack=2).may(Move, "last", "2,2")
