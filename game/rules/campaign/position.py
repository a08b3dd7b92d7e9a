"""A campaign at one moment, and the events that move it on."""

from game.rules.campaign.parts import PartGame
from game.rules.campaign.scenario import CampaignScenario, Condition, Part
from game.rules.hexes import Record
from game.rules.nesting import HostPosition, HostState
from game.rules.rule_set import Event, Outcome


class Result(Record, frozen=True, kw_only=True):
    """All that later parts can know of one that is over. Its sides are the campaign's."""

    outcome: Outcome
    losses: tuple[int, int] = (0, 0)  # of each side, in per cent
    fallen: tuple[str, ...] = ()  # of the campaign's people
    held: tuple[str, ...] = ()  # by the first side
    found: tuple[str, ...] = ()


class Choice(Record, frozen=True):
    part: int
    side: str
    counsel: str = ""


class CampaignState(HostState, kw_only=True):
    """`turn` is the number of the part in hand. No field is changed in place."""

    scene: PartGame | None = None
    results: tuple[Result, ...] = ()
    choices: tuple[Choice, ...] = ()


class Campaign(HostPosition):
    scenario: CampaignScenario
    state: CampaignState

    @property
    def part(self) -> Part:
        return self.scenario.parts[self.state.turn - 1]

    @property
    def choices(self) -> dict[str, str]:
        """The sides that are ready for the part in hand, and the counsel that each took."""
        return {
            choice.side: choice.counsel for choice in self.state.choices if choice.part == self.state.turn
        }

    @property
    def fallen(self) -> tuple[str, ...]:
        return tuple(name for result in self.state.results for name in result.fallen)

    def is_so(self, condition: Condition) -> bool:
        wanted, state = condition, self.state
        results = state.results[wanted.part - 1 : wanted.part] if wanted.part else state.results
        choices = [choice.counsel for choice in state.choices if wanted.part in (0, choice.part)]
        return (
            (
                not wanted.won_by
                or sum(result.outcome.winner == wanted.won_by for result in results) >= wanted.times
            )
            and (not wanted.held or any(wanted.held in result.held for result in results))
            and (not wanted.found or any(wanted.found in result.found for result in results))
            and (not wanted.fallen or any(wanted.fallen in result.fallen for result in results))
            and (not wanted.chose or wanted.chose in choices)
        )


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
