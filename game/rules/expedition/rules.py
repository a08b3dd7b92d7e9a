"""The expedition's `RuleSet`, which hosts stance fights and skirmishes."""

from collections.abc import Iterable, Iterator

from game.rules.dice import Dice
from game.rules.expedition import action_table, drums, map_fights, turn, validation
from game.rules.expedition.actions import ChooseCompany
from game.rules.expedition.chronicle import Chronicler
from game.rules.expedition.events import EVENT_TYPES, Secret
from game.rules.expedition.position import Expedition, ExpeditionState
from game.rules.expedition.scenario import ExpeditionScenario, with_handicap
from game.rules.expedition.story import ExpeditionStory
from game.rules.nesting import HostRules, InnerGame, InnerGameClosed
from game.rules.odds import Odds
from game.rules.refusals import forbid
from game.rules.rule_set import Action, ChronicleEntry, Decision, Event, StoryTold
from game.rules.skirmish.actions import Cast
from game.rules.skirmish.nesting import InnerSkirmish, SkirmishEvents
from game.rules.skirmish.position import Skirmish
from game.rules.stances.nesting import InnerStanceFight, StanceEvents


class ExpeditionRules(HostRules[Expedition]):
    turn_word = "Watch"
    inner_kind = "fight"
    scenario_type = ExpeditionScenario
    state_type = ExpeditionState
    event_types = (
        *EVENT_TYPES,
        InnerStanceFight,
        StanceEvents,
        InnerSkirmish,
        SkirmishEvents,
        InnerGameClosed,
    )
    story_rules = ExpeditionStory()
    action_types = tuple(action_table.ROWS)
    decision_rules = {name: text.rule for name, text in action_table.DECISIONS.items()}  # noqa: RUF012

    def opening(self, scenario: ExpeditionScenario) -> Expedition:
        return turn.opening(scenario)

    def own_restore(self, scenario: ExpeditionScenario, state: ExpeditionState) -> Expedition:
        if fault := next(validation.faults(scenario, state), None):
            raise ValueError(fault)
        return Expedition(scenario, state)

    def with_handicap(self, scenario: ExpeditionScenario, side: str, percent: int) -> ExpeditionScenario:
        return with_handicap(scenario, side, percent)

    def own_decision(self, position: Expedition) -> Decision:
        return action_table.decision(position)

    def own_actors(self, position: Expedition) -> list[str]:
        return action_table.actors(position)

    def own_actions(self, position: Expedition, actor: str | None) -> list[Action]:
        return list(action_table.actions(position, actor))

    def own_check(self, position: Expedition, action: Action) -> None:
        forbid(action_table.fault(position, action))

    def own_odds(self, position: Expedition, action: Action) -> Odds | None:
        return action_table.ROWS[type(action)].odds(position, action)

    def own_resolve(self, position: Expedition, action: Action, dice: Dice) -> Iterator[Event]:
        row = action_table.ROWS[type(action)]
        yield from row.resolve(position, action, dice)
        if row.decision != "hunt" and not position.inner and not isinstance(action, ChooseCompany):
            yield from turn.advance(position)

    def resolve(self, position: Expedition, action: Action, dice: Dice) -> Iterator[Event]:
        """In a skirmish the map must learn at once of a spell, and of a hero who gets out."""
        before = position.inner.copy() if isinstance(position.inner, Skirmish) else None
        for event in super().resolve(position, action, dice):
            yield event
            if before and isinstance(event, SkirmishEvents):
                yield from map_fights.carry_back_escaped(position, before, event.events)
                yield from drums.add(position, drums.PER_SPELL * isinstance(action, Cast))

    def after_inner_game(self, position: Expedition, fight: InnerGame, dice: Dice) -> Iterator[Event]:
        return turn.aftermath(position, fight, dice)

    def own_chronicle(self, scenario: ExpeditionScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
        return Chronicler(scenario).write(events)

    def own_view(self, position: Expedition, side: str) -> Expedition:
        seen = position.copy()
        if side == position.scenario.company:
            seen.state.horde = None
        else:
            seen.state.party = None
        story = position.scenario.story_by_id
        seen.state.told = tuple(id for id in seen.state.told if story[id].known_to in ("", side))
        return seen

    def own_events_seen_by(self, events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
        return tuple(
            event for event in events if not isinstance(event, Secret | StoryTold) or event.side in ("", side)
        )


RULES = ExpeditionRules()
