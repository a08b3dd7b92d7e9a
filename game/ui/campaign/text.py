"""What is written on the leaves of the book."""

from collections.abc import Iterator

from game.rules.board import mid_sentence
from game.rules.campaign import carry_over
from game.rules.campaign.position import Campaign, Result
from game.rules.campaign.scenario import CampaignScenario, Counsel
from game.ui.campaign.book import ASIDE, EFFECT, HEADING, NOTE, Line
from game.ui.play.dialogs import Tally

_SECTION = 14
_ITEM = 7
SCALES = {
    "battle": "a battle",
    "skirmish": "a skirmish",
    "stances": "a stance fight",
    "expedition": "an expedition",
}


def verdict(scenario: CampaignScenario, result: Result) -> str:
    winner = result.outcome.winner
    return f"Won by {mid_sentence(scenario.side(winner).name)}" if winner else "Drawn"


def _told(scenario: CampaignScenario, result: Result) -> Iterator[Line]:
    yield Line(f"{verdict(scenario, result)}. {result.outcome.reason}", NOTE, 3)
    for what, names in (("Found", result.found), ("Fallen", result.fallen)):
        if names:
            yield Line(f"{what}: {', '.join(names)}.", ASIDE, 2)


def before_a_part(campaign: Campaign) -> list[Line]:
    """How the last part ended, what carried over and why it matters, and any counsel already taken."""
    scenario, state = campaign.scenario, campaign.state
    if state.results:
        lines = [Line(scenario.parts[state.turn - 2].title, HEADING), *_told(scenario, state.results[-1])]
    else:
        lines = [
            Line("The tale", HEADING),
            Line(scenario.briefing or scenario.summary or scenario.title, NOTE, 3),
        ]
    if legacies := carry_over.legacies(campaign):
        lines.append(Line("What carries over", HEADING, _SECTION))
    for carried in legacies:
        lines += [
            Line(carried.words, NOTE, _ITEM),
            Line(carry_over.meaning(campaign, carried.change), EFFECT),
        ]
    for counsel in carry_over.counsels_taken(campaign):
        lines.append(Line(f"Chosen by {mid_sentence(scenario.side(counsel.side).name)}", HEADING, _SECTION))
        lines += offer(campaign, counsel)
    return lines


def offer(campaign: Campaign, counsel: Counsel) -> list[Line]:
    effects = [carry_over.meaning(campaign, change) for change in counsel.changes]
    return [Line(f"{counsel.label}. {counsel.words}", NOTE, 2), Line(" ".join(effects), EFFECT)]


def reckoning(campaign: Campaign) -> list[Line]:
    lines: list[Line] = []
    for part, result in zip(campaign.scenario.parts, campaign.state.results, strict=False):
        lines += [Line(part.title, HEADING, _SECTION * bool(lines)), *_told(campaign.scenario, result)]
    return lines


def aims(scenario: CampaignScenario) -> str:
    return (
        f"There are {len(scenario.parts)} parts. Each shapes the next, and losing one does not end the tale. "
        f"Which of the {len(scenario.endings)} endings it has depends on them all."
    )


def tallies(campaign: Campaign) -> list[Tally]:
    first, second = (side.id for side in campaign.scenario.sides)
    winners = [result.outcome.winner for result in campaign.state.results]
    rows = [
        Tally(part.title, ("Won" if winner == first else "–", "Won" if winner == second else "–"))
        for part, winner in zip(campaign.scenario.parts, winners, strict=False)
    ]
    return [*rows, Tally("Parts won", (str(winners.count(first)), str(winners.count(second))), True)]
