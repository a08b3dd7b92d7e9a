"""The campaign's `RuleSet`: the page before each part, and the ending."""

from collections.abc import Iterable, Iterator

from game.rules.campaign import carry_over, chronicle, forces, validation
from game.rules.campaign.actions import COUNSELS, PAGES, Proceed
from game.rules.campaign.events import Counselled, PageTurned, PartEnded
from game.rules.campaign.parts import PART_TYPES
from game.rules.campaign.position import Campaign, CampaignState, Choice
from game.rules.campaign.scenario import CampaignScenario, with_handicap
from game.rules.dice import Dice
from game.rules.nesting import HostRules, InnerGame, InnerGameClosed
from game.rules.refusals import Refusal
from game.rules.rule_set import Action, ChronicleEntry, Decision, Ended, Event, Outcome

_PARTS = PART_TYPES.values()


class CampaignRules(HostRules[Campaign]):
    turn_word = "Part"
    inner_kind = "part"
    scenario_type = CampaignScenario
    state_type = CampaignState
    event_types = (
        Counselled,
        PartEnded,
        PageTurned,
        InnerGameClosed,
        *_PARTS,
        *(part.events_type for part in _PARTS),
    )
    action_types = (Proceed,)
    decision_rules = {"page": PAGES, "counsel": COUNSELS}  # noqa: RUF012

    def opening(self, scenario: CampaignScenario) -> Campaign:
        return Campaign(scenario, CampaignState(turn=1))

    def own_restore(self, scenario: CampaignScenario, state: CampaignState) -> Campaign:
        if fault := next(validation.faults(scenario, state), None):
            raise ValueError(fault)
        return Campaign(scenario, state)

    def with_handicap(self, scenario: CampaignScenario, side: str, percent: int) -> CampaignScenario:
        return with_handicap(scenario, side, percent)

    def own_decision(self, position: Campaign) -> Decision:
        side = next(side.id for side in position.scenario.sides if side.id not in position.choices)
        if position.part.counsels_for(side):
            return Decision(side, "counsel", "Read the page, and choose one counsel.")
        return Decision(side, "page", "Read the page, and go on when you are ready.")

    def own_actors(self, position: Campaign) -> list[str]:
        return []

    def own_actions(self, position: Campaign, actor: str | None) -> list[Action]:
        labels = position.part.counsels_for(self.own_decision(position).side)
        return [] if actor else [Proceed(label) for label in labels or [""]]

    def own_check(self, position: Campaign, action: Action) -> None:
        if not isinstance(action, Proceed):
            raise Refusal("Between the parts of a campaign, a side can only go on to the next.", PAGES)
        if action not in self.own_actions(position, None):
            labels = " or ".join(position.part.counsels_for(self.own_decision(position).side))
            words = f"Choose one counsel: {labels}." if labels else "This side has no counsel to choose."
            raise Refusal(words, COUNSELS)

    def own_odds(self, position: Campaign, action: Action) -> None:
        return None

    def own_resolve(self, position: Campaign, action: Action, dice: Dice) -> Iterator[Event]:
        assert isinstance(action, Proceed)
        yield Counselled(Choice(position.state.turn, self.own_decision(position).side, action.counsel))
        if len(position.choices) == len(position.scenario.sides):
            yield carry_over.next_game(position)

    def after_inner_game(self, position: Campaign, inner: InnerGame, dice: Dice) -> Iterator[Event]:
        yield PartEnded(forces.result(position.scenario, inner))
        if position.state.turn < len(position.scenario.parts):
            yield PageTurned()
        else:
            ending = carry_over.ending(position)
            yield Ended(Outcome(ending.winner, ending.degree if ending.winner else "draw", ending.words))

    def own_chronicle(self, scenario: CampaignScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
        return chronicle.write(scenario, events)


RULES = CampaignRules()
