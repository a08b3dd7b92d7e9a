"""Every event has a line in the chronicle and an animation, unless its rule set declares it silent.

Events that seeded games do not reach come from `rare_matches()` in `tests/rules/NAME/rare_events.py`.
"""

from collections import Counter
from importlib import import_module

import pytest

from game import api
from game.content.scenarios import all_scenarios
from game.rules.nesting import InnerEvents, InnerGame, InnerGameClosed
from game.rules.registry import find, rule_set, rule_set_names
from game.rules.rule_set import apply_events
from game.saves.format import SavedGame
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")
MOST_ACTIONS = 250
TRIES = 12  # of each kind of event in a game


def matches(rules):
    yield from import_module(f"tests.rules.{rules}.rare_events").rare_matches()
    for scenario in (scenario for scenario in all_scenarios()[0] if scenario.rules == rules):
        match, player = api.new_game(scenario.id, 1), api.computer("captain", 1)
        while match.decision and len(match.history) < MOST_ACTIONS:
            match.play(player.choose(match.view()))
        yield match


def told(match, wanted):
    events, tries = [event for step in match.history for event in step], Counter()
    for index, event in enumerate(events):
        tries[kind := type(event)] += 1
        if kind in wanted and tries[kind] <= TRIES:
            before, after = (
                match.rules.chronicle(match.scenario, events[:end]) for end in (index, index + 1)
            )
            if before != after:
                yield kind


def animated(match):
    app, position = Desk().app, match.opening.copy()
    screen = app.routes.game(app, SavedGame(type(match)(match.rules, match.opening, match.dice)))
    for step in match.history:
        while step:
            animation = screen.animate(position, step)
            shown, step = apply_events(position, step[: animation.events]), step[animation.events :]
            yield from (type(event) for event in shown if animation.seconds)


@pytest.mark.parametrize("rules", rule_set_names())
def test_every_event_is_told_and_animated_or_declared_silent(rules):
    own = {
        kind
        for kind in rule_set(rules).event_types
        if not issubclass(kind, InnerGameClosed | InnerGame | InnerEvents)
    }
    untold = own - set(find("rules", rules, "chronicle:SILENT_EVENTS") or ())
    unanimated = own - set(find("ui", rules, "animations:SILENT_EVENTS") or ())
    for match in matches(rules):
        untold -= set(told(match, untold))
        unanimated -= set(animated(match))
        if not (untold or unanimated):
            break
    assert (untold, unanimated) == (set(), set())
