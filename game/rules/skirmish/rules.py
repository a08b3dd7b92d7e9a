"""The skirmish rules, as the answers that `Match` asks of any rule set."""

from collections.abc import Iterable, Iterator

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.refusals import Refusal
from game.rules.rule_set import Action, ChronicleEntry, Decision, Event, RuleSet
from game.rules.skirmish import action_table, events, group_move, secrets, turn, validation
from game.rules.skirmish import actions as do
from game.rules.skirmish.chronicle import Chronicler
from game.rules.skirmish.events import magic
from game.rules.skirmish.position import Phase, Skirmish, SkirmishState
from game.rules.skirmish.scenario import SkirmishScenario, with_handicap

_PROMPTS: dict[Phase, str] = {
    "start": "Roll for the initiative.",
    "initiative": "You have the initiative. Choose which side moves first.",
    "move": "Move your figures. Any that you leave stand still.",
    "review": "The enemy has closed in. Change any options before blows are struck.",
    "act": "Choose what {} does.",
    "retreat": "Push back the enemies that you hurt, or leave them be.",
}


class SkirmishRules(RuleSet[Skirmish]):
    scenario_type = SkirmishScenario
    state_type = SkirmishState
    event_types = (*events.EVENT_TYPES, *magic.EVENT_TYPES)
    action_types = (do.Begin, do.ChooseFirst, do.EndPhase, do.March, *action_table.ORDERS)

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
        acting = position[state.acting].name if state.acting else ""
        return Decision(state.side, state.phase, _PROMPTS[state.phase].format(acting))

    def actors(self, position: Skirmish) -> list[str]:
        return action_table.actors(position)

    def actions(self, position: Skirmish, actor: str | None) -> list[Action]:
        if actor is not None:
            return (
                []
                if action_table.command_fault(position, actor)
                else action_table.actions(position, position[actor])
            )
        match position.state.phase:
            case "start":
                return [do.Begin()]
            case "initiative":
                return [do.ChooseFirst(side.id) for side in position.scenario.sides]
            case "act":
                return []
        return [do.EndPhase()]

    def check(self, position: Skirmish, action: Action) -> None:
        if fault := _fault(position, action):
            raise Refusal(fault)

    def odds(self, position: Skirmish, action: Action) -> Odds | None:
        if isinstance(action, do.FigureAction):
            odds = action_table.ORDERS[type(action)].odds
            return odds(position, position[action.figure], action) if odds else None
        return turn.initiative_odds(position.scenario) if isinstance(action, do.Begin) else None

    def resolve(self, position: Skirmish, action: Action, dice: Dice) -> Iterator[Event]:
        match action:
            case do.FigureAction() if type(action) in action_table.DEEDS:
                yield from turn.act(position, action, dice)
            case do.FigureAction(figure=id):
                yield from action_table.ORDERS[type(action)].resolve(position, position[id], action, dice)
                if isinstance(action, do.Move | do.Turn | do.Shove):
                    yield from turn.settle(position, id)
                yield from turn.carry_on(position, dice)
            case do.March(figures=ids):
                yield from group_move.resolve_march(position, action, dice)
                yield from turn.settle(
                    position, *(id for id in ids if id in position and position[id].has_moved)
                )
                yield from turn.carry_on(position, dice)
            case do.ChooseFirst(side=side):
                yield from turn.choose_first(position, side, dice)
            case do.EndPhase():
                yield from turn.end_phase(position, dice)
            case do.Begin():
                yield from turn.begin_turn(position, dice)

    def chronicle(self, scenario: SkirmishScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
        return Chronicler(scenario).write(events)

    def view(self, position: Skirmish, side: str) -> Skirmish:
        return secrets.view(position, side)

    def events_seen_by(self, events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
        return secrets.events_seen_by(events, side)


def _fault(skirmish: Skirmish, action: Action) -> str | None:
    match action:
        case do.FigureAction() if type(action) in action_table.ORDERS:
            return action_table.fault(skirmish, action)
        case do.March(figures=ids):
            strangers = filter(None, (action_table.command_fault(skirmish, id) for id in ids))
            return (
                action_table.phase_fault(skirmish, "move")
                or next(strangers, None)
                or group_move.march_fault(skirmish, action)
            )
        case do.ChooseFirst(side=side):
            is_known = any(side == it.id for it in skirmish.scenario.sides)
            return (
                action_table.phase_fault(skirmish, "initiative")
                if is_known
                else f"There is no side called {side!r}."
            )
        case do.EndPhase():
            return action_table.phase_fault(skirmish, "move", "review", "retreat")
        case do.Begin():
            return action_table.phase_fault(skirmish, "start")
    return "That is not something that can be done in a skirmish."


RULES = SkirmishRules()
