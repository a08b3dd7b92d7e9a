import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.rules.battle.fire import Fire
from game.rules.battle.line_of_sight import sight
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.terrain import Damage, Ground
from game.rules.board import Hexside
from game.rules.hexes import neighbours
from game.rules.terrains import MASONRY
from tests.rules.battle.field import OPEN, WALL, Field, at, board, pair, put


def shot(land, start, end, type="archers", **terms):
    return Field(land, {"bow": put(type, start)}, {"man": put("spearmen", end)}, phase="fire", **terms)


def look(land, start, end, **damage):
    line = sight(Ground(land, Damage(**damage)), at(start), at(end))
    return "blocked" if not line.is_clear else "cover" if line.has_cover else "clear"


@pytest.mark.parametrize(
    ("type", "turn", "reach"),
    [
        ("archers", 1, 3),
        ("archers", 2, 2),
        ("archers", 4, 3),
        ("horse-archers", 1, 2),
        ("horse-archers", 3, 1),
    ],
)
def test_range_is_one_less_at_night(type, turn, reach):
    near, far = (
        shot(OPEN, "0,0", f"{n},0", type, turn=turn, nightfall=2, dawn=4) for n in (reach, reach + 1)
    )
    assert near.may(Fire, "bow", f"{reach},0")
    assert "Out of range" in far.why_not(Fire, "bow", f"{reach + 1},0")


def test_foot_archers_cannot_fire_from_a_stream_but_mounted_ones_can():
    assert "stream" in shot(WALL, "6,0", "4,0").why_not(Fire, "bow", "4,0")
    assert shot(WALL, "6,0", "4,0", "horse-archers").may(Fire, "bow", "4,0")


def archers(n, blue):
    return Field(OPEN, {str(i): put("archers", f"{i // 2 + 1},1") for i in range(n)}, blue, phase="fire")


def test_total_fire_meets_the_best_single_armour():
    field = archers(3, {"a": put("guards", "2,3"), "b": put("axemen", "2,3"), "c": put("leader", "2,3")})
    odds = field.odds(Fire, "0 1 2", "2,3")
    assert (odds.detail, odds.headline) == ("6 against 3", "2-1")


def test_at_most_four_fire_at_a_hex():
    field = archers(5, {"a": put("guards", "2,3")})
    assert field.may(Fire, "0 1 2 3", "2,3")
    assert "At most 4" in field.why_not(Fire, "0 1 2 3 4", "2,3")


def test_a_unit_fires_once_and_a_hex_is_shot_at_once():
    field = archers(2, {"a": put("axemen", "2,3"), "b": put("axemen", "1,3")})
    field.do(Fire, "0", "2,3", die=1)
    assert "once a phase" in field.why_not(Fire, "1", "2,3")
    assert "once a turn" in field.why_not(Fire, "0", "1,3")
    assert field.fate("0") == "whole"


@pytest.mark.parametrize(
    ("unit", "why"),
    [
        (put("orcs", "0,0"), "Only missile units"),
        (put("archers", "0,0", disrupted_until=9), "disrupted"),
        (put("horse-archers", "0,0"), "below 1-2"),
    ],
)
def test_who_cannot_fire(unit, why):
    assert why in Field(OPEN, {"unit": unit}, {"a": put("guards", "2,0")}, phase="fire").why_not(
        Fire, "unit", "2,0"
    )


def test_a_unit_that_fires_may_move_but_not_melee():
    field = Field(
        OPEN,
        {"bow": put("archers", "0,0"), "o": put("orcs", "3,0")},
        {"a": put("axemen", "2,0")},
        phase="fire",
    )
    field.do(Fire, "bow", "2,0", die=1)
    field.do(Move, "bow", "1,0")
    field.skip_to(1, "red", "melee")
    assert "has fired" in field.why_not(Melee, "bow o", "2,0")
    assert field.may(Melee, "o", "2,0")


def test_units_do_not_block_sight():
    blue = {"a": put("axemen", "2,0"), "b": put("axemen", "3,0")}
    field = Field(OPEN, {"bow": put("archers", "0,0"), "t": put("troll", "1,0")}, blue, phase="fire")
    assert field.may(Fire, "bow", "3,0")


@pytest.mark.parametrize("terrain", ["tower", "woods", "village", "rock", "pillar", "-"])
def test_what_blocks_sight(terrain):
    assert look(board(f". {terrain} ."), "0,0", "2,0") == "blocked"


@pytest.mark.parametrize("terrain", ["clear", "slope", "stream", "water", "chasm", "rubble", "wall", "dike"])
def test_what_does_not(terrain):
    assert look(board(f". {terrain} ."), "0,0", "2,0") == "clear"


def test_woods_at_either_end_neither_block_nor_cover():
    assert look(board("w . v"), "0,0", "2,0") == look(board("w . v"), "2,0", "0,0") == "clear"


@pytest.mark.parametrize(
    ("row", "seen"), [("T .", "clear"), (". T", "clear"), ("T T", "blocked"), ("T w", "blocked")]
)
def test_a_shot_passes_along_a_hexside_but_not_through_a_seam(row, seen):
    assert look(board(". .", row, ". .", parapets=[]), "1,0", "1,2") == seen


@pytest.mark.parametrize(
    ("start", "end", "seen"),
    [
        ("2,1", "2,3", "cover"),
        ("2,3", "2,1", "clear"),
        ("2,2", "2,4", "blocked"),
        ("2,4", "2,2", "blocked"),
        ("2,5", "2,3", "clear"),
        ("0,3", "3,3", "clear"),
        ("8,5", "8,3", "cover"),
        ("4,2", "4,3", "cover"),
        ("4,2", "5,4", "blocked"),
    ],
)
def test_sight_about_the_wall(start, end, seen):
    assert look(WALL, start, end) == seen


def test_a_breached_gate_is_nothing_to_sight():
    gates = (pair("4,2 4,3"),)
    assert look(WALL, "4,2", "4,3", gates=gates) == look(WALL, "4,2", "5,4", gates=gates) == "clear"


def test_a_tower_behind_the_wall_sees_over_the_parapet():
    land = board(". . W . T .", parapets=["1,0 2,0"])
    assert [look(land, "0,0", f"{col},0") for col in (2, 3, 4)] == ["cover", "blocked", "cover"]
    assert look(land, "4,0", "0,0") == "clear"


def test_of_two_clear_lines_the_shooter_takes_the_one_without_cover():
    rows = ". .", ". .", ". W"
    assert look(board(*rows, parapets=["0,1 1,2"]), "1,0", "1,2") == "clear"
    assert look(board(*rows), "1,0", "1,2") == "cover"


def test_cover_counts_once_and_only_against_every_shooter():
    red = {"out": put("archers", "2,1"), "in": put("archers", "2,5"), "near": put("archers", "8,2")}
    field = Field(WALL, red, {"a": put("axemen", "2,3"), "b": put("axemen", "8,3")}, phase="fire")
    assert field.odds(Fire, "out", "2,3").detail == "2 against 3"
    assert field.odds(Fire, "out in", "2,3").detail == "4 against 2"
    assert field.odds(Fire, "near", "8,3").detail == "2 against 3"


@st.composite
def fortified_boards(draw):
    chance = draw(st.randoms(use_true_random=True))
    land = board(*(" ".join(chance.choices("......WWWWTw-", k=6)) for _ in range(5)), parapets=[])
    faces = [
        (outer, inner)
        for inner, terrain in land.terrain.items()
        for outer in neighbours(inner)
        if terrain in MASONRY and land.terrain.get(outer, "wall") not in MASONRY
    ]
    sides = (Hexside(chance.choice(["parapet", "gate"]), face) for face in faces if chance.random() < 0.5)
    return replace(land, hexsides=tuple(sides))


@given(fortified_boards())
def test_sight_is_the_same_both_ways(land):
    ground = Ground(land, Damage())
    seen = {(a, b) for a in land.terrain for b in land.terrain if a != b and sight(ground, a, b).is_clear}
    assert seen == {(b, a) for a, b in seen}
