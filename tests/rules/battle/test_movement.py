import pytest

from game.rules.battle.group_move import March
from game.rules.battle.movement import Move
from tests.rules.battle.field import OPEN, WALL, Field, board, name_of, put

FAR = {"far": put("spearmen", "9,6")}
COSTS = {
    "clear": 1, "village": 3, "woods": 3, "slope": 2, "stream": 2, "road": 1, "floor": 1, "bridge": 1,
    "wall": 1, "tower": 1, "culvert": 1, "rubble": 2, "stair": 2, "court": 1, "dike": 3,
}  # fmt: skip


def lane(terrains, type="orcs", **changes):
    """One row, with a unit at its left end."""
    arches = ["0,0 1,0"] if terrains == "tower" else []
    land = board(f". {terrains} # .", arches=arches)
    far = put("spearmen", f"{len(land.terrain) - 1},0")
    return Field(land, {"unit": put(type, "0,0", **changes)}, {"far": far})


@pytest.mark.parametrize(("terrain", "cost"), COSTS.items())
def test_cost_to_enter(terrain, cost):
    field = lane(terrain)
    field.do(Move, "unit", "1,0")
    assert (field.where("unit"), field["unit"].spent) == ("1,0", cost)


@pytest.mark.parametrize("terrain", ["water", "chasm", "rock", "pillar"])
def test_closed_terrain(terrain):
    assert lane(terrain).why_not(Move, "unit", "1,0") == f"No unit can enter {terrain}."
    assert "No way leads there" in lane(f"{terrain} .").why_not(Move, "unit", "2,0")


@pytest.mark.parametrize("terrain", ["wall", "tower", "culvert", "dike"])
def test_only_foot_and_leaders_go_on_walls(terrain):
    types = ["spearmen", "orcs", "riders", "troll", "ram", "leader", "archers", "horse-archers"]
    able = [type for type in types if lane(terrain, type).may(Move, "unit", "1,0")]
    assert able == ["spearmen", "orcs", "leader", "archers"]


def test_a_unit_goes_as_far_as_its_points():
    field = lane("s . . .")
    assert field.may(Move, "unit", "3,0")
    assert (
        field.why_not(Move, "unit", "4,0") == "Too far: that takes 5 movement points, with only 4 to spend."
    )


def test_a_move_may_be_made_in_stages():
    field = lane(". . w")
    field.do(Move, "unit", "2,0")
    assert not field.may(Move, "unit", "3,0")
    field.do(Move, "unit", "0,0")
    assert "used all" in field.why_not(Move, "unit", "1,0")


def test_one_hex_is_always_affordable():
    field = lane("w .", move=1)
    assert not field.may(Move, "unit", "2,0")
    field.do(Move, "unit", "1,0")
    assert not field.may(Move, "unit", "2,0")


def test_a_disrupted_unit_cannot_move():
    assert lane(".", disrupted_until=9).why_not(Move, "unit", "1,0") == "A disrupted unit cannot move."


def test_friends_are_passed_through_but_enemies_are_not():
    land = board(". . . # .")
    friend = Field(land, {"unit": put("riders", "0,0"), "o": put("orcs", "1,0")}, {"far": put("orcs", "4,0")})
    assert friend.may(Move, "unit", "2,0") and not friend.may(Move, "unit", "1,0")
    enemy = Field(land, {"unit": put("riders", "0,0")}, {"o": put("orcs", "1,0", disrupted_until=9)})
    assert not enemy.may(Move, "unit", "2,0")
    assert "enemy holds" in enemy.why_not(Move, "unit", "1,0")


def test_a_stack_moves_at_the_pace_of_its_slowest():
    field = Field(OPEN, {"a": put("troll", "0,0"), "b": put("riders", "0,0"), "c": put("orcs", "0,1")}, FAR)
    assert field.may(Move, "a b", "3,0") and not field.may(Move, "a b", "4,0")
    assert "one hex" in field.why_not(Move, "a c", "1,0")


@pytest.mark.parametrize(
    ("start", "end", "why"),
    [
        ("2,2", "2,3", "only by ladder"),
        ("2,3", "2,2", "only by ladder"),
        ("2,3", "3,3", None),
        ("2,4", "2,3", None),
        ("2,3", "3,4", None),
        ("8,4", "8,3", None),
        ("8,3", "8,4", None),
        ("8,2", "8,3", "arch, gate or ladder"),
        ("7,3", "8,3", "arch, gate or ladder"),
        ("8,3", "9,4", "arch, gate or ladder"),
    ],
)
def test_one_step_about_the_wall(start, end, why):
    refusal = Field(WALL, {"unit": put("orcs", start, move=1)}, FAR).why_not(Move, "unit", end)
    assert why in refusal if why else refusal is None


def test_an_inner_wall_counts_as_an_outer_one_does():
    land = board(". .", "W W", ". .", "W W", ". .")
    field = Field(land, {"unit": put("orcs", "0,2")}, {"far": put("orcs", "1,4")})
    assert "only by ladder" in field.why_not(Move, "unit", "0,3")


def zone_of(unit, land=WALL):
    return set(map(name_of, Field(land, {"unit": unit}, FAR).battle.zones("red")))


@pytest.mark.parametrize(
    ("hex", "zone"),
    {
        "2,1": {"2,0", "3,0", "1,1", "3,1", "2,2", "3,2"},
        "2,2": {"1,1", "2,1", "1,2", "3,2"},  # not up across the parapet
        "2,3": {"1,3", "3,3", "2,4", "3,4"},  # nor down
        "4,2": {"3,1", "4,1", "3,2", "5,2"},  # not in by the gate
        "4,3": {"3,3", "5,3", "4,4", "5,4"},  # nor out
        "8,3": set(),  # not out of a tower
        "8,4": {"7,3", "7,4", "9,4", "7,5", "8,5"},  # nor in, even by its arch
        "7,3": {"6,3", "7,4", "8,4"},
    }.items(),
)
def test_where_a_zone_reaches(hex, zone):
    assert zone_of(put("orcs", hex)) == zone


def test_a_zone_does_not_reach_into_a_closed_hex():
    assert zone_of(put("orcs", "1,0"), board("water . .", "rock chasm .")) == {"2,0"}
    assert zone_of(put("orcs", "1,0"), board("pillar . .", "pillar bridge .")) == {"2,0", "1,1"}


def test_leaders_and_the_disrupted_have_no_zone():
    assert zone_of(put("leader", "2,1")) == zone_of(put("orcs", "2,1", disrupted_until=9)) == set()


def test_a_unit_stops_on_entering_an_enemy_zone():
    field = Field(board(". . . . .", "# # . # #"), {"unit": put("riders", "0,0")}, {"o": put("orcs", "2,1")})
    assert "would stop the move" in field.why_not(Move, "unit", "4,0")
    field.do(Move, "unit", "2,0")
    assert "stops on entering" in field.why_not(Move, "unit", "1,0")


def test_a_unit_may_leave_a_zone_but_not_step_straight_into_another():
    field = Field(
        OPEN, {"unit": put("orcs", "2,2", move=1), "far": put("riders", "2,2")}, {"o": put("orcs", "3,2")}
    )
    assert "straight into another" in field.why_not(Move, "unit", "2,1")
    assert field.may(Move, "unit", "1,2")
    [moved] = field.do(Move, "far", "2,1")
    assert list(map(name_of, moved.path)) == ["2,2", "1,1", "2,1"]


def test_a_march_keeps_its_formation_and_is_undone_as_one():
    field = Field(OPEN, {"a": put("orcs", "0,0"), "b": put("orcs", "0,2"), "c": put("orcs", "0,4")}, FAR)
    field.do(March, "a b c", "3,2")
    assert [field.where(id) for id in "abc"] == ["3,0", "3,2", "3,4"]
    field.match.undo()
    assert [field.where(id) for id in "abc"] == ["0,0", "0,2", "0,4"]


def test_a_march_goes_as_far_as_it_can_and_leaves_the_disrupted():
    field = Field(OPEN, {"a": put("orcs", "0,0"), "b": put("orcs", "0,0", disrupted_until=9)}, FAR)
    field.do(March, "a b", "9,0")
    assert (field.where("a"), field.where("b")) == ("4,0", "0,0")
    assert "any nearer" in field.why_not(March, "a b", "9,0")


def test_a_march_never_spends_orc_cunning():
    field = Field(WALL, {"a": put("orcs", "6,1")}, FAR, cunning=1)
    field.do(March, "a", "6,6")
    assert not field["a"].hex.level and field.state.cunning["red"] == 1
