"""The odds that a player is shown, against what `resolve` gives over every fall of the dice."""

import re
from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from game.ai.levels import computer
from game.api import new_game
from game.rules.dice import Dice
from game.rules.expedition.actions import SlipAway
from game.rules.inner_match import innermost
from game.rules.match import Match
from game.rules.odds import percent
from game.rules.registry import rule_set, rule_set_names
from game.rules.skirmish.actions import Disbelieve
from game.rules.skirmish.attacks import tenths
from game.rules.skirmish.events import InitiativeRolled, LotsDrawn
from tests.rules.odds.dice_tree import by_total, every_play, in_any_order, in_order
from tests.rules.odds.positions import POSITIONS
from tests.rules.odds.readers import NEVER_ROLL, READERS
from tests.rules.stances import ring


def played_out(match, action, alike=None):
    """The exact chance of each result, and the exact mean of each figure."""
    alike = alike or (by_total if match.rules.name == "skirmish" else in_any_order)
    chances, sums, weights = Counter(), Counter(), Counter()
    for (words, figures), chance in every_play(
        match.rules, match.position, action, READERS[type(action)], alike
    ):
        chances[words] += chance
        for name, amount in figures.items():
            sums[name] += chance * amount
            weights[name] += chance
    return dict(chances), {name: sums[name] / weights[name] for name in sums}


def check_odds(match, action):
    odds, (chances, means) = match.view().odds(action), played_out(match, action)
    assert odds.chances == chances, action
    for line in (odds.headline, *odds.detail.split(", "), *(": ".join(factor) for factor in odds.factors)):
        if shown := re.search(r"\d+%|(?<=Expected damage: ).*", line):
            named = [mean for name, mean in means.items() if name in line]
            assert named, f"no play of {action} bears out {line!r}"
            assert shown[0] == (percent if "%" in line else tenths)(named[0]), (action, line)
    if match.rules.name == "skirmish" and odds.headline.endswith("to hit"):
        hits = sum(face.ways for face in odds.faces if face.tone in ("good", "best"))
        assert Fraction(hits, sum(face.ways for face in odds.faces)) == means["to hit"]


def check_nothing_is_rolled(match, action):
    """But for the lots and the next turn's initiative, which follow whatever order comes last."""
    position, dice, rolled = match.position.copy(), Dice(0), 0
    for event in match.rules.resolve(position, action, dice):
        assert dice.rolled == rolled or isinstance(event, InitiativeRolled | LotsDrawn), (
            f"{action} has no odds"
        )
        event.apply(position)
        rolled = dice.rolled
    assert dice.rolled == rolled, f"{action} has no odds"


@pytest.mark.parametrize("name", POSITIONS)
def test_the_odds_are_what_the_dice_give(name):
    check_odds(*POSITIONS[name]())


@pytest.mark.parametrize("name", ["a clear shot", "protecting"])
def test_the_dice_of_a_handful_may_fall_in_any_order(name):
    match, action = POSITIONS[name]()
    assert played_out(match, action, in_order) == played_out(match, action)


def test_every_action_has_a_set_position_or_is_known_not_to_roll():
    actions = {kind for name in rule_set_names() for kind in rule_set(name).action_types}
    assert actions - NEVER_ROLL == set(READERS) == {type(make()[1]) for make in POSITIONS.values()}


# Positions from games

# Bigger trees are left to the set positions, which have the same rolls with fewer dice.
MOST_WAYS = {"battle": 6, "skirmish": 6**6, "stances": 12**2 * 6**3, "expedition": 12 * 6**4}
# How many orders of one kind are played out in a game.
SAMPLES = {"battle": 25, "skirmish": 3, "stances": 2, "expedition": 2}


def turns_on_a_secret(match, action):
    """The odds take every conjured creature for real, and know of no warband that has not been seen."""
    position = match.position
    if isinstance(action, SlipAway):
        return any(band.hex == action.to for band in position.horde.bands)
    if isinstance(action, Disbelieve):
        return not position.is_under(position[action.target], "illusion")
    ids = getattr(action, "figure", ""), getattr(action, "target", "")
    return match.rules.name == "skirmish" and any(
        id in position and position.is_under(position[id], "image") for id in ids
    )


def novices(seed):
    """A fight of stances with few dice."""
    heroes = [ring.hero(id, rank=1, bow_rank=1) for id in "abc"]
    foes = [ring.foe(id, rank=1, bow_rank=1, protection=0, endurance=8) for id in "xyz"]
    return Match.begin(ring.RULES, ring.scenario(heroes, foes, volleys=1), seed)


def check_game(host, level, seed, steps):
    """Returns how many orders of each rule set were played out."""
    player, sampled = computer(level, seed), defaultdict(Counter)
    while not host.outcome and len(host.history) < steps:
        match, action = innermost(host)[0], player.choose(host.view())
        odds, name, kind = match.view().odds(action), match.rules.name, type(action)
        if odds is None:
            check_nothing_is_rolled(match, action)
        else:
            assert kind in READERS, f"{action} is said never to roll"
            is_small = sum(face.ways for face in odds.faces) <= MOST_WAYS[name]
            if is_small and sampled[name][kind] < SAMPLES[name] and not turns_on_a_secret(match, action):
                check_odds(match, action)
                sampled[name][kind] += 1
        host.play(action)
    return {name: kinds.total() for name, kinds in sampled.items()}


@pytest.mark.parametrize(
    ("scenario", "rules", "level", "steps"),
    [
        ("deeping-wall", "battle", "captain", 400),
        ("mazarbul", "skirmish", "random", 400),
        ("durins-bridge", "skirmish", "random", 300),
        ("arena", "skirmish", "random", 200),
        ("novices", "stances", "random", 200),
        ("long-dark", "expedition", "random", 150),
    ],
)
def test_the_odds_hold_in_seeded_games(scenario, rules, level, steps):
    game = novices(1) if scenario == "novices" else new_game(scenario, seed=1)
    assert check_game(game, level, 1, steps).get(rules)
