import pytest

from game.ai.battle.grid import grid_of
from game.ai.levels import computer
from game.rules.battle.culvert import Blast, Collapse, CulvertCollapsed
from game.rules.battle.fire import Fire
from game.rules.battle.ladders import Climb, ManLadder, RaiseLadder
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.rule_set import apply_events
from tests.rules.battle.field import WALL, Field, at, put

TUNNEL = "6,3,below"
FAR = {"far": put("spearmen", "0,6")}
REAR = {"rear": put("orcs", "0,0")}


def test_the_wall_above_is_an_ordinary_wall():
    red = {"out": put("orcs", "6,2"), "in": put("orcs", "6,4")}
    assert Field(WALL, red, FAR).may(Move, "in", "6,3")
    assert "only by ladder" in Field(WALL, red, FAR).why_not(Move, "out", "6,3")
    field = Field(
        WALL, {"a": put("orcs", "7,2")}, {"x": put("axemen", "6,3")}, phase="melee", ladders=["7,2 6,3"]
    )
    assert field.odds(Melee, "a", "6,3").detail == "4 against 3"


def test_each_use_of_orc_cunning_lets_one_foot_unit_in():
    red = {
        "a": put("orcs", "6,2"),
        "b": put("orcs", "6,2"),
        "t": put("troll", "6,2"),
        "e": put("leader", "6,2"),
    }
    assert "Only Orc Cunning" in Field(WALL, red, FAR).why_not(Move, "a", TUNNEL)
    field = Field(WALL, red, {"above": put("axemen", "6,3")}, cunning=1)
    assert [ids for ids in ("a", "a b", "t", "e") if field.may(Move, ids, TUNNEL)] == ["a"]
    field.do(Move, "a", TUNNEL)
    assert field.where("a") == TUNNEL
    assert "none left" in field.why_not(Move, "b", TUNNEL)


def test_a_move_ends_in_the_tunnel():
    assert not Field(WALL, {"a": put("orcs", "6,2")}, FAR, cunning=1).may(Move, "a", "6,4")


def test_the_tunnel_is_next_only_to_its_stream_hexes():
    field = Field(WALL, {"a": put("orcs", TUNNEL, move=1)}, FAR)
    assert {move.to for move in field.match.view().actions("a")} == {at("6,2"), at("6,4")}
    blue = {"above": put("axemen", "6,3"), "beside": put("axemen", "7,4")}
    field = Field(WALL, {"a": put("orcs", TUNNEL)}, blue, side="blue", phase="melee")
    assert all("stream hexes" in field.why_not(Melee, id, TUNNEL) for id in blue)


def test_no_fire_enters_or_leaves_the_tunnel():
    red, blue = {"a": put("archers", TUNNEL)}, {"x": put("archers", "5,5")}
    assert "No fire" in Field(WALL, red, blue, phase="fire").why_not(Fire, "a", "5,5")
    assert "No fire" in Field(WALL, red, blue, phase="fire", side="blue").why_not(Fire, "x", TUNNEL)


def test_a_fight_for_the_tunnel_has_its_bonus_and_no_stream_penalty():
    red, blue = {"a": put("orcs", TUNNEL)}, {"x": put("axemen", "6,4")}
    assert Field(WALL, red, blue, phase="melee").odds(Melee, "a", "6,4").detail == "4 against 2"
    assert Field(WALL, red, blue, phase="melee", side="blue").odds(Melee, "x", TUNNEL).detail == "4 against 3"


def test_nobody_advances_into_the_tunnel():
    field = Field(
        WALL, {"a": put("archers", TUNNEL)} | REAR, {"x": put("troll", "6,4")}, phase="melee", side="blue"
    )
    field.do(Melee, "x", TUNNEL, die=6)
    assert (field.fate("a"), field.state.opening) == ("gone", None)


def digging(enemy="6,1", diggers="6,4", red=None, blue=None, **terms):
    red = {"a": put("orcs", enemy)} | (red or {})
    blue = {"x": put("axemen", diggers), "y": put("axemen", diggers)} | (blue or {})
    return Field(WALL, red, blue, phase="melee", side="blue", cunning=1, **terms)


@pytest.mark.parametrize("die", range(1, 7))
def test_a_culvert_collapses_on_five(die):
    field = digging()
    face = field.odds(Collapse, "x", "6,3").faces[die - 1]
    field.do(Collapse, "x", "6,3", die=die)
    assert bool(field.state.collapsed) == (face.words == "Collapsed") == (die >= 5)


@pytest.mark.parametrize(
    ("enemy", "diggers", "why"),
    [
        ("6,0", "6,4", "within 2"),
        (TUNNEL, "6,4", "empty tunnel"),
        ("6,1", "6,2", "inside the wall"),
        ("6,1", "6,3", "inside the wall"),
        ("6,1", "7,4", "inside the wall"),
    ],
)
def test_when_it_cannot_be_collapsed(enemy, diggers, why):
    assert why in digging(enemy, diggers).why_not(Collapse, "x", "6,3")


def test_a_collapse_is_tried_once_a_turn_in_place_of_a_melee():
    field = digging(red={"b": put("archers", "5,4", disrupted_until=9)})
    field.do(Collapse, "x", "6,3", die=1)
    assert "once a turn" in field.why_not(Collapse, "y", "6,3")
    assert "had its melee" in field.why_not(Melee, "x", "5,4")
    field.skip_to(2, "blue", "melee")
    assert field.may(Collapse, "y", "6,3")


def test_a_collapsed_culvert_is_shut_and_the_wall_above_costs_two():
    field = digging("6,2", red={"b": put("orcs", "4,3")})
    field.do(Collapse, "x", "6,3", die=5)
    field.skip_to(2, "red")
    assert "collapsed" in field.why_not(Move, "a", TUNNEL)
    assert not field.may(Move, "a", "6,3")
    field.skip_to(2, "blue")
    field.do(Move, "x", "7,4")
    field.skip_to(3, "blue")
    field.do(Move, "x", "6,3")
    assert field["x"].spent == 2


def collapsed(red, blue, **terms):
    """Ladders stay where they are, as they do in a save from when a collapse left them standing."""
    field = Field(WALL, red | REAR, blue | FAR, **terms)
    apply_events(field.battle, [CulvertCollapsed(at("6,3"))])
    return field


@pytest.mark.parametrize(("start", "end"), [("6,4", "6,3"), ("6,3", "6,4")])
def test_nobody_walks_between_a_collapsed_culvert_and_the_stream(start, end):
    assert "collapsed" in collapsed({"a": put("orcs", start, move=1)}, {}).why_not(Move, "a", end)
    field = collapsed({"a": put("orcs", start)}, {})
    [moved] = field.do(Move, "a", end)
    assert (len(moved.path), field["a"].spent) == (3, 3)
    grid = grid_of(field.battle.ground)
    assert grid.walk_to(grid.cell[at(end)], ())[grid.cell[at(start)]] == 3


@pytest.mark.parametrize(("start", "end"), [("6,4", "6,3"), ("6,3", "6,4"), ("6,3", "6,2")])
def test_blows_cross_its_stream_sides_but_no_zone_or_advance_does(start, end):
    red = {"a": put("orcs", start, attack=20)}
    field = collapsed(red, {"x": put("archers", end, disrupted_until=9)}, phase="melee", ladders=["6,2 6,3"])
    assert at(end) not in field.battle.zones("red")
    field.do(Melee, "a", end, die=6)
    assert (field.fate("x"), field.state.opening) == ("gone", None)


def test_no_ladder_is_raised_on_its_stream_side():
    field = collapsed({id: put("orcs", hex, has_ladder=True) for id, hex in (("a", "6,2"), ("b", "7,2"))}, {})
    assert "collapsed" in field.why_not(RaiseLadder, "a", "6,3")
    assert RaiseLadder("a", at("6,3")) not in field.match.view().actions("a")
    assert field.may(RaiseLadder, "b", "6,3")


def test_a_ladder_on_its_stream_side_falls_with_it():
    field = digging(ladders=["6,2 6,3", "7,2 6,3", "6,2 5,3"])
    field.do(Collapse, "x", "6,3", die=5)
    standing = [(ladder.foot, ladder.top) for ladder in field.state.ladders]
    assert standing == [(at("7,2"), at("6,3")), (at("6,2"), at("5,3"))]
    assert field.state.fallen_ladders == (at("6,2"),)


def test_a_ladder_that_an_older_save_left_there_is_sound_but_of_no_use():
    below = {id: put("orcs", "6,2") for id in "ab"}
    field = collapsed(below, {}, ladders=["6,2 6,3"])
    field.match.rules.restore(field.battle.scenario, field.state)
    assert "collapsed" in field.why_not(Climb, "a", "6,3")
    assert "collapsed" in field.why_not(ManLadder, "b", "6,3")
    assert "collapsed" in collapsed({"a": put("orcs", "6,3")}, {}, ladders=["6,2 6,3"]).why_not(
        Climb, "a", "6,2"
    )
    field = collapsed(below, {"x": put("archers", "6,3")}, ladders=["6,2 6,3"], phase="melee")
    assert "collapsed" in field.why_not(Melee, "a", "6,3")


@pytest.mark.parametrize("seed", range(4))
def test_the_computer_takes_its_ladder_to_a_dry_side(seed):
    red = {"a": put("uruk-hai", "6,2", has_ladder=True, attack=20)}
    guards = {f"guard{col}{n}": put("guards", f"{col},3", attack=0) for col in (5, 7) for n in range(3)}
    field, captain = collapsed(red, guards | {"x": put("archers", "6,3")}), computer("captain", seed)
    while field.state.phase == "move":
        field.match.play(captain.choose(field.match.view()))
    assert field.battle.ladder(at("7,2"), at("6,3"))


def test_the_wall_above_a_collapsed_culvert_gives_no_bonus():
    field = digging(
        "7,2", red={"bow": put("archers", "7,1")}, blue={"z": put("axemen", "6,3")}, ladders=["7,2 6,3"]
    )
    field.do(Collapse, "x", "6,3", die=5)
    field.skip_to(2, "red", "fire")
    assert field.odds(Fire, "bow", "6,3").detail == "2 against 2"
    field.skip_to(2, "red", "melee")
    assert field.odds(Melee, "a", "6,3").detail == "4 against 2"


def mined(blue, **changes):
    red = {"a": put("orcs", TUNNEL, **{"has_blasting_fire": True} | changes), "c": put("riders", "7,1")}
    return Field(WALL, red, blue | FAR, phase="fire", ladders=["7,2 6,3"])


def test_who_cannot_blast():
    assert "no blasting fire" in mined({}, has_blasting_fire=False).why_not(Blast, "a")
    assert "undisrupted" in mined({}, disrupted_until=9).why_not(Blast, "a")
    field = Field(WALL, {"a": put("orcs", "6,2", has_blasting_fire=True)}, FAR, cunning=1)
    field.do(Move, "a", TUNNEL)
    assert not field.may(Blast, "a")
    field.skip_to(2, "red", "fire")
    assert field.may(Blast, "a")


@pytest.mark.parametrize(("die", "result"), [(1, "D"), (2, "½E"), (3, "½E"), (4, "E"), (5, "E"), (6, "E")])
def test_a_blast_strikes_all_in_or_on_the_culvert_at_six_to_one(die, result):
    field = mined({"x": put("axemen", "6,3"), "y": put("axemen", "6,3")})
    assert field.odds(Blast, "a").faces[die - 1].mark == result
    field.do(Blast, "a", die=die)
    fates = {"D": ["disrupted"] * 3, "½E": ["gone", "gone", "disrupted"], "E": ["gone"] * 3}
    assert [field.fate(id) for id in "axy"] == fates[result]


def test_a_breach_is_rubble_with_no_parapets():
    field = mined({})
    field.do(Blast, "a", die=6)
    assert field.battle.ground.terrain[at("6,3")] == "rubble"
    assert not field.state.ladders
    field.do(Move, "c", "7,4")
    assert field["c"].spent == 4


@pytest.mark.parametrize(("blue", "hexes"), [({}, {"6,3"}), ({"x": put("axemen", "6,3")}, {"6,2", "6,4"})])
def test_a_survivor_comes_out_on_the_rubble_or_at_a_mouth(blue, hexes):
    field = mined(blue)
    field.do(Blast, "a", die=1)
    assert field.where("a") in hexes and not field["a"].has_blasting_fire
