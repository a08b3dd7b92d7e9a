"""The text of a campaign's pages: results, carried changes and counsels."""

from collections.abc import Iterator

from game.rules.board import mid_sentence
from game.rules.campaign import carry_over
from game.rules.campaign.position import Campaign, Result
from game.rules.campaign.scenario import CampaignScenario, Counsel
from game.ui.campaign.book import ASIDE, EFFECT, HEADING, NOTE, Line
from game.ui.play.dialogs import ScoreRow

_SECTION = 14
_ITEM = 7


def winner_words(scenario: CampaignScenario, result: Result) -> str:
    winner = result.outcome.winner
    return f"Won by {mid_sentence(scenario.side(winner).name)}" if winner else "Drawn"


def _result_lines(scenario: CampaignScenario, result: Result) -> Iterator[Line]:
    yield Line(f"{winner_words(scenario, result)}. {result.outcome.reason}", NOTE, 3)
    for what, names in (("Found", result.found), ("Fallen", result.fallen)):
        if names:
            yield Line(f"{what}: {', '.join(names)}.", ASIDE, 2)


def before_a_part(campaign: Campaign) -> list[Line]:
    """How the last part ended, what carried over and why it matters, and any counsel already taken."""
    scenario, state = campaign.scenario, campaign.state
    if state.results:
        title = scenario.parts[state.turn - 2].title
        lines = [Line(title, HEADING), *_result_lines(scenario, state.results[-1])]
    else:
        story = scenario.briefing or scenario.summary or scenario.title
        lines = [Line("The tale", HEADING), Line(story, NOTE, 3)]
    if changes := carry_over.carried_changes(campaign):
        lines.append(Line("What carries over", HEADING, _SECTION))
    for words, change in changes:
        lines += [Line(words, NOTE, _ITEM), Line(carry_over.change_words(campaign, change), EFFECT)]
    for counsel in carry_over.counsels_taken(campaign):
        lines.append(Line(f"Chosen by {mid_sentence(scenario.side(counsel.side).name)}", HEADING, _SECTION))
        lines += counsel_lines(campaign, counsel)
    return lines


def counsel_lines(campaign: Campaign, counsel: Counsel) -> list[Line]:
    effects = [carry_over.change_words(campaign, change) for change in counsel.changes]
    return [Line(f"{counsel.label}. {counsel.words}", NOTE, 2), Line(" ".join(effects), EFFECT)]


def all_results(campaign: Campaign) -> list[Line]:
    lines: list[Line] = []
    for part, result in zip(campaign.scenario.parts, campaign.state.results, strict=False):
        lines.append(Line(part.title, HEADING, _SECTION if lines else 0))
        lines += _result_lines(campaign.scenario, result)
    return lines


def aims(scenario: CampaignScenario) -> str:
    return (
        f"There are {len(scenario.parts)} parts. Each shapes the next, and losing one does not end the tale. "
        f"Which of the {len(scenario.endings)} endings it has depends on them all."
    )


def tallies(campaign: Campaign) -> list[ScoreRow]:
    first, second = (side.id for side in campaign.scenario.sides)
    winners = [result.outcome.winner for result in campaign.state.results]
    rows = [
        ScoreRow(part.title, ("Won" if winner == first else "–", "Won" if winner == second else "–"))
        for part, winner in zip(campaign.scenario.parts, winners, strict=False)
    ]
    return [*rows, ScoreRow("Parts won", (str(winners.count(first)), str(winners.count(second))), True)]
