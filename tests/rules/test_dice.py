import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from game.rules.dice import Dice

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


def test_a_die_depends_only_on_the_seed_and_the_rolls_number():
    assert rolls(Dice(7), 30)[10:] == rolls(Dice(7, rolled=10), 20) != rolls(Dice(8, rolled=10), 20)


def test_the_faces_come_up_evenly():
    counts = Counter(rolls(Dice(1), 6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_one_seed_gives_one_game_whatever_the_hash_seed():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", GAMES],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": it},
        )
        for it in ("1", "2")
    )
    assert first == second and len(set(first.split())) == 6
