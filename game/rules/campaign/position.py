"""A campaign's state: the results of its parts, and the counsels taken."""

from game.rules.campaign.parts import PartGame
from game.rules.campaign.scenario import CampaignScenario, Condition, Part
from game.rules.hexes import Record
from game.rules.nesting import HostPosition, HostState
from game.rules.rule_set import Outcome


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
    """`turn` is the number of the current part. No field is changed in place."""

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
        """The sides that are ready for the current part, and the counsel that each took."""
        state = self.state
        return {choice.side: choice.counsel for choice in state.choices if choice.part == state.turn}

    @property
    def fallen(self) -> tuple[str, ...]:
        return tuple(name for result in self.state.results for name in result.fallen)

    def holds(self, wanted: Condition) -> bool:
        state = self.state
        results = state.results[wanted.part - 1 : wanted.part] if wanted.part else state.results
        choices = [choice.counsel for choice in state.choices if wanted.part in (0, choice.part)]
        wins = sum(result.outcome.winner == wanted.won_by for result in results)
        return (
            (not wanted.won_by or wins >= wanted.times)
            and (not wanted.held or any(wanted.held in result.held for result in results))
            and (not wanted.found or any(wanted.found in result.found for result in results))
            and (not wanted.fallen or any(wanted.fallen in result.fallen for result in results))
            and (not wanted.chose or wanted.chose in choices)
        )
