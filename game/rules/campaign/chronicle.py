"""Writes a campaign's chronicle. Each part keeps a chronicle of its own."""

from collections.abc import Iterable

from game.rules.board import mid_sentence
from game.rules.campaign.events import Counselled, PageTurned, PartEnded
from game.rules.campaign.scenario import CampaignScenario
from game.rules.rule_set import ChronicleEntry, Ended, Event


def write(scenario: CampaignScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
    parts = iter(scenario.parts)
    entries = [ChronicleEntry(next(parts).title, is_heading=True)]
    for event in events:
        match event:
            case PageTurned():
                entries.append(ChronicleEntry(next(parts).title, is_heading=True))
            case Counselled(choice) if choice.counsel:
                name = scenario.side(choice.side).name
                entries.append(ChronicleEntry(f"{name} chose: {choice.counsel}."))
            case PartEnded(result):
                words, detail = "Neither side prevailed.", result.outcome.reason
                if winner := result.outcome.winner:
                    words = f"Won by {mid_sentence(scenario.side(winner).name)}."
                if fallen := ", ".join(result.fallen):
                    detail += f" Fallen: {fallen}."
                entries.append(ChronicleEntry(words, detail))
            case Ended(outcome):
                entries.append(ChronicleEntry("The tale is ended.", outcome.reason))
    return entries
