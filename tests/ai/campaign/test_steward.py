"""The computer's choices between the parts of a campaign."""

import pytest

from game import api
from game.ai.levels import advise
from tests.rules.campaign.forced import after, balins_expedition, match_at, result


@pytest.fixture(scope="module")
def balin():
    return balins_expedition()


def page_of_advice(campaign, seed):
    match, given = match_at(campaign), []
    while match.decision.side == "dwarves":
        given.append(advise(match.view(), seed))
        match.play(given[-1].action)
    return given, match.position


def test_it_spends_what_it_has_says_why_and_is_not_always_the_same(balin):
    plans = set()
    for seed in range(8):
        given, done = page_of_advice(after(balin, result()), seed)
        assert done.honours == 0 and done.state.built
        assert all(advice.reason.count(".") >= 2 for advice in given)
        plans.add(tuple(advice.action for advice in given))
    assert len(plans) >= 3 and len({plan[-1] for plan in plans}) >= 2


def test_it_heals_when_many_are_wounded(balin):
    hurt = after(balin, result(wounded=("Balin", "Flói", "Ori")))
    first = advise(match_at(hurt).view(), 0)
    assert first.action == api.Build("Open a house of healing") and "Balin, Flói and Ori" in first.reason


def test_it_takes_no_raid_with_half_the_company_dead(balin):
    def raids(*fallen):
        pages = (page_of_advice(after(balin, result(), result(fallen=fallen)), seed) for seed in range(6))
        return sum(done.part.scene.noun == "a skirmish" for _, done in pages)

    assert raids("Frár", "Lóni", "Flói") == 0 < raids()
