"""The text of a campaign's pages: results, carried changes, counsels, works and gains."""

from collections.abc import Iterator

from game.rules.board import mid_sentence
from game.rules.campaign import carry_over, chronicle, forces
from game.rules.campaign.position import Campaign, Result
from game.rules.campaign.scenario import CampaignScenario, Change, Gain, Work
from game.rules.nesting import Growth
from game.rules.text import counted, listed, signed
from game.ui.campaign.book import ASIDE, EFFECT, GLOSS, GREEN, HEADING, NAME, NOTE, Line
from game.ui.play.dialogs import ScoreRow

SECTION = 12
ITEM = 5
_MOST_TITLES = 3
QUALITIES = ("Attack", "Armour", "Strength")
DEADLY = "If this part is lost, all of the company who have not got out will fall."


def result_lines(scenario: CampaignScenario, result: Result) -> Iterator[Line]:
    yield Line(f"{chronicle.winner_words(scenario, result)}. {result.outcome.reason}", NOTE, 3)
    for what, names in (("Found", result.found), ("Fallen", result.fallen), ("Wounded", result.wounded)):
        if names:
            yield Line(f"{what}: {', '.join(names)}.", ASIDE, 2)


def earning_lines(campaign: Campaign, side: str) -> list[Line]:
    """What a side had from the last part."""
    lines = []
    for earning in campaign.state.earnings:
        if (earning.part, earning.side) == (campaign.state.turn - 1, side):
            amount = _earned(earning.stores, earning.honours)
            lines += [Line(earning.words, NOTE, ITEM), Line(amount, EFFECT.in_(GREEN))]
    return lines


def _earned(stores: int, honours: int) -> str:
    """
    >>> _earned(2, 1), _earned(0, 2)
    ('+2 stores and +1 honour', '+2 honours')
    """
    amounts = ((stores, "store"), (honours, "honour"))
    return listed(f"+{counted(amount, noun)}" for amount, noun in amounts if amount)


def opening_lines(campaign: Campaign) -> list[Line]:
    """How the last part ended or, before the first, the campaign's briefing."""
    scenario, results = campaign.scenario, campaign.state.results
    if not results:
        return [
            Line("The tale", HEADING),
            Line(scenario.briefing or scenario.summary or scenario.title, NOTE, 3),
        ]
    return [Line(campaign.parts_begun[len(results) - 1].title, HEADING), *result_lines(scenario, results[-1])]


def carried_lines(campaign: Campaign, viewer: str) -> list[Line]:
    """What carried over and why it matters, and any counsel that the other side has taken."""
    scenario, game, lines = campaign.scenario, carry_over.scene(campaign), []
    if changes := carry_over.carried_changes(campaign):
        lines.append(Line("What carries over", HEADING, SECTION))
    for words, change in changes:
        lines += [Line(words, NOTE, ITEM), Line(carry_over.change_words(scenario, game, change), EFFECT)]
    for counsel in campaign.counsels_taken:
        if counsel.side != viewer:
            lines.append(
                Line(f"Chosen by {mid_sentence(scenario.side(counsel.side).name)}", HEADING, SECTION)
            )
            lines += option_lines(counsel.label, counsel.words, counsel_effects(campaign, counsel.side))
    return lines


def counsel_effects(campaign: Campaign, side: str) -> str:
    """Of the counsel that a side has taken."""
    game, changes = carry_over.scene(campaign), carry_over.counselled_changes(campaign, side)
    words = (carry_over.change_words(campaign.scenario, game, change) for change in changes)
    return " ".join(filter(None, words))


def option_lines(name: str, words: str, effects: str) -> list[Line]:
    return [Line(name, NAME), Line(words, GLOSS), Line(effects, EFFECT)]


def work_effects(campaign: Campaign, work: Work) -> str:
    effects = [_lasting_change(campaign, change) for change in work.changes]
    effects += ["Wounds heal between parts."] * work.heals
    if earned := _earned(max(-work.cost, 0), work.honours):
        effects.append(f"{earned}.")
    return " ".join(filter(None, effects))


def _lasting_change(campaign: Campaign, change: Change) -> str:
    """Where a work's change will be made, and what it is: once for each kind of part that is still ahead."""
    scenario, sentences = campaign.scenario, []
    kinds: dict[str, list[int]] = {}
    for number in scenario.ahead(campaign.number):
        kinds.setdefault(scenario.part(number).scene.noun, []).append(number)
    for noun, numbers in kinds.items():
        if parts := [scenario.part(number) for number in numbers if number in change.parts]:
            is_short = len(parts) < len(numbers) and len(parts) <= _MOST_TITLES
            where = listed((mid_sentence(part.title) for part in parts), "or") if is_short else noun
            sentences.append(f"In {where} – {carry_over.change_words(scenario, parts[0].scene, change)}")
    return " ".join(sentences)


def qualities(growth: Growth | Gain) -> str:
    """
    >>> qualities(Growth(attack=2, armour=-1))
    'Attack +2, Armour −1'
    """
    amounts = zip(QUALITIES, (growth.attack, growth.armour, growth.strength), strict=True)
    return ", ".join(f"{name} {signed(amount)}" for name, amount in amounts if amount)


def growth_key(campaign: Campaign) -> list[Line]:
    """What a point of each quality, and a wound, does in each kind of part that the roster is in."""
    scenario, kinds = campaign.scenario, dict[tuple[str, str, str, str], list[str]]()
    roster = [person.name for person in scenario.roster]
    for game in (part.scene for part in scenario.parts):
        if forces.called(game, scenario.sides[0].id, roster) and any(words := game.carry_over.growth_words):
            kinds[words] = [*dict.fromkeys((*kinds.get(words, ()), game.noun))]
    lines = [Line("What a point is worth", HEADING)]
    for (*meanings, wound), nouns in kinds.items():
        pairs = zip(QUALITIES, meanings, strict=True)
        points = listed(f"{name} is {meaning}" for name, meaning in pairs if meaning != name)
        lines.append(Line(f"In {listed(nouns, 'or')}, {points}. A wound takes {wound}.", ASIDE, 3))
    return lines


def all_results(campaign: Campaign) -> list[Line]:
    lines: list[Line] = []
    for part, result in zip(campaign.parts_begun, campaign.state.results, strict=False):
        lines.append(Line(part.title, HEADING, SECTION if lines else 0))
        lines += result_lines(campaign.scenario, result)
    return lines


def part_heading(campaign: Campaign) -> str:
    scenario, noun = campaign.scenario, campaign.part.scene.noun
    return f"Part {campaign.state.turn}{'' if scenario.branches else f' of {len(scenario.parts)}'}: {noun}"


def aims(scenario: CampaignScenario) -> str:
    endings = counted(len(scenario.endings), "ending")
    if scenario.branches:
        return f"Each result decides which part comes next. The tale has {endings}, and some come early."
    return (
        f"There are {len(scenario.parts)} parts. Each shapes the next, and losing one does not end the tale. "
        f"Which of the {endings} it has depends on them all."
    )


def tallies(campaign: Campaign) -> list[ScoreRow]:
    first, second = (side.id for side in campaign.scenario.sides)
    winners = [result.outcome.winner for result in campaign.state.results]
    rows = [
        ScoreRow(part.title, ("Won" if winner == first else "–", "Won" if winner == second else "–"))
        for part, winner in zip(campaign.parts_begun, winners, strict=False)
    ]
    return [*rows, ScoreRow("Parts won", (str(winners.count(first)), str(winners.count(second))), True)]
