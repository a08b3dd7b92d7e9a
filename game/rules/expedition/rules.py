"""The expedition rules, as the answers that `Match` asks of a rule set with fights inside it."""

from collections.abc import Iterable, Iterator

from game.rules.dice import Dice
from game.rules.expedition import (
    action_table,
    company_turn,
    contact,
    drums,
    encounters,
    map_fights,
    paces,
    turn,
    validation,
    warbands,
)
from game.rules.expedition import actions as do
from game.rules.expedition.chronicle import Chronicler
from game.rules.expedition.events import EVENT_TYPES, Secret
from game.rules.expedition.position import Expedition, ExpeditionState
from game.rules.expedition.scenario import ExpeditionScenario, with_handicap
from game.rules.nesting import Closed, HostRules, InnerGame
from game.rules.odds import Odds
from game.rules.refusals import Refusal
from game.rules.rule_set import Action, ChronicleEntry, Decision, Event
from game.rules.skirmish.actions import Cast
from game.rules.skirmish.nesting import InnerSkirmish, SkirmishEvents
from game.rules.skirmish.position import Skirmish
from game.rules.stances.nesting import InnerStanceFight, StanceEvents


class ExpeditionRules(HostRules[Expedition]):
    turn_word = "Watch"
    inner_word = "fight"
    scenario_type = ExpeditionScenario
    state_type = ExpeditionState
    event_types = (*EVENT_TYPES, InnerStanceFight, StanceEvents, InnerSkirmish, SkirmishEvents, Closed)
    action_types = (
        do.Creep,
        do.Hasten,
        do.Grope,
        do.Search,
        do.Rest,
        do.Attempt,
        do.GiveBattle,
        do.SlipAway,
        do.Muster,
        do.Prowl,
        do.EndWatch,
    )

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
        return action_table.actions(position, actor)

    def own_check(self, position: Expedition, action: Action) -> None:
        if fault := action_table.fault(position, action):
            raise Refusal(fault)

    def own_odds(self, position: Expedition, action: Action) -> Odds | None:
        match action:
            case do.PaceAction(pace=pace) if paces.PACES[pace].is_risky:
                return encounters.hazard_odds(position, pace)
            case do.Attempt(spends_hope=spends_hope):
                return encounters.attempt_odds(position, spends_hope)
            case do.SlipAway(spends_hope=spends_hope):
                return contact.slip_odds(position, spends_hope)
        return None

    def own_resolve(self, position: Expedition, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case do.PaceAction():
                yield from company_turn.take_pace(position, action, dice)
                yield from turn.carry_on(position)
            case do.Attempt(spends_hope=spends_hope):
                yield from encounters.attempt(position, spends_hope, dice)
                yield from turn.carry_on(position)
            case do.SlipAway(to=to, spends_hope=spends_hope):
                yield from contact.slip(position, to, spends_hope, dice)
                yield from turn.carry_on(position)
            case do.GiveBattle(on_map=on_map):
                yield from turn.give_battle(position, on_map=on_map)
            case do.Muster(kind=kind, lair=lair):
                yield from warbands.muster(position, kind, lair)
            case do.Prowl(band=band, to=to):
                yield from warbands.prowl(position, band, to)
            case do.EndWatch():
                yield from turn.end_watch(position)

    def resolve(self, position: Expedition, action: Action, dice: Dice) -> Iterator[Event]:
        """In a skirmish the map must learn at once of a spell, and of a hero who gets out."""
        before = position.inner.copy() if isinstance(position.inner, Skirmish) else None
        for event in super().resolve(position, action, dice):
            yield event
            if before and isinstance(event, SkirmishEvents):
                yield from map_fights.got_out(position, before, event.events)
                yield from drums.beat(position, drums.PER_SPELL * isinstance(action, Cast))

    def aftermath(self, position: Expedition, scene: InnerGame, dice: Dice) -> Iterator[Event]:
        return turn.aftermath(position, scene)

    def own_chronicle(self, scenario: ExpeditionScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
        return Chronicler(scenario).write(events)

    def own_view(self, position: Expedition, side: str) -> Expedition:
        seen = position.copy()
        if side == position.scenario.company:
            seen.state.horde = None
        else:
            seen.state.party = None
        return seen

    def own_events_seen_by(self, events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
        return tuple(event for event in events if not isinstance(event, Secret) or event.side == side)


RULES = ExpeditionRules()
