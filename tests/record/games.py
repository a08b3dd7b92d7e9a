"""Games for the record's tests, which end as they are told to."""

from functools import cache

from game.content.scenarios import find_scenario, read_scenario
from game.record.counting import entered
from game.record.subject import subject_of
from game.rules.battle.combat_results import Destroyed
from game.rules.match import Match
from game.rules.rule_set import Ended, Outcome, StoryTold
from game.saves.format import new_game


@cache
def loaded(id="deeping-wall"):
    return read_scenario(find_scenario(id))


def begun(players=("human", "captain"), id="deeping-wall", **terms):
    scenario = loaded(id).scenario
    return entered(new_game(scenario, 1, players), subject_of(scenario, loaded(id).feats), **terms)


def ended(game, winner="isengard", degree="clear", told=(), lost=()):
    events = [*map(StoryTold, told), *([Destroyed(tuple(lost))] if lost else [])]
    step, match = (*events, Ended(Outcome(winner, degree, "It is over."))), game.match
    return game._replace(
        match=Match.resume(match.rules, match.opening, match.dice, [*match.history, step], 0)
    )
