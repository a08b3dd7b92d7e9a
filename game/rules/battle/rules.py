"""The battle's `RuleSet`, which `Match` calls."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from game.rules.battle import action_table, events, force_choices, turn, validation
from game.rules.battle.advance import ADVANCING, Advance
from game.rules.battle.chronicle import chronicle
from game.rules.battle.deployment import SETTING_UP
from game.rules.battle.fire import FIRING
from game.rules.battle.melee_targets import MELEE, obliged
from game.rules.battle.movement import MOVING
from game.rules.battle.position import Battle, BattleState
from game.rules.battle.scenario import BattleScenario, with_handicap
from game.rules.battle.story import BattleStory
from game.rules.battle.turn import EndPhase
from game.rules.odds import Odds
from game.rules.rule_set import Action, ChronicleEntry, Decision, Event, RuleSet

_PROMPTS = {
    "setup": "Set up your army, or accept it as it stands.",
    "fire": "Shoot with your missile units.",
    "move": "Move your units, and raise or climb ladders.",
    "melee": "Attack neighbouring enemies.",
    "advance": "Advance into the emptied hex, or stand fast.",
}
_DECISION_RULES = {"setup": SETTING_UP, "fire": FIRING, "move": MOVING, "melee": MELEE, "advance": ADVANCING}
_END_PHASE = EndPhase()


@lru_cache(maxsize=64)
def _decisions(side: str) -> dict[str, Decision]:
    return {name: Decision(side, name, prompt) for name, prompt in _PROMPTS.items()}


class BattleRules(RuleSet[Battle]):
    scenario_type = BattleScenario
    state_type = BattleState
    event_types = tuple(events.event_types())
    story_rules = BattleStory()
    action_types = tuple(action_table.ACTIONS)
    decision_rules = _DECISION_RULES

    def opening(self, scenario: BattleScenario) -> Battle:
        return turn.opening(scenario)

    def restore(self, scenario: BattleScenario, state: BattleState) -> Battle:
        if strangers := [
            id for id, unit in state.units.items() if id != unit.id or id not in scenario.roster
        ]:
            raise ValueError(f"the scenario has no unit {strangers[0]!r}")
        battle = Battle(scenario, state)
        if fault := next(validation.faults(battle), None):
            raise ValueError(fault)
        return battle

    def recheck(self, sound: Battle, later: Battle) -> None:
        """Most steps change a few units and nothing else, and then only those are looked at."""
        before, after = sound.state, later.state
        if replace(after, units={}) != replace(before, units={}) or after.units.keys() != before.units.keys():
            super().recheck(sound, later)
            return
        changed = [unit for id, unit in after.units.items() if unit is not before.units[id]]
        if fault := next(validation.unit_faults(later, changed), None):
            raise ValueError(fault)

    def with_handicap(self, scenario: BattleScenario, side: str, percent: int) -> BattleScenario:
        return with_handicap(scenario, side, percent)

    def decision(self, position: Battle) -> Decision:
        state = position.state
        return _decisions(state.side)["advance" if state.opening else state.phase]

    actors = staticmethod(action_table.actors)
    check = staticmethod(action_table.check)
    resolve = staticmethod(action_table.resolve)

    def actions(self, position: Battle, actor: str | None) -> list[Action]:
        state = position.state
        if actor is not None:
            unit = state.units.get(actor)
            return action_table.actions(position, unit) if unit and unit.side == state.side else []
        if state.opening:
            return [Advance(())]
        if state.phase == "setup":
            return [_END_PHASE, *force_choices.candidates(position)]
        return [] if state.phase == "melee" and obliged(position) else [_END_PHASE]

    def odds(self, position: Battle, action: Action) -> Odds | None:
        odds = action_table.ACTIONS[type(action)].odds
        return odds(position, action) if odds else None

    def write_chronicle(self, scenario: BattleScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
        return chronicle(scenario, events)


RULES = BattleRules()
