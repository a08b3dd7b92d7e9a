"""How even a fight looks before it begins."""

from bisect import bisect
from typing import Literal, get_args

from game.ai.stances.values import Valuation
from game.rules.stances.rounds import opening
from game.rules.stances.scenario import StanceScenario

Prospect = Literal["hopeless", "hard", "even", "favourable", "easy"]  # for the heroes
PROSPECTS: tuple[Prospect, ...] = get_args(Prospect)
# The heroes' strength, in hundredths of the foes', at which each but the first begins.
_BALANCES = (30, 60, 110, 220)


def balance(fight: StanceScenario) -> int:
    return Valuation(opening(fight)).balance


def prospect(fight: StanceScenario) -> Prospect:
    return PROSPECTS[bisect(_BALANCES, balance(fight))]
