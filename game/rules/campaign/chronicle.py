"""Writes a campaign's chronicle. Each part keeps a chronicle of its own."""

from collections.abc import Iterable

from game.rules.board import mid_sentence
from game.rules.campaign.events import EVENTS, Built, Counselled, Honoured, PageTurned, PartEnded, Rewarded
from game.rules.campaign.position import Campaign, CampaignState, Result
from game.rules.campaign.scenario import CampaignScenario
from game.rules.rule_set import ChronicleEntry, Ended, Event

SILENT_EVENTS = (Rewarded,)  # the next page tells it


def write(scenario: CampaignScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
    campaign = Campaign(scenario, CampaignState(turn=1))
    entries, heading = [ChronicleEntry(campaign.part.title, is_heading=True)], 0
    for event in events:
        if isinstance(event, EVENTS):
            event.apply(campaign)
        match event:
            case PageTurned():
                heading = len(entries)
                entries.append(ChronicleEntry(campaign.part.title, is_heading=True))
            case Counselled(choice) if choice.counsel:
                entries[heading] = ChronicleEntry(campaign.part.title, is_heading=True)
                entries.append(ChronicleEntry(f"{scenario.side(choice.side).name} chose: {choice.counsel}."))
            case Honoured(award):
                verb = "was given" if scenario.gain[award.gain].is_item else "gained"
                entries.append(ChronicleEntry(f"{award.person} {verb}: {award.gain}."))
            case Built(work):
                entries.append(ChronicleEntry(f"{scenario.side(scenario.work[work].side).name}: {work}."))
            case PartEnded(result):
                detail = result.outcome.reason
                for what, names in (("Fallen", result.fallen), ("Wounded", result.wounded)):
                    detail += f" {what}: {', '.join(names)}." if names else ""
                entries.append(ChronicleEntry(f"{winner_words(scenario, result)}.", detail))
            case Ended(outcome):
                entries.append(ChronicleEntry("The tale is ended.", outcome.reason))
    return entries


def winner_words(scenario: CampaignScenario, result: Result) -> str:
    winner = result.outcome.winner
    return f"Won by {mid_sentence(scenario.side(winner).name)}" if winner else "Drawn"
