"""A campaign's state: the parts played and their results, and all that the sides have chosen."""

from game.rules.campaign.parts import PartGame
from game.rules.campaign.scenario import CampaignScenario, Condition, Conditional, Counsel, Gain, Part, Work
from game.rules.hexes import Record
from game.rules.nesting import HostPosition, HostState
from game.rules.rule_set import Outcome


class Result(Record, frozen=True, kw_only=True):
    """All that later parts can know of one that is over. Its sides are the campaign's."""

    outcome: Outcome
    losses: tuple[int, int] = (0, 0)  # of each side, in per cent
    fallen: tuple[str, ...] = ()  # of the campaign's people
    wounded: tuple[str, ...] = ()  # of its roster
    held: tuple[str, ...] = ()  # by the first side
    found: tuple[str, ...] = ()


class Choice(Record, frozen=True):
    part: int  # the turn
    side: str
    counsel: str = ""
    page: int = 0  # the part that offered the counsel, if it led to another instead


class Earning(Record, frozen=True, kw_only=True):
    part: int  # the turn
    side: str
    words: str
    stores: int = 0
    honours: int = 0


class Awarded(Record, frozen=True):
    person: str
    gain: str


class CampaignState(HostState, kw_only=True):
    """`turn` counts the parts played, with the current one. No field is changed in place."""

    scene: PartGame | None = None
    skipped: tuple[int, ...] = ()  # the parts of the file that have been passed over
    results: tuple[Result, ...] = ()
    choices: tuple[Choice, ...] = ()
    earnings: tuple[Earning, ...] = ()
    awards: tuple[Awarded, ...] = ()
    built: tuple[str, ...] = ()


class Campaign(HostPosition):
    scenario: CampaignScenario
    state: CampaignState

    # The parts

    @property
    def number(self) -> int:
        """The current part's place in the file."""
        return self.state.turn + len(self.state.skipped)

    @property
    def part(self) -> Part:
        return self.scenario.part(self.number)

    @property
    def path(self) -> list[int]:
        """The numbers of the parts played, with the current one."""
        return [number for number in range(1, self.number + 1) if number not in self.state.skipped]

    @property
    def parts_begun(self) -> list[Part]:
        return [*map(self.scenario.part, self.path)]

    @property
    def results(self) -> dict[int, Result]:
        """By the part's number."""
        return dict(zip(self.path, self.state.results, strict=False))

    def skip_to(self, number: int) -> None:
        """Make a later part the current one."""
        if not self.number <= number <= len(self.scenario.parts):
            raise ValueError(f"part {number} cannot follow")
        self.state.skipped += tuple(range(self.number, number))

    # The counsels

    @property
    def choices(self) -> dict[str, Choice]:
        """Of the sides that are ready for the current part."""
        return {choice.side: choice for choice in self.state.choices if choice.part == self.state.turn}

    @property
    def counsels_taken(self) -> list[Counsel]:
        return [
            self.scenario.part(choice.page or self.number).counsels_for(side)[choice.counsel]
            for side, choice in self.choices.items()
            if choice.counsel
        ]

    def counsels_for(self, side: str) -> dict[str, Counsel]:
        """Those that are offered now, by label."""
        return {label: one for label, one in self.part.counsels_for(side).items() if self.allows(one)}

    # The people

    @property
    def fallen(self) -> tuple[str, ...]:
        return tuple(name for result in self.state.results for name in result.fallen)

    @property
    def living(self) -> list[str]:
        """Of the roster or, with none, of the people."""
        names, fallen = [person.name for person in self.scenario.roster] or self.scenario.people, self.fallen
        return [name for name in names if name not in fallen]

    @property
    def wounded(self) -> tuple[str, ...]:
        """A wound lasts through the next part, unless something has been built that heals it."""
        if not self.state.results or any(work.heals for work in self.works):
            return ()
        return self.state.results[-1].wounded

    def gains_of(self, person: str) -> list[Gain]:
        return [self.scenario.gain[award.gain] for award in self.state.awards if award.person == person]

    @property
    def honours(self) -> int:
        """Those that the first side has yet to award."""
        earned = sum(each.honours for each in self.state.earnings) + sum(work.honours for work in self.works)
        return earned - sum(self.scenario.gain[award.gain].cost for award in self.state.awards)

    # The works

    @property
    def works(self) -> list[Work]:
        """Those that have been built."""
        return [self.scenario.work[name] for name in self.state.built]

    def stores(self, side: str) -> int:
        earned = sum(earning.stores for earning in self.state.earnings if earning.side == side)
        return earned - sum(work.cost for work in self.works if work.side == side)

    # Conditions

    def allows(self, thing: Conditional) -> bool:
        return (not thing.when or self.holds(thing.when)) and not (thing.unless and self.holds(thing.unless))

    def holds(self, wanted: Condition) -> bool:
        return self._was_so(wanted) and self._is_so(wanted)

    def _was_so(self, wanted: Condition) -> bool:
        path = self.path
        results = [result for number, result in self.results.items() if wanted.part in (0, number)]
        labels = [
            one.counsel for one in self.state.choices if wanted.part in (0, one.page, path[one.part - 1])
        ]
        wins = sum(result.outcome.winner == wanted.won_by for result in results)
        return (
            (wanted.chose in labels if wanted.chose else not wanted.part or bool(results))
            and (not wanted.won_by or wins >= wanted.times)
            and (not wanted.held or any(wanted.held in result.held for result in results))
            and (not wanted.found or any(wanted.found in result.found for result in results))
            and (not wanted.fallen or any(wanted.fallen in result.fallen for result in results))
        )

    def _is_so(self, wanted: Condition) -> bool:
        fallen = self.fallen
        carried = (award.gain for award in self.state.awards if award.person not in fallen)
        return (
            wanted.alive not in fallen
            and len(self.living) >= wanted.living
            and len(self.wounded) >= wanted.wounded
            and (not wanted.built or wanted.built in self.state.built)
            and (not wanted.carried or wanted.carried in carried)
        )
