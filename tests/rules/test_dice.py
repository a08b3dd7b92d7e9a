"""Dice are fair, depend on the action, and roll the same in every process."""

import os
import subprocess
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from game import api
from game.rules.dice import Dice

HERE, THERE = api.Hex(1, 2), api.Hex(2, 2)
GAMES = """
import hashlib, msgspec
from tests.harness import Trial, players_for, siege
for player in players_for(siege()):
    for seed in range(3):
        trial = Trial(siege(), seed, player, audit_every=1000)
        trial.run()
        print(hashlib.sha256(msgspec.json.encode(trial.match.history)).hexdigest())
"""


def rolls(dice, n):
    return [dice.roll() for _ in range(n)]


def test_a_die_depends_on_the_seed_and_the_rolls_number():
    assert rolls(Dice(7), 30)[10:] == rolls(Dice(7, rolled=10), 20) != rolls(Dice(8, rolled=10), 20)


def first_dice(match, action):
    """The die that an action rolls first, under each of many seeds."""
    dice = []
    for seed in range(20):
        reloaded = match.copy()
        reloaded.dice = NotingDice(seed, noted=[])
        reloaded.play(action)
        dice.append(reloaded.dice.noted[0])
    return dice


class NotingDice(Dice):
    noted: list = []  # noqa: RUF012

    def roll(self, sides=6):
        self.noted.append(super().roll(sides))
        return self.noted[-1]


def test_a_known_roll_cannot_be_spent_on_another_target_or_changed_by_who_attacks():
    match = api.new_game("helms-deep", 1)
    while not (shots := shots_at_two_targets(match.view())):
        match.play(api.computer("random", 1).choose(match.view()))
    one, same_target, other_target = (first_dice(match, shot) for shot in shots)
    assert one == first_dice(match, shots[0]) == same_target != other_target


def shots_at_two_targets(view):
    if view.decision.name != "fire":
        return None
    shots = [shot for actor in view.actors() for shot in view.actions(actor) if isinstance(shot, api.Fire)]
    for one, same_target in combinations(shots, 2):
        others = [shot for shot in shots if shot.target != one.target]
        if others and one.target == same_target.target and one != same_target:
            return one, same_target, others[0]
    return None


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (api.Fire(("a",), HERE), api.Melee(("a",), HERE)),
        (api.ThrowDown("a", HERE), api.ThrowDown("a", THERE)),
        (api.Batter("a", HERE), api.Batter("a", THERE)),
        (api.Collapse("a", HERE), api.Collapse("a", THERE)),
        (api.skirmish.Strike("a", "b"), api.skirmish.Strike("a", "c")),
        (api.skirmish.Strike("a", "b"), api.skirmish.Throw("a", "b")),
        (api.skirmish.Batter("a", 0), api.skirmish.Batter("a", 1)),
        (api.skirmish.Cast("a", "fire", hex=HERE), api.skirmish.Cast("a", "fire", hex=THERE)),
        (api.skirmish.BreakBridge("a", HERE), api.skirmish.BreakBridge("a", THERE)),
        (api.stances.Attack("a", "b"), api.stances.Attack("a", "c")),
        (api.expedition.Hasten(HERE), api.expedition.Grope(HERE)),
    ],
)
def test_the_kind_and_the_target_of_every_rule_sets_orders_go_into_the_dice(one, other):
    assert one.dice_key != other.dice_key


def test_the_faces_come_up_evenly():
    counts = Counter(rolls(Dice(1), 6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_one_seed_gives_one_game_whatever_the_hash_seed():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", GAMES],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in ("1", "2")
    )
    assert first == second and len(set(first.split())) == 6
