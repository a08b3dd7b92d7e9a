"""The `RuleSet` of stance combat, which `Match` calls."""

from collections.abc import Iterable, Iterator

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.refusals import forbid
from game.rules.rule_set import Action, ChronicleEntry, Decision, Event, RuleSet
from game.rules.stances import action_table, chronicle, engagement, line_ups, rounds, validation
from game.rules.stances import events as ev
from game.rules.stances.position import Fight, Phase, StanceState
from game.rules.stances.scenario import StanceScenario, with_handicap
from game.rules.stances.story import StanceStory

_PROMPTS: dict[Phase, str] = {
    "company": "Choose your company.",
    "warband": "Choose the foes.",
    "volley": "Loose a volley before the sides close.",
    "stances": "Choose each hero’s stance for this round.",
    "engage": "Give every hero in a close stance a foe.",
    "heroes": "Attack, or take the stance’s special action.",
    "foes": "Make the foes’ attacks.",
    "tend": "Tend the dying: one Healing roll for each.",
}
_DECISION_RULES = {str(phase): reason.rule for phase, reason in action_table.WRONG_PHASE.items()}


class StanceRules(RuleSet[Fight]):
    turn_word = "Round"
    scenario_type = StanceScenario
    state_type = StanceState
    event_types = ev.EVENT_TYPES
    story_rules = StanceStory()
    action_types = tuple(action_table.ACTIONS)
    reveals_all_secrets = True
    decision_rules = _DECISION_RULES

    def opening(self, scenario: StanceScenario) -> Fight:
        return rounds.opening(scenario)

    def restore(self, scenario: StanceScenario, state: StanceState) -> Fight:
        fight = Fight(scenario, state)
        if fault := next(validation.faults(fight), None):
            raise ValueError(fault)
        return fight

    def with_handicap(self, scenario: StanceScenario, side: str, percent: int) -> StanceScenario:
        return with_handicap(scenario, side, percent)

    def decision(self, position: Fight) -> Decision:
        state = position.state
        if blow := state.blow:
            prompt = f"{position[blow.hero].name} is hit for {blow.damage}. Give ground, or stand firm."
        elif state.phase == "engage" and not engagement.free_heroes(position):
            prompt = "Each foe left over joins in on a hero, or stands back."
        else:
            prompt = _PROMPTS[state.phase]
        return Decision(state.side, state.phase, prompt)

    def actors(self, position: Fight) -> list[str]:
        return action_table.actors(position)

    def actions(self, position: Fight, actor: str | None) -> list[Action]:
        return action_table.actions(position, actor)

    def check(self, position: Fight, action: Action) -> None:
        forbid(action_table.fault(position, action))

    def odds(self, position: Fight, action: Action) -> Odds | None:
        odds = action_table.ACTIONS[type(action)].odds
        return odds(position, action) if odds else None

    def resolve(self, position: Fight, action: Action, dice: Dice) -> Iterator[Event]:
        return action_table.resolve(position, action, dice)

    def view(self, position: Fight, side: str) -> Fight:
        return line_ups.view(position, side)

    def events_seen_by(self, events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
        return line_ups.events_seen_by(events, side)

    def write_chronicle(self, scenario: StanceScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
        return chronicle.write(scenario, events)


RULES = StanceRules()
