"""A campaign's events, between its parts."""

from game.rules.campaign.position import Campaign, Choice, Result
from game.rules.rule_set import Event


class Counselled(Event, frozen=True, tag="counselled"):
    choice: Choice

    def apply(self, position: Campaign) -> None:
        position.state.choices += (self.choice,)


class PartEnded(Event, frozen=True, tag="part_ended"):
    result: Result

    def apply(self, position: Campaign) -> None:
        position.state.results += (self.result,)


class PageTurned(Event, frozen=True, tag="page_turned"):
    def apply(self, position: Campaign) -> None:
        position.state.turn += 1
