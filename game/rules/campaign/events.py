"""A campaign's events, between its parts."""

from game.rules.campaign.position import Awarded, Campaign, Choice, Earning, Result
from game.rules.rule_set import Event


class Counselled(Event, frozen=True, tag="counselled"):
    choice: Choice
    instead: int = 0  # the part that is to be played in place of the current one

    def apply(self, position: Campaign) -> None:
        position.state.choices += (self.choice,)
        position.skip_to(self.instead or position.number)


class Honoured(Event, frozen=True, tag="honoured"):
    award: Awarded

    def apply(self, position: Campaign) -> None:
        position.state.awards += (self.award,)


class Built(Event, frozen=True, tag="built"):
    work: str

    def apply(self, position: Campaign) -> None:
        position.state.built += (self.work,)


class PartEnded(Event, frozen=True, tag="part_ended"):
    result: Result

    def apply(self, position: Campaign) -> None:
        position.state.results += (self.result,)


class Rewarded(Event, frozen=True, tag="rewarded"):
    earning: Earning

    def apply(self, position: Campaign) -> None:
        position.state.earnings += (self.earning,)


class PageTurned(Event, frozen=True, tag="page_turned"):
    to: int = 0  # by default, the next part in the file

    def apply(self, position: Campaign) -> None:
        position.state.turn += 1
        position.skip_to(self.to or position.number)


EVENTS = (Counselled, Honoured, Built, PartEnded, Rewarded, PageTurned)
