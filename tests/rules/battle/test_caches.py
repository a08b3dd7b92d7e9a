"""The quick ways to find actors and routes give what the plain ways do."""

import pytest

from game import api
from game.rules.battle import action_table, movement
from game.rules.battle.movement import Move
from game.rules.battle.position import Battle
from game.rules.pathfinding import cheapest
from tests.rules.battle.field import Field, at, board, put

LANE = board(". . . . .", "# # # # #", ". . . . .")


def random_positions(scenario, every):
    match, player = api.new_game(scenario, seed=3), api.computer("random", seed=3)
    while match.decision and len(match.history) < 500:
        if len(match.history) % every == 0:
            yield match.position
        match.play(player.choose(match.view()))


@pytest.mark.parametrize("scenario", ["helms-deep", "deeping-wall"])
def test_the_actors_are_the_units_with_actions(scenario):
    for battle in random_positions(scenario, every=7):
        fresh = Battle(battle.scenario, battle.state)
        army = fresh.army(fresh.state.side)
        assert action_table.actors(battle) == [unit.id for unit in army if action_table.actions(fresh, unit)]


def test_a_unit_is_an_actor_only_while_its_friends_leave_it_room():
    red = {"boxed": put("orcs", "0,0", move=1), "friend": put("orcs", "2,0")}
    field = Field(LANE, red, {"far": put("spearmen", "4,2")}, stack=1)
    before = field.match.view()
    assert before.actors() == ["boxed", "friend"]
    field.do(Move, "friend", "1,0")
    blocked = field.match.view()
    assert blocked.actors() == ["friend"]
    field.do(Move, "friend", "2,0")
    assert field.match.view().actors() == ["boxed", "friend"]
    assert (before.actors(), blocked.actors()) == (["boxed", "friend"], ["friend"])


def test_a_reach_is_the_cheapest_way_to_each_hex():
    for battle in random_positions("helms-deep", every=50):
        for unit in battle.state.units.values():
            if unit.has_moved and not movement.mover_fault(battle, unit):
                has_cunning = unit.is_foot and battle.state.cunning[unit.side] > 0
                steps = battle.pathfinder(unit.side).steps(unit.hex, unit.goes_on_walls, has_cunning)
                assert movement.reach(battle, [unit]) == cheapest([unit.hex], steps, unit.points_left)


def test_a_lone_enemy_that_casts_no_zone_still_bars_the_way():
    field = Field(LANE, {"orc": put("orcs", "0,0")}, {"man": put("spearmen", "2,0", disrupted_until=99)})
    assert movement.reach(field.battle, [field["orc"]]).previous == {at("1,0"): at("0,0")}
