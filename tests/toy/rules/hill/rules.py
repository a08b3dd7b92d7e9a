from copy import deepcopy

from game.rules.hexes import Hex, distance, neighbours
from game.rules.odds import Face, Factor, Odds
from game.rules.refusals import Refusal, RuleId
from game.rules.rule_set import (
    Action,
    ChronicleEntry,
    Decision,
    Ended,
    Event,
    Outcome,
    Position,
    RuleSet,
    Scenario,
    State,
)

STEPPING, SHOVING = RuleId("hill-stepping"), RuleId("hill-shoving")
SHOVES_ON = 4


class HillScenario(Scenario, frozen=True, kw_only=True, dict=True):
    rules = "hill"
    hill: Hex
    starts: dict[str, Hex]


class HillState(State, kw_only=True):
    side: str
    hexes: dict[str, Hex]


class Hill(Position):
    def __init__(self, scenario, state):
        self.scenario, self.state = scenario, state

    def copy(self):
        return Hill(self.scenario, deepcopy(self.state))


class Step(Action, frozen=True):
    to: Hex


class Shove(Action, frozen=True):
    """Try to send the enemy back to its start."""


class Acted(Event, frozen=True, tag="acted"):
    side: str
    moved: dict[str, Hex]

    def apply(self, position):
        position.state.hexes |= self.moved
        position.state.side = position.scenario.enemy(self.side)
        position.state.turn += 1


class HillRules(RuleSet[Hill]):
    scenario_type, state_type = HillScenario, HillState
    event_types, action_types = (Acted,), (Step, Shove)

    def opening(self, scenario):
        return Hill(scenario, HillState(turn=1, side=scenario.sides[0].id, hexes=dict(scenario.starts)))

    def restore(self, scenario, state):
        return Hill(scenario, state)

    def with_handicap(self, scenario, side, percent):
        return scenario

    def decision(self, position):
        return Decision(position.state.side, "act", "Step to a neighbouring hex, or shove the enemy.")

    def actors(self, position):
        return []

    def actions(self, position, actor):
        taken, here = position.state.hexes.values(), position.state.hexes[position.state.side]
        on_map = position.scenario.board.terrain
        free = [hex for hex in neighbours(here) if hex in on_map and hex not in taken]
        return [Step(hex) for hex in (here, *free)] + ([Shove()] if distance(*taken) == 1 else [])

    def check(self, position, action):
        if action not in self.actions(position, None):
            raise Refusal("Only a neighbouring hex is in reach.", STEPPING)

    def odds(self, position, action):
        if isinstance(action, Shove):
            faces = Face(1, "-", "Stands", "none", 3, 3), Face(SHOVES_ON, "S", "Sent back", "best", 3, 6)
            return Odds("Shove", "Even", "", (Factor("Needs", f"{SHOVES_ON} or more", SHOVING),), faces)
        return None

    def resolve(self, position, action, dice):
        scenario, side = position.scenario, position.state.side
        enemy = scenario.enemy(side)
        if isinstance(action, Step):
            yield Acted(side, {side: action.to})
        else:
            yield Acted(side, {enemy: scenario.starts[enemy]} if dice.roll() >= SHOVES_ON else {})
        if position.state.hexes[enemy] == scenario.hill:
            yield Ended(Outcome(enemy, "clear", "The hill was held for a whole turn."))

    def write_chronicle(self, scenario, events):
        acts = (event for event in events if isinstance(event, Acted))
        return [ChronicleEntry(f"{scenario.side(act.side).name} acted.") for act in acts]


RULES = HillRules()
