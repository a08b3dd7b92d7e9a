"""Plays for an earlier commit of the game: run in its folder, with a scenario and a level as arguments.

It reads a seed, a step, a side and a state from each line, and answers with an action.
"""

import sys
from typing import Any

import msgspec
from msgspec import inspect

from game.ai.levels import computer
from game.ai.player import Player
from game.content.scenarios import load_scenario
from game.rules.registry import rules_for
from game.rules.view import View


def without_new_fields(data: Any, kind: inspect.Type) -> Any:
    """JSON from today's game, less the fields that this commit's types do not have."""
    match kind, data:
        case inspect.UnionType(), _:
            return without_new_fields(
                data, next((one for one in kind.types if _fits(data, one)), inspect.Type())
            )
        case inspect.Metadata(), _:
            return without_new_fields(data, kind.type)
        case inspect.StructType(), dict():
            known = {field.encode_name: field.type for field in kind.fields} | {
                kind.tag_field: inspect.Type()
            }
            return {key: without_new_fields(value, known[key]) for key, value in data.items() if key in known}
        case inspect.DictType(), dict():
            return {key: without_new_fields(value, kind.value_type) for key, value in data.items()}
        case inspect.CollectionType(), list():
            return [without_new_fields(item, kind.item_type) for item in data]
    return data


def _fits(data: Any, kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.StructType):
        return isinstance(data, dict) and data.get(kind.tag_field) == kind.tag
    return isinstance(data, list) and isinstance(kind, inspect.CollectionType)


def serve(path: str, level: str) -> None:
    scenario = load_scenario(path)
    rules = rules_for(scenario)
    position_type: Any = type(rules.opening(scenario))
    state_type = inspect.type_info(rules.state_type)
    players: dict[int, Player] = {}
    for line in sys.stdin.buffer:
        seed, step, side, data = msgspec.json.decode(line)
        state = msgspec.json.decode(
            msgspec.json.encode(without_new_fields(data, state_type)), type=rules.state_type
        )
        players = {seed: players.get(seed) or computer(level, seed)}
        action = players[seed].choose(View(rules, position_type(scenario, state), side, step))
        print(msgspec.json.encode([type(action).__name__, action]).decode(), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
