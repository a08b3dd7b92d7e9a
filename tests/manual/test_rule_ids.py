"""Every rule id in the code is an anchor in the manual, and the other way round."""

import pickle
import pkgutil
import random
from collections import Counter
from importlib import import_module

import pytest

import game
from game import api
from game.manual import markdown
from game.manual.chapters import pages
from game.rules.inner_match import innermost
from game.rules.odds import Factor
from game.rules.refusals import RuleId


def test_the_ids_in_the_code_are_the_anchors_in_the_manual():
    for module in pkgutil.walk_packages(game.__path__, "game."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    anchors = Counter(rule for chapter in pages() for rule in markdown.rule_locations(chapter))
    assert [rule for rule, count in anchors.items() if count > 1] == []
    assert set(anchors) == RuleId.declared


def cited_in_play(scenario, steps):
    """The words and the rule of each decision, refusal and modifier of a random game.

    Actions that were legal earlier are a ready supply of those that are nearly legal now.
    """
    match, player, lots, offered = api.new_game(scenario, 1), api.computer("random", 1), random.Random(1), []
    while not match.outcome and len(match.history) < steps:
        view, rules = match.view(), innermost(match)[0].rules
        yield view.decision.name, rules.decision_rules.get(view.decision.name)
        actions = view.actions(lots.choice([None, *view.actors()]))
        actions = [player.choose(view), *lots.sample(actions, min(4, len(actions)))]
        offered += actions
        for action in offered[-12:] + lots.choices(offered, k=4):
            if reason := view.why_not(action):
                yield reason, reason.rule
            elif odds := view.odds(action):
                yield from ((": ".join(factor), factor.rule) for factor in odds.factors)
        match.play(actions[0])


@pytest.mark.parametrize("scenario", ["deeping-wall", "mazarbul", "second-hall", "long-dark"])
def test_every_decision_refusal_and_modifier_in_play_leads_to_a_rule(scenario):
    cited = set(cited_in_play(scenario, 200))
    assert len(cited) > 10
    assert [words for words, rule in cited if not (rule and markdown.locate(rule))] == []


def test_refusals_and_factors_are_the_plain_values_that_bots_are_promised():
    match = api.new_game("deeping-wall")
    with pytest.raises(api.Refusal) as refused:
        match.undo()
    words = "Nothing to undo. Nothing has been done yet."
    twin = pickle.loads(pickle.dumps(refused.value))
    assert (str(twin), twin.args, twin.reason, twin.reason.rule) == (words, (words,), words, "undo")
    factor = pickle.loads(pickle.dumps(Factor("Cover", "armour +1", RuleId("undo"))))
    assert (tuple(factor), factor.rule) == (("Cover", "armour +1"), "undo")
