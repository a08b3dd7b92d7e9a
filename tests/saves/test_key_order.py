"""The order of the keys in a save's JSON objects means nothing."""

import json
from pathlib import Path
from random import Random

import msgspec
import pytest

from game.ai.levels import computer
from game.content.scenario_files import scenario_files
from game.content.scenarios import load_scenario
from game.rules.match import Match
from game.rules.registry import rules_for
from game.saves.format import SavedGame, decode, encode, plain_text
from tests.saves.released import RELEASED

ORDERS = {
    "sorted": sorted,
    "reversed": reversed,
    "shuffled": lambda pairs: Random(len(pairs)).sample(pairs, len(pairs)),
}


def reopened(text, order=list):
    reordered = json.loads(text, object_pairs_hook=lambda pairs: dict(order(pairs)))
    return decode(json.dumps(reordered), Path("reordered.json")).match


def in_memory(match):
    """Encoded, so that unlike `==` it tells two orders of one dict apart."""
    return msgspec.json.encode((match.scenario, match.opening.state, match.position.state))


def play_on(match, player, actions):
    """What is listed and what happens at each of the next few decisions."""
    match, seen = match.copy(), []
    while not match.outcome and len(seen) < actions:
        view = match.view()
        listed = [view.actions(actor) for actor in (None, *view.actors()[:2])]
        match.play(player.choose(view))
        seen.append((view.actors(), listed, match.history[-1]))
    return seen, [match.chronicle(side.id) for side in match.scenario.sides]


def future(match):
    return play_on(match, computer("random", 1), 12), play_on(match, computer("captain", 1), 3)


@pytest.mark.parametrize("id", sorted(scenario_files()))
def test_a_reordered_save_goes_on_as_the_unsaved_game_does(id):
    scenario = load_scenario(id)
    match, player = Match.begin(rules_for(scenario), scenario, 1), computer("random", 1)
    while len(match.history) < 10 and not match.outcome:
        match.play(player.choose(match.view()))
    text, expected = encode(SavedGame(match)), future(match)
    for name in ("sorted", "reversed"):
        loaded = reopened(text, ORDERS[name])
        assert in_memory(loaded) == in_memory(match), name
        assert future(loaded) == expected, name


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_save_is_the_same_game_in_any_order(path):
    text = plain_text(path.read_text(encoding="utf-8"), path)
    whole = reopened(text)
    # The pieces come back in the order in which the release that wrote the file had them.
    written = msgspec.json.decode(text.encode(), type=dict[str, msgspec.Raw])["state"]
    state = msgspec.json.decode(written, type=whole.rules.state_type)
    assert pieces(whole.position.state) == pieces(state)
    for name, order in ORDERS.items():
        loaded = reopened(text, order)
        assert in_memory(loaded) == in_memory(whole), name
        assert msgspec.json.encode(loaded.history) == msgspec.json.encode(whole.history), name
    assert future(loaded) == future(whole)


def pieces(state):
    """The keys of each dict of a state, and of the games within it."""
    own = [list(value) for value in msgspec.structs.astuple(state) if isinstance(value, dict)]
    return own + (pieces(state.scene.state) if getattr(state, "scene", None) else [])


def test_warbands_are_offered_as_they_wake_and_then_by_cost():
    released = next(path for path in RELEASED if path.stem == "long-dark-at-hunt")
    kinds = reopened(released.read_text(encoding="utf-8"), sorted).scenario.kinds
    assert list(kinds) == ["scouts", "soldiers", "guard", "watcher", "troll", "balrog"]
