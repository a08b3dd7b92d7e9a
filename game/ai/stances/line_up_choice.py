"""Chooses a company or a warband, by how each would fare against all that the other side may bring."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.player import Advice
from game.ai.stances.outlook import prospects
from game.ai.stances.values import Valuation
from game.rules.board import mid_sentence
from game.rules.dice import draw
from game.rules.stances import actions as do
from game.rules.stances.position import Fight
from game.rules.stances.rounds import opening
from game.rules.stances.scenario import Company, Warband

# A blind choice must not be readable. It falls on any line-up that is rated this near the best, in
# hundredths, and more often on the better ones.
_NEAR_ENOUGH = 60


class _Rated(NamedTuple):
    name: str
    strengths: dict[str, int]  # in hundredths of the enemy's, by the name of the enemy's line-up

    @property
    def rating(self) -> int:
        """Its mean strength and its least, equally."""
        return sum(self.strengths.values()) // len(self.strengths) + min(self.strengths.values())


def choose_line_up(fight: Fight, seed: int) -> Advice:
    phase = fight.state.phase
    rated = _rated(fight)
    best = max(line_up.rating for line_up in rated)
    is_blind = len(rated[0].strengths) > 1
    sound = [one for one in rated if 100 * one.rating >= best * (_NEAR_ENOUGH if is_blind else 100)]
    bounds = list(accumulate(one.rating for one in sound))
    name, strengths = sound[bisect_right(bounds, draw(bounds[-1], "line-up", seed, phase))]
    action = do.ChooseCompany(name) if phase == "company" else do.ChooseWarband(name)
    if not is_blind:
        return Advice(action, f"{name} is the strongest answer to them.")
    easiest, hardest = (mid_sentence(pick(strengths, key=strengths.__getitem__)) for pick in (max, min))
    return Advice(action, f"{name} should do best against {easiest}, and worst against {hardest}.")


def _rated(fight: Fight) -> list[_Rated]:
    scenario = fight.scenario
    companies: Sequence[Company] = scenario.companies
    if fight.heroes:
        companies = [Company(name="", heroes=tuple(fight.heroes))]
    warbands = scenario.warbands or [Warband(name="", foes=scenario.foes, volleys=scenario.volleys)]

    def strength(company: Company, warband: Warband) -> int:
        pairing = replace(scenario, heroes=company.heroes, foes=warband.foes, companies=(), warbands=())
        trial = opening(pairing)
        trial.state.volleys = warband.volleys
        return prospects(trial, Valuation(trial))

    if fight.state.phase == "company":
        return [_Rated(own.name, {foes.name: strength(own, foes) for foes in warbands}) for own in companies]
    return [
        _Rated(own.name, {heroes.name: max(1, 100**2 // strength(heroes, own)) for heroes in companies})
        for own in warbands
    ]
