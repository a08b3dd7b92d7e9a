"""The campaign's `RuleSet`: the page before each part, and the ending."""

from collections.abc import Iterable, Iterator

from game.rules.campaign import carry_over, chronicle, forces, growth, routes, validation, works
from game.rules.campaign.actions import COUNSELS, GIVING_UP, PAGES, Award, Build, Proceed
from game.rules.campaign.events import EVENTS, Built, Honoured, PartEnded
from game.rules.campaign.parts import PART_TYPES
from game.rules.campaign.position import Awarded, Campaign, CampaignState
from game.rules.campaign.scenario import CampaignScenario, with_handicap
from game.rules.campaign.story import CampaignStory
from game.rules.dice import Dice
from game.rules.nesting import GiveUpPart, HostRules, InnerGame, InnerGameClosed
from game.rules.odds import Odds
from game.rules.refusals import Reason, forbid
from game.rules.rule_set import Action, ChronicleEntry, Decision, Ended, Event, conceded

_PARTS = PART_TYPES.values()


class CampaignRules(HostRules[Campaign]):
    turn_word = "Part"
    inner_kind = "part"
    scenario_type = CampaignScenario
    state_type = CampaignState
    event_types = (
        *EVENTS,
        InnerGameClosed,
        *_PARTS,
        *(part.events_type for part in _PARTS),
    )
    story_rules = CampaignStory()
    action_types = (Proceed, Award, Build, GiveUpPart)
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
        side = _reader(position)
        if position.counsels_for(side):
            return Decision(side, "counsel", "Read the page, and choose one counsel.")
        return Decision(side, "page", "Read the page, and go on when you are ready.")

    def own_actors(self, position: Campaign) -> list[str]:
        return [actor for actor in (*position.living, works.BUILDER) if self.own_actions(position, actor)]

    def own_actions(self, position: Campaign, actor: str | None) -> list[Action]:
        side = _reader(position)
        if actor is None:
            return [Proceed(label) for label in position.counsels_for(side) or [""]]
        if actor == works.BUILDER:
            return [*works.candidates(position, side)]
        return [*growth.candidates(position, side, actor)]

    def own_check(self, position: Campaign, action: Action) -> None:
        forbid(_fault(position, _reader(position), action))

    def own_odds(self, position: Campaign, action: Action) -> None:
        return None

    def own_resolve(self, position: Campaign, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case Award(person, gain):
                yield Honoured(Awarded(person, gain))
            case Build(work):
                yield Built(work)
            case Proceed(label):
                yield routes.counselled(position, _reader(position), label)
                if len(position.choices) == len(position.scenario.sides):
                    yield carry_over.next_game(position)

    def after_inner_game(self, position: Campaign, inner: InnerGame, dice: Dice) -> Iterator[Event]:
        yield PartEnded(forces.result(position, inner))
        yield from routes.onward(position)

    # Giving up is the one action in an open part that is the campaign's own.

    def check(self, position: Campaign, action: Action) -> None:
        if not (position.inner and type(action) is GiveUpPart):
            super().check(position, action)

    def odds(self, position: Campaign, action: Action) -> Odds | None:
        return None if type(action) is GiveUpPart else super().odds(position, action)

    def resolve(self, position: Campaign, action: Action, dice: Dice) -> Iterator[Event]:
        if position.inner is None or type(action) is not GiveUpPart:
            return super().resolve(position, action, dice)
        assert position.state.scene
        side = position.state.scene.inner_side(self.decision(position).side)
        ended = Ended(conceded(position.inner.scenario, side))
        return self.play_inside(position, position.inner.copy(), [ended], dice)

    def own_chronicle(self, scenario: CampaignScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
        return chronicle.write(scenario, events)


def _reader(campaign: Campaign) -> str:
    """The side whose page it is."""
    return next(side.id for side in campaign.scenario.sides if side.id not in campaign.choices)


def _fault(campaign: Campaign, side: str, action: Action) -> Reason | None:
    match action:
        case Award():
            return growth.fault(campaign, side, action)
        case Build():
            return works.fault(campaign, side, action)
        case GiveUpPart():
            return Reason("No part has begun, so there is none to give up.", GIVING_UP)
        case Proceed(label) if label in ("", *campaign.counsels_for(side)):
            return None
        case Proceed():
            labels = " or ".join(campaign.counsels_for(side))
            words = f"Choose one counsel: {labels}." if labels else "This side has no counsel to choose."
            return Reason(words, COUNSELS)
    return Reason("Between the parts of a campaign, a side can only award, build and go on.", PAGES)


RULES = CampaignRules()
