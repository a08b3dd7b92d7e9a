"""The questions that a screen asks cost what is near, and the short cuts agree with the long way."""

import random

import pytest
from msgspec.structs import replace

from game import api
from game.rules.battle import action_table, deployment, fire, group_move, movement
from game.rules.battle.deployment import Deploy
from game.rules.battle.fire import Fire
from game.rules.battle.group_move import March
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.position import ids
from game.rules.battle.terrain import Damage, Ground
from game.rules.board import Board
from game.rules.hexes import Hex, Layout, distance
from game.rules.pathfinding import cheapest
from tests.rules.battle.field import LAYOUT, WALL, Field, at, put

PLAIN = Board(LAYOUT, (" ".join(["clear"] * 200),) * 200)


def positions(scenario, every):
    match, player = api.new_game(scenario, 3), api.computer("random", 3)
    while match.decision:
        if len(match.history) % every == 0 or match.decision.name in ("fire", "melee"):
            yield match.position
        match.play(player.choose(match.view()))


@pytest.mark.parametrize("layout", [Layout(axis, index) for axis in "xy" for index in ("odd", "even")])
def test_cells_sort_as_their_hexes_do(layout):
    ground = Ground(replace(WALL, layout=layout, hexsides=()), Damage())
    hexes = sorted([*ground.terrain, *ground.all_tunnels])
    cells = [ground.graph.cells[hex] for hex in hexes]
    assert cells == sorted(set(cells))
    assert [ground.graph.hexes[cell] for cell in cells] == hexes
    assert ground.graph.cells[Hex(99, 99)] == ground.graph.cells[hexes[0].below] == -1


def test_the_short_lists_are_parts_of_the_full_list():
    for battle in positions("great-gate", every=25):
        army = battle.army(battle.state.side)
        listed = [action for unit in army for action in action_table.actions(battle, unit)]
        attacks = [action.target for action in listed if isinstance(action, Fire | Melee)]
        assert action_table.attack_targets(battle, army) == [*dict.fromkeys(attacks)]
        with_buttons = [action for unit in army for action in action_table.actions_with_buttons(battle, unit)]
        assert with_buttons == [action for action in listed if action_table.ACTIONS[type(action)].button]
        for kind in action_table.ACTIONS.keys() - {Move, Deploy}:
            of_kind = [action for action in listed if type(action) is kind]
            assert [*action_table.legal_of_kind(battle, kind)] == of_kind


def test_a_party_may_set_up_exactly_where_the_check_allows():
    battle, lots = api.new_game("helms-deep", 1).position, random.Random(1)
    army = battle.army(battle.state.side)
    for party in (lots.sample(army, 1 + number % 3) for number in range(30)):
        area = deployment.area(battle, party[0])
        allowed = [hex for hex in area if action_table.is_legal(battle, Deploy(ids(party), hex))]
        assert deployment.party_places(battle, party) == allowed


def test_a_marching_stack_ends_where_a_search_of_the_whole_map_would_send_it():
    lots = random.Random(2)
    for battle in positions("deeping-wall", every=9):
        unit = lots.choice(battle.army(battle.state.side))
        if battle.state.phase != "move" or unit.hex.level or movement.mover_fault(battle, unit):
            continue
        routes = movement.reach(battle, [unit])
        ends = [unit.hex, *(hex for hex in movement.destinations(battle, [unit], routes) if not hex.level)]

        def overland(hex, battle=battle, unit=unit):
            return [step for step in battle.ground.exits(hex, unit.goes_on_walls) if not step[0].level]

        for goal in lots.sample([*battle.ground.terrain], 8):
            away = cheapest([goal], overland, 2 * distance(unit.hex, goal) + 10).cost
            end = min(
                (away.get(hex, 999), distance(hex, goal), routes.cost[hex], ends.index(hex)) for hex in ends
            )
            moves = group_move.plan(battle, March((unit.id,), goal))
            assert [move.to for move in moves] == ([ends[end[-1]]] if end[-1] else [])


def test_the_middle_of_a_formation_is_the_first_with_the_least_squared_distances():
    lots = random.Random(3)
    for count in range(1, 40):
        hexes = [Hex(lots.randrange(9), lots.randrange(5)) for _ in range(count)]
        middle = min(hexes, key=lambda hex, hexes=hexes: sum(distance(hex, other) ** 2 for other in hexes))
        assert group_move.middle_of(hexes) == middle


def test_a_far_order_on_a_wide_plain_looks_at_little_of_it():
    field = Field(
        PLAIN, red={"orc": put("orcs", "5,5")}, blue={"man": put("spearmen", "190,5")}, phase="move"
    )
    view = field.match.view()
    assert "that takes 270 movement points" in view.why_not(Move(("orc",), at("185,185")))
    assert not view.why_not(March(("orc",), at("185,185")))
    assert len(field.battle.ground.graph.cells) < 3000


def test_the_search_for_a_way_that_does_not_exist_gives_up():
    cut = PLAIN.with_terrain([LAYOUT.hex(column, 100) for column in range(200)], "rock")
    field = Field(cut, red={"orc": put("orcs", "5,5")}, blue={"man": put("spearmen", "190,5")}, phase="move")
    assert "that takes at least" in field.match.view().why_not(Move(("orc",), at("5,185")))
    assert len(field.battle.ground.graph.cells) < 2 * movement.MOST_SEARCHED


def test_listing_an_armys_volleys_asks_about_each_shot_a_few_times(monkeypatch):
    red = {f"red{column}": put("archers", f"{column},5") for column in range(100)}
    blue = {f"blue{column}": put("spearmen", f"{column},7") for column in range(100)}
    battle, asked, aim_fault = (
        Field(PLAIN, red=red, blue=blue, phase="fire").battle.copy(),
        [],
        fire.aim_fault,
    )
    monkeypatch.setattr(fire, "aim_fault", lambda *terms: asked.append(terms) or aim_fault(*terms))
    assert len(action_table.attack_targets(battle, battle.army("red"))) == 100
    assert len(asked) < 3 * len({terms[1:] for terms in asked}) < 4000
