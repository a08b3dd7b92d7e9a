"""The skirmish `RuleSet`, which hands each question to the module that answers it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.refusals import RuleId, forbid
from game.rules.rule_set import Action, ChronicleEntry, Decision, Event, RuleSet
from game.rules.skirmish import action_table, deployment, events, movement, options, secrets, turn, validation
from game.rules.skirmish.chronicle import Chronicler
from game.rules.skirmish.events import magic
from game.rules.skirmish.forced_retreats import RETREATS
from game.rules.skirmish.initiative import INITIATIVE
from game.rules.skirmish.position import Phase, Skirmish, SkirmishState
from game.rules.skirmish.scenario import SkirmishScenario, with_handicap
from game.rules.skirmish.story import SkirmishStory

# The prompt for each phase's decision, and the rule that explains it.
_DECISIONS: dict[Phase, tuple[str, RuleId]] = {
    "start": ("Roll for the initiative.", INITIATIVE),
    "initiative": ("You have the initiative. Choose which side moves first.", INITIATIVE),
    "move": ("Move your figures. Any that you leave stand still.", movement.MOVING),
    "review": ("The enemy has closed in. Change any options before blows are struck.", options.HOLDING),
    "act": ("Choose what {} does.", options.ACTING),
    "retreat": ("Push back the enemies that you hurt, or leave them be.", RETREATS),
}


class SkirmishRules(RuleSet[Skirmish]):
    scenario_type = SkirmishScenario
    state_type = SkirmishState
    event_types = (*events.EVENT_TYPES, *magic.EVENT_TYPES)
    story_rules = SkirmishStory()
    action_types = tuple(action_table.ACTIONS)
    decision_rules: ClassVar[Mapping[str, RuleId]] = {phase: rule for phase, (_, rule) in _DECISIONS.items()}

    def opening(self, scenario: SkirmishScenario) -> Skirmish:
        return turn.opening(scenario)

    def restore(self, scenario: SkirmishScenario, state: SkirmishState) -> Skirmish:
        if fault := next(validation.faults(scenario, state), None):
            raise ValueError(fault)
        return Skirmish(scenario, state)

    def check_beginning(self, state: SkirmishState) -> None:
        if state.conjured:
            raise ValueError("a creature was conjured before it began")

    def with_handicap(self, scenario: SkirmishScenario, side: str, percent: int) -> SkirmishScenario:
        return with_handicap(scenario, side, percent)

    def decision(self, position: Skirmish) -> Decision:
        state = position.state
        if deployment.is_deploying(position):
            return Decision(state.side, "start", "Deploy your figures, or leave them as they stand.")
        acting = position[state.acting].name if state.acting else ""
        return Decision(state.side, state.phase, _DECISIONS[state.phase][0].format(acting))

    def actors(self, position: Skirmish) -> list[str]:
        return action_table.actors(position)

    def actions(self, position: Skirmish, actor: str | None) -> list[Action]:
        return action_table.actions(position, actor)

    def check(self, position: Skirmish, action: Action) -> None:
        forbid(action_table.fault(position, action))

    def odds(self, position: Skirmish, action: Action) -> Odds | None:
        row = action_table.ACTIONS[type(action)]
        return row.odds(position, action_table.actor_of(position, action), action)

    def resolve(self, position: Skirmish, action: Action, dice: Dice) -> Iterator[Event]:
        return turn.resolve(position, action, dice)

    def write_chronicle(self, scenario: SkirmishScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
        return Chronicler(scenario).write(events)

    def view(self, position: Skirmish, side: str) -> Skirmish:
        return secrets.view(position, side)

    def events_seen_by(self, events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
        return secrets.events_seen_by(events, side)


RULES = SkirmishRules()
