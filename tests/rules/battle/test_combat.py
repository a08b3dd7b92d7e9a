import pytest

from game.rules.battle import tables
from game.rules.battle.advance import Advance
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.turn import EndPhase
from tests.rules.battle.field import OPEN, Field, put

COLUMNS = ["1-2", "1-1", "2-1", "3-1", "4-1", "5-1", "6-1", "7-1", "8-1"]
TABLE = """
    -  -  -  -   D   D   D   ½E  E
    -  -  -  -   D   D   ½E  ½E  E
    -  -  D  D   D   D   ½E  E   E
    -  D  D  D   ½E  ½E  E   E   E
    -  D  D  ½E  ½E  E   E   E   E
    D  D  D  ½E  E   E   E   E   E
    D  D  E  E   E   E   E   E   E
"""
ROWS = [line.split() for line in TABLE.strip().splitlines()]
# The die that gives each result at 4-1.
ROLL = {"D": 1, "½E": 4, "E": 6}


def facing(kind, strength, blue, red=None):
    """One unit of that strength faces 3,2. Each side has a unit far off, so that no turn passes by itself."""
    red = {"a": put("archers", "2,2", attack=strength, fire=strength), "rear": put("orcs", "0,0")} | (
        red or {}
    )
    return Field(OPEN, red, blue | {"far": put("orcs", "9,6")}, phase=kind.__name__.lower())


def struck(kind, result, **blue):
    """A stack in 3,2, after that result."""
    armours = [unit.armour for unit in blue.values()]
    grade = max(unit.grade for unit in blue.values())
    field = facing(kind, 4 * (max(armours) if kind is Fire else sum(armours) + grade), blue)
    bonus = any(unit.is_disrupted for unit in blue.values())
    assert field.do(kind, "a", "3,2", die=max(1, ROLL[result] - bonus))[0].result == result
    return field


@pytest.mark.parametrize("kind", [Melee, Fire])
@pytest.mark.parametrize("column", range(9), ids=COLUMNS)
def test_every_cell_of_the_results_table(kind, column):
    for row, results in enumerate(ROWS, 1):
        field = facing(kind, 2 * column or 1, {"x": put("axemen", "3,2", disrupted_until=9 * (row == 7))})
        attack = field.do(kind, "a", "3,2", die=min(row, 6))[0]
        assert (attack.odds, attack.result) == (COLUMNS[column], results[column]), row


@pytest.mark.parametrize(
    ("strength", "armour", "odds"),
    [
        (2, 4, "1-2"),
        (3, 4, "1-2"),
        (2, 3, "1-2"),
        (7, 4, "1-1"),
        (8, 4, "2-1"),
        (35, 4, "8-1"),
        (99, 1, "8-1"),
    ],
)
def test_odds_round_for_the_defender_and_stop_at_eight(strength, armour, odds):
    assert tables.COLUMNS[tables.column(strength, armour)] == odds


@pytest.mark.parametrize("kind", [Melee, Fire])
def test_no_attack_below_one_to_two(kind):
    assert "below 1-2" in facing(kind, 1, {"x": put("guards", "3,2")}).why_not(kind, "a", "3,2")


@pytest.mark.parametrize("kind", [Melee, Fire])
def test_a_d_disrupts_each_unit_and_a_second_destroys(kind):
    field = struck(kind, "D", x=put("axemen", "3,2"), y=put("axemen", "3,2", disrupted_until=9))
    assert (field.fate("x"), field.fate("y")) == ("disrupted", "gone")


@pytest.mark.parametrize(
    ("types", "fates"),
    [
        (["axemen"], ["gone"]),
        (["axemen", "archers"], ["disrupted", "gone"]),
        (["axemen", "axemen"], ["gone", "disrupted"]),
        (["guards", "axemen", "archers"], ["disrupted", "gone", "gone"]),
    ],
)
def test_half_e_takes_half_rounded_up_least_worth_first(types, fates):
    field = struck(Melee, "½E", **{f"u{n}": put(type, "3,2") for n, type in enumerate(types)})
    assert [field.fate(f"u{n}") for n in range(len(types))] == fates


def test_e_destroys_all():
    assert struck(Melee, "E", x=put("troll", "3,2"), y=put("guards", "3,2")).state.lost == ("x", "y")


def test_fire_does_not_disrupt_a_ram_but_melee_does():
    assert struck(Fire, "D", x=put("ram", "3,2")).fate("x") == "whole"
    assert struck(Fire, "E", x=put("ram", "3,2")).fate("x") == "gone"
    assert struck(Melee, "D", x=put("ram", "3,2")).fate("x") == "disrupted"


def fates_by_turn(field, id):
    """In Blue's first turn, and then in each side's second."""
    for turn, side in ((1, "blue"), (2, "red"), (2, "blue")):
        field.skip_to(turn, side)
        yield field.fate(id)


def test_a_melee_d_lasts_through_the_strikers_next_turn():
    field = struck(Melee, "D", x=put("axemen", "3,2"))
    assert list(fates_by_turn(field, "x")) == ["disrupted", "disrupted", "whole"]


def test_a_fire_d_lasts_through_the_next_player_turn():
    field = struck(Fire, "D", x=put("axemen", "3,2"))
    field.skip_to(1, "blue")
    assert field.fate("x") == "disrupted"
    field.skip_to(2, "red", "fire")
    assert field.fate("x") == "whole"


def test_a_repulse_disrupts_through_the_next_player_turn():
    field = facing(Melee, 2, {"x": put("axemen", "3,2")})
    field.do(Melee, "a", "3,2", die=1)
    assert (field.now, field.fate("a")) == ((1, "blue", "move"), "disrupted")
    field.do(Move, "x", "6,2")
    field.skip_to(2, "red")
    assert field.fate("a") == "whole"


@pytest.mark.parametrize(("kind", "strength", "die"), [(Melee, 2, 2), (Melee, 8, 1), (Fire, 2, 1)])
def test_only_a_natural_one_without_effect_in_melee_is_a_repulse(kind, strength, die):
    field = facing(kind, strength, {"x": put("axemen", "3,2")})
    field.do(kind, "a", "3,2", die=die)
    assert field.fate("a") == "whole"


def test_a_natural_one_is_a_repulse_despite_the_bonus():
    field = facing(Melee, 2, {"x": put("axemen", "3,2", disrupted_until=9)})
    field.do(Melee, "a", "3,2", die=1)
    assert field.fate("a") == "disrupted"


def test_a_repulse_spares_those_with_a_leader():
    field = facing(
        Melee, 1, {"x": put("troll", "3,2")}, {"b": put("orcs", "4,2"), "boss": put("leader", "4,2")}
    )
    field.do(Melee, "a b", "3,2", die=1)
    assert (field.fate("a"), field.fate("b"), field["boss"].grade) == ("disrupted", "whole", 1)


@pytest.mark.parametrize(
    ("kind", "result", "grade", "troops"),
    [
        (Melee, "D", 1, ["whole", "whole"]),
        (Melee, "½E", 1, ["gone", "whole"]),
        (Melee, "E", None, ["gone", "gone"]),
        (Fire, "D", 2, ["whole", "whole"]),
        (Fire, "½E", 2, ["gone", "whole"]),
        (Fire, "E", 2, ["gone", "gone"]),
    ],
)
def test_every_cell_of_the_leaders_table(kind, result, grade, troops):
    field = struck(
        kind, result, x=put("axemen", "3,2"), y=put("axemen", "3,2"), boss=put("leader", "3,2", grade=2)
    )
    assert [field.fate("x"), field.fate("y")] == troops
    assert (None if field.fate("boss") == "gone" else field["boss"].grade) == grade


def test_a_leader_is_gone_below_grade_one():
    field = struck(Melee, "D", x=put("axemen", "3,2"), boss=put("leader", "3,2"))
    assert (field.fate("boss"), field.fate("x")) == ("gone", "whole")


def test_only_the_best_leader_counts_and_is_reduced():
    blue = {"x": put("axemen", "3,2"), "low": put("leader", "3,2"), "high": put("leader", "3,2", grade=3)}
    field = facing(Melee, 4, blue, {"one": put("leader", "2,2"), "two": put("leader", "2,2", grade=2)})
    assert field.odds(Melee, "a", "3,2").detail == "6 against 5"
    field.do(Melee, "a", "3,2", die=6)
    assert (field["low"].grade, field["high"].grade) == (1, 2)


def test_a_leader_adds_nothing_to_fire():
    field = facing(Fire, 2, {"x": put("axemen", "3,2")}, {"boss": put("leader", "2,2", grade=3)})
    assert field.odds(Fire, "a", "3,2").detail == "2 against 2"


def test_a_leader_joins_one_melee_a_turn():
    blue = {"x": put("guards", "3,2"), "y": put("guards", "1,2")}
    field = facing(Melee, 2, blue, {"b": put("orcs", "2,2"), "boss": put("leader", "2,2", grade=2)})
    assert "boss" in field.do(Melee, "a", "3,2", die=2)[0].units
    assert field.odds(Melee, "b", "1,2").detail == "4 against 3"


def test_a_lone_leader_blocks_nothing_and_joins_the_nearest_stack():
    blue = {"boss": put("leader", "1,0"), "far": put("orcs", "9,6"), "near": put("orcs", "1,4")}
    field = Field(OPEN, {"a": put("orcs", "0,0")}, blue)
    field.do(Move, "a", "3,0")
    assert (field.where("a"), field.where("boss")) == ("3,0", "1,4")


def test_a_lone_leader_is_no_target():
    assert "no troops" in facing(Melee, 4, {"boss": put("leader", "3,2")}).why_not(Melee, "a", "3,2")
    assert facing(Melee, 4, {"boss": put("leader", "3,2")}).may(EndPhase)


def test_an_advance_drives_off_a_leader_who_outlived_his_troops():
    field = struck(Melee, "½E", x=put("axemen", "3,2"), boss=put("leader", "3,2", grade=2))
    field.do(Advance, "a")
    assert field.where("boss") == "9,6"


@pytest.mark.parametrize("kind", [Melee, Fire])
@pytest.mark.parametrize("strength", [4, 9, 20])
@pytest.mark.parametrize(
    "second",
    [
        put("archers", "3,2"),
        put("archers", "3,2", disrupted_until=9),
        put("ram", "3,2"),
        put("leader", "3,2"),
        put("leader", "3,2", grade=2),
    ],
)
def test_each_face_shown_is_what_that_die_does(kind, strength, second):
    blue = {"x": put("axemen", "3,2"), "y": second}
    odds = facing(kind, strength, blue).odds(kind, "a", "3,2")
    assert [face.roll for face in odds.faces] == [1, 2, 3, 4, 5, 6]
    assert sum(odds.chances.values()) == 1
    for face in odds.faces:
        step = facing(kind, strength, blue).do(kind, "a", "3,2", die=face.roll)
        events, words = {event.kind: event for event in step}, face.words.lower()
        gone = events["destroyed"].units if "destroyed" in events else ()
        fallen = [id for id in gone if not blue[id].is_leader]
        assert step[0].odds == odds.headline
        assert face.mark == ("rep." if "repulsed" in events else step[0].result)
        assert ("destroyed" in words) == bool(fallen)
        assert (face.tone == "best") == (len(fallen) == 2 - second.is_leader)
        assert ("disrupted" in words) == ("disrupted" in events)
        assert ("wounded" in words) == ("leader_reduced" in events)
        assert ("falls" in words) == (len(gone) > len(fallen))
