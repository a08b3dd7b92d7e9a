import pytest

from game.rules.battle.advance import Advance
from game.rules.battle.melee import Melee
from game.rules.battle.melee_targets import obliged
from game.rules.battle.turn import EndPhase
from tests.rules.battle.field import OPEN, WALL, Field, board, name_of, put

FAR = {"far": put("spearmen", "0,6")}


def fight(red, blue, land=OPEN, **terms):
    return Field(land, red, blue, phase="melee", **terms)


def compulsory_targets(field):
    return {id: sorted(map(name_of, hexes)) for id, hexes in obliged(field.battle).items()}


def test_total_attack_meets_total_armour():
    red = {"a": put("orcs", "2,2"), "b": put("uruk-hai", "4,2")}
    odds = fight(red, {"x": put("guards", "3,2"), "y": put("archers", "3,2")}).odds(Melee, "a b", "3,2")
    assert (odds.detail, odds.headline) == ("9 against 4", "2-1")


@pytest.mark.parametrize(
    ("terrain", "attack"), [("village", 4), ("woods", 4), ("slope", 4), ("rubble", 4), ("stream", 1)]
)
def test_only_a_stream_changes_strength(terrain, attack):
    field = fight({"a": put("orcs", "0,0")}, {"x": put("axemen", "1,0")}, board(f"{terrain} {terrain}"))
    assert field.odds(Melee, "a", "1,0").detail == f"{attack} against 2"


def test_a_ram_has_no_attack_even_in_a_stream():
    field = fight({"a": put("ram", "0,0")}, {"x": put("archers", "1,0")}, board("~ ."))
    assert "no attack" in field.why_not(Melee, "a", "1,0")


def test_melee_needs_an_enemy_next_door():
    field = fight({"a": put("orcs", "0,0")}, {"x": put("axemen", "2,0")})
    assert "neighbouring" in field.why_not(Melee, "a", "2,0")
    assert "no enemy" in field.why_not(Melee, "a", "1,0")


@pytest.mark.parametrize(
    ("start", "end", "ladder", "armour", "is_compulsory"),
    [
        ("2,2", "2,3", False, None, False),  # up across a parapet
        ("2,2", "2,3", True, 6, False),
        ("2,3", "2,2", False, 4, False),  # down from it
        ("3,3", "2,3", False, 4, True),  # along the wall
        ("2,4", "2,3", False, 4, True),  # from inside
        ("8,2", "8,3", False, None, False),  # into a tower
        ("7,3", "8,3", False, None, False),
        ("8,2", "8,3", True, 6, False),
        ("7,3", "8,3", True, 6, False),
        ("8,4", "8,3", False, 6, False),  # through its arch
        ("8,3", "8,4", False, 4, False),  # out of it
        ("8,3", "7,3", False, 4, False),
        ("4,2", "4,3", False, 6, False),  # through a gate
        ("4,3", "4,2", False, 4, False),
    ],
)
def test_melee_about_the_wall(start, end, ladder, armour, is_compulsory):
    blue = {"x": put("axemen", end), "y": put("axemen", end)}
    field = fight({"a": put("orcs", start)}, blue, WALL, ladders=[f"{start} {end}"] * ladder)
    if armour:
        assert field.odds(Melee, "a", end).detail == f"4 against {armour}"
    else:
        assert "ladder" in field.why_not(Melee, "a", end)
    assert field.may(EndPhase) != is_compulsory


def test_a_tower_is_attacked_through_its_gate():
    field = fight({"a": put("orcs", "0,0")}, {"x": put("axemen", "1,0")}, board(". T", gates=["0,0 1,0"]))
    assert field.odds(Melee, "a", "1,0").detail == "4 against 3"


def test_the_bonus_must_hold_against_every_attacking_hex():
    red = {"a": put("orcs", "2,2"), "b": put("orcs", "3,3")}
    field = fight(red, {"x": put("axemen", "2,3")}, WALL, ladders=["2,2 2,3"])
    assert field.odds(Melee, "a b", "2,3").detail == "8 against 2"


@pytest.mark.parametrize(
    "unit",
    [
        put("orcs", "2,2", disrupted_until=9),
        put("archers", "2,2", attack=4, has_fired=True),
        put("ram", "2,2"),
        put("archers", "2,2"),
        put("leader", "2,2", grade=3),
    ],
    ids=["disrupted", "has fired", "no attack", "below 1-2", "leader"],
)
def test_excuses(unit):
    field = fight({"a": unit}, {"x": put("guards", "3,2")})
    assert field.may(EndPhase) and not field.may(Melee, "a", "3,2")


def test_units_too_weak_alone_must_attack_together():
    field = fight({"a": put("archers", "2,2"), "b": put("archers", "4,2")}, {"x": put("guards", "3,2")})
    assert compulsory_targets(field) == {"a": ["3,2"], "b": ["3,2"]}
    assert field.match.view().actions() == []
    assert field.may(Melee, "a b", "3,2")


def test_a_disrupted_enemy_may_be_attacked_but_need_not():
    field = fight({"a": put("orcs", "2,2")}, {"x": put("guards", "3,2", disrupted_until=9)})
    assert field.may(EndPhase) and field.may(Melee, "a", "3,2")


def test_an_obliged_unit_cannot_strike_elsewhere():
    field = fight({"a": put("orcs", "2,3")}, {"x": put("axemen", "3,3"), "y": put("axemen", "2,2")}, WALL)
    assert "whose zone it is in" in field.why_not(Melee, "a", "2,2")


def scrum():
    """Unit a touches both enemies, and b only x."""
    red = {"a": put("orcs", "2,2"), "b": put("orcs", "4,2")}
    return fight(red, {"x": put("guards", "3,2"), "y": put("guards", "1,2")})


def test_an_attack_takes_in_each_unit_with_no_other_hex():
    assert "must join" in scrum().why_not(Melee, "a", "3,2")
    assert scrum().may(Melee, "b", "3,2")


def test_duties_are_judged_afresh_after_each_attack():
    field = scrum()
    assert compulsory_targets(field) == {"a": ["1,2", "3,2"], "b": ["3,2"]}
    field.do(Melee, "b", "3,2", die=2)
    assert compulsory_targets(field) == {"a": ["1,2"]}
    assert "once a phase" in field.why_not(Melee, "a", "3,2")
    assert "had its melee" in field.why_not(Melee, "b", "1,2")


def test_a_unit_is_excused_once_its_help_is_spent():
    red = {"a": put("orcs", "2,2"), "weak": put("archers", "0,2")}
    field = fight(red, {"x": put("guards", "3,2"), "y": put("guards", "1,2")})
    assert compulsory_targets(field)["weak"] == ["1,2"]
    field.do(Melee, "a", "3,2", die=2)
    assert field.now == (1, "blue", "move")


def won(red, hex, land=OPEN, **terms):
    field = fight(red, {"x": put("archers", hex)} | FAR, land, **terms)
    field.do(Melee, " ".join(id for id, unit in red.items() if not unit.is_leader), hex, die=6)
    assert field.fate("x") == "gone"
    return field


def test_attackers_may_advance_or_stand_fast():
    for going, hex in (("a", "3,2"), ("", "2,2")):
        field = won({"a": put("orcs", "2,2")}, "3,2")
        assert field.match.decision.name == "advance"
        assert "First choose" in field.why_not(EndPhase)
        field.do(Advance, going)
        assert field.where("a") == hex


def test_an_advance_obeys_stacking_and_takes_leaders_only_with_troops():
    field = won({"a": put("orcs", "2,2"), "c": put("riders", "4,2"), "boss": put("leader", "2,2")}, "3,2")
    assert "cannot stack" in field.why_not(Advance, "a c")
    assert "only with troops" in field.why_not(Advance, "c boss")
    assert field.may(Advance, "a boss")


def test_only_attackers_advance_and_only_after_a_win():
    field = fight({"a": put("orcs", "2,2"), "idle": put("orcs", "0,0")}, {"x": put("archers", "3,2")} | FAR)
    assert "just emptied" in field.why_not(Advance, "a")
    field.do(Melee, "a", "3,2", die=6)
    assert "Only attackers" in field.why_not(Advance, "idle")


def test_an_advance_goes_over_a_ladder():
    field = won({"a": put("uruk-hai", "3,3"), "b": put("orcs", "2,2")}, "2,3", WALL, ladders=["2,2 2,3"])
    field.do(Advance, "a b")
    assert field.where("a") == field.where("b") == "2,3"


@pytest.mark.parametrize(
    ("unit", "hex"),
    [(put("troll", "4,2"), "4,3"), (put("orcs", "2,3"), "2,2"), (put("riders", "2,4"), "2,3")],
    ids=["the enemy's gate", "down with no ladder", "cavalry onto a wall"],
)
def test_where_nobody_advances(unit, hex):
    assert won({"a": unit}, hex, WALL).state.opening is None
