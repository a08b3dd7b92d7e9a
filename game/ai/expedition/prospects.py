"""How even a fight looks before it begins."""

from bisect import bisect
from typing import Literal, get_args

from game.ai.stances.values import Valuation
from game.rules.stances.rounds import opening
from game.rules.stances.scenario import StanceScenario

Prospect = Literal["hopeless", "hard", "even", "favourable", "easy"]  # for the heroes
PROSPECTS: tuple[Prospect, ...] = get_args(Prospect)
# The heroes' strength, in hundredths of the foes', at which each but the first begins. They are fitted to
# fights between captains: on a map, numbers count for more.
_ON_DIAGRAM = (25, 38, 56, 80)
_ON_MAP = (35, 70, 115, 160)


def prospect(fight: StanceScenario, *, is_on_map: bool) -> Prospect:
    """Of the forces of a stance fight, if they fought it out there or as a skirmish."""
    return PROSPECTS[bisect(_ON_MAP if is_on_map else _ON_DIAGRAM, Valuation(opening(fight)).balance)]
