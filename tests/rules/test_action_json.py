import msgspec
import pytest

from game import api
from game.rules.inner_match import innermost


@pytest.mark.parametrize(
    "scenario", ["deeping-wall", "arena", "second-hall", "long-dark", "balins-expedition"]
)
def test_every_listed_action_is_in_its_table_and_goes_to_json_and_back(scenario):
    match, player, kinds = api.new_game(scenario, 1), api.computer("random", 1), set()
    while match.decision and len(match.history) < 150:
        view, rules = match.view(), innermost(match)[0].rules
        for actor in (None, *view.actors()[:3]):
            for action in {type(action): action for action in view.actions(actor)}.values():
                assert type(action) in rules.action_types
                assert rules.action_from_json(msgspec.json.encode(action)) == action
                kinds.add(action.kind)
        match.play(player.choose(view))
    assert len(kinds) >= 3


def test_actions_with_the_same_fields_are_told_apart():
    shot, blow = api.Fire(("a",), api.Hex(1, 2)), api.Melee(("a",), api.Hex(1, 2))
    assert msgspec.json.encode(shot) == b'{"action":"fire","units":["a"],"target":[1,2,0]}'
    assert api.new_game("deeping-wall").rules.action_from_json(msgspec.json.encode(blow)) == blow
