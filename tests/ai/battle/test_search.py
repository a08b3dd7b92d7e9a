"""The parts of the search, each against a slower way of getting the same answer."""

import random
from itertools import product

import pytest

from game.ai.battle.allocation import Aim, Blow, allocate
from game.ai.battle.arrangement import IDLE, Arrangement
from game.ai.battle.choices import move_choices
from game.ai.battle.commander import Commander
from game.ai.battle.levels import SKILLS
from game.ai.battle.lookahead import Draft, Lookahead
from game.ai.battle.move_phase import arrange
from game.ai.battle.situation import Situation
from game.ai.battle.threats import present_threats
from game.ai.battle.weights import FITTED
from tests.ai.battle import fortresses
from tests.ai.playing import play
from tests.rules.battle.field import OPEN, Field, put


@pytest.mark.parametrize("seed", range(3))
def test_a_value_kept_up_to_date_is_the_one_found_afresh(seed):
    match = play(fortresses.begin(fortresses.two_rings(), seed), ("captain", "captain"), seed, turns=2)
    captain = Commander(seed, SKILLS["captain"])
    while match.position.state.phase != "move":
        match.play(captain.choose(match.view()))
    situation = Situation(match.position, FITTED, seed)
    threats = present_threats(situation, situation.enemy)
    goals = captain.goals(situation, captain.plan(situation), threats)
    searched = Arrangement(situation, goals, move_choices(situation, goals), threats)
    at_first = searched.value()
    arrange(searched, 2, 5, True)
    afresh = Arrangement(situation, goals, searched.choices, searched.threats)
    for unit, (cell, target) in enumerate(zip(searched.at, searched.target, strict=True)):
        afresh.place(unit, cell, target)
    assert searched.value() == afresh.value() > at_first
    assert set(searched.target) != {IDLE}


def random_aims(chance):
    gains = [[100 * min(column, 5) * worth for column in range(9)] for worth in chance.sample(range(2, 9), 3)]
    aims = [Aim(armour := chance.randint(2, 5), armour, gain, 6) for gain in gains]
    for unit in "abcdef":
        strength = chance.randint(2, 6)
        for aim in chance.sample(aims, 2):
            aim.possible.append(Blow(unit, strength, False))
    return aims


def best_of_every_sharing(aims):
    best = 0
    for sharing in product(*([aim for aim in aims if unit in units(aim.possible)] for unit in "abcdef")):
        for aim in aims:
            aim.blows = [blow for blow in aim.possible if sharing["abcdef".index(blow.unit)] is aim]
        best = max(best, sum(aim.value() for aim in aims))
    return best


def units(blows):
    return [blow.unit for blow in blows]


def test_sharing_out_uses_no_unit_twice_and_comes_near_the_best():
    found = best = 0
    for seed in range(40):
        aims = random_aims(random.Random(seed))
        allocate(aims)
        used = [unit for aim in aims for unit in units(aim.blows)]
        assert len(used) == len(set(used))
        found += sum(aim.value() for aim in aims)
        best += best_of_every_sharing(aims)
    assert found > 0.9 * best


@pytest.mark.parametrize("order", [1, -1])
def test_playing_on_prefers_the_draft_that_keeps_its_troops(order):
    blue = {f"guard{number}": put("guards", "9,3") for number in range(3)}
    fields = [Field(OPEN, {"bow": put("orc-archers", hex)}, blue) for hex in ("6,3", "0,3")[::order]]
    lookahead = Lookahead(Situation(fields[0].battle, FITTED, 0), Commander(0, SKILLS["captain"]).next_orders)
    assert fields[lookahead.best([Draft(field.battle, 0) for field in fields])].where("bow") == "0,3"
