from pathlib import Path

import pytest

from game.content.tiled import load_board
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.melee_targets import obliged
from game.rules.battle.turn import EndPhase
from tests.rules.battle.field import Field, name_of, put

BOARD = load_board(Path(__file__).parents[2] / "fixtures" / "wall-example.tmx")
ATTACKERS = {"C": "3,3", "D": "3,2", "E": "2,2", "I": "5,1"}
DEFENDERS = {"A": "1,3", "B": "2,3", "F": "4,3", "H": "4,4", "G": "4,5"}
HEXES = ATTACKERS | DEFENDERS


def example(phase, actor):
    """Everyone can both shoot, at any range, and fight."""
    red, blue = (
        {id: put("archers", hex, attack=4, armour=2, range=9) for id, hex in side.items()}
        for side in (ATTACKERS, DEFENDERS)
    )
    side = "red" if actor in ATTACKERS else "blue"
    return Field(BOARD, red, blue, phase=phase, side=side, ladders=["3,2 2,3"])


@pytest.mark.parametrize(
    ("shooter", "target", "armour"),
    [
        ("A", "D", 2),
        ("A", "E", 2),
        *(("B", target, 2) for target in "CDEI"),
        ("G", "C", 2),
        ("I", "B", 3),
        ("I", "F", 3),
    ],
)
def test_may_shoot(shooter, target, armour):
    assert example("fire", shooter).odds(Fire, shooter, HEXES[target]).detail == f"2 against {armour}"


@pytest.mark.parametrize(
    ("shooter", "target", "obstacle"),
    [
        ("A", "C", "tower"),
        ("A", "I", "tower"),
        ("G", "E", "tower"),
        ("G", "D", "parapet"),
        ("I", "A", "tower"),
        ("I", "G", "parapet"),
        ("I", "H", "parapet"),
    ],
)
def test_may_not_shoot(shooter, target, obstacle):
    why = example("fire", shooter).why_not(Fire, shooter, HEXES[target])
    assert why.startswith(f"No line of sight: the {obstacle}")


@pytest.mark.parametrize(
    ("units", "target", "armour"),
    [
        ("A", "E", 2),
        ("B F H", "C", 2),  # F and H have no other hex to attack, so they join in
        ("B", "D", 2),
        ("B", "E", 2),
        ("C", "F", 2),
        ("C", "H", 2),
        ("D", "B", 3),
        ("F H", "C", 2),
    ],
)
def test_may_melee(units, target, armour):
    assert example("melee", units[0]).odds(Melee, units, HEXES[target]).detail.endswith(f"against {armour}")


@pytest.mark.parametrize(("unit", "target"), ["CB", "EB", "EA"])
def test_may_not_melee(unit, target):
    assert "ladder" in example("melee", unit).why_not(Melee, unit, HEXES[target])


@pytest.mark.parametrize(
    ("actor", "duties"), [("C", {"C": {"4,3", "4,4"}}), ("A", {"F": {"3,3"}, "H": {"3,3"}})]
)
def test_who_must_melee_and_who_need_not(actor, duties):
    field = example("melee", actor)
    assert {id: set(map(name_of, hexes)) for id, hexes in obliged(field.battle).items()} == duties
    assert "must melee" in field.why_not(EndPhase)
