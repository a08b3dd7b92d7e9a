"""The stance rules, as the answers that `Match` asks of any rule set."""

from collections.abc import Iterable, Iterator

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.refusals import Refusal
from game.rules.rule_set import Action, ChronicleEntry, Decision, Event, RuleSet
from game.rules.stances import (
    action_table,
    attacks,
    chronicle,
    engagement,
    fleeing,
    foe_abilities,
    rounds,
    special_actions,
    validation,
    wounds,
)
from game.rules.stances import actions as do
from game.rules.stances import events as ev
from game.rules.stances.position import Fight, Phase, StanceState
from game.rules.stances.scenario import StanceScenario, with_handicap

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


class StanceRules(RuleSet[Fight]):
    turn_word = "Round"
    scenario_type = StanceScenario
    state_type = StanceState
    event_types = ev.EVENT_TYPES
    action_types = tuple(action_table._PHASES)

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
        if fault := action_table.fault(position, action):
            raise Refusal(fault)

    def odds(self, position: Fight, action: Action) -> Odds | None:
        match action:
            case do.Attack():
                return attacks.odds(position, action)
            case do.IntimidateFoes() | do.RallyComrades() | do.ProtectCompanion() | do.PrepareShot():
                return special_actions.odds(position, action)
            case do.Flee():
                return fleeing.odds(position, action)
            case do.Heal():
                return wounds.healing_odds(position, action)
        return None

    def resolve(self, position: Fight, action: Action, dice: Dice) -> Iterator[Event]:
        scenario = position.scenario
        match action:
            case do.ChooseCompany(name=name):
                yield ev.CompanyChosen(name, next(it.heroes for it in scenario.companies if it.name == name))
                yield from rounds.muster(position)
            case do.ChooseWarband(name=name):
                band = next(it for it in scenario.warbands if it.name == name)
                yield ev.WarbandChosen(name, band.foes, band.volleys, band.foes_shoot_first)
                yield from rounds.muster(position)
            case _:
                yield from _play(position, action, dice)
                yield from rounds.carry_on(position)

    def chronicle(self, scenario: StanceScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
        return chronicle.write(scenario, events)


def _play(fight: Fight, action: Action, dice: Dice) -> Iterator[Event]:
    state = fight.state
    if isinstance(action, do.Attack) and state.phase == "foes":
        yield ev.Acted(action.fighter, rounds.place_of(fight, action.fighter, action.target))
    elif isinstance(action, do.Deed):
        yield ev.Acted(action.fighter, state.reached)
    match action:
        case do.EndPhase():
            yield from rounds.end_phase(fight)
        case do.TakeStance():
            yield ev.StanceTaken(action.fighter, action.stance)
        case do.Engage():
            yield ev.Engaged(*action_table.pair(fight, action))
        case do.StandBack():
            yield ev.StoodBack(action.fighter)
        case do.Attack():
            yield from attacks.resolve(fight, action, dice)
        case do.IntimidateFoes() | do.RallyComrades() | do.ProtectCompanion() | do.PrepareShot():
            yield from special_actions.resolve(fight, action, dice)
        case do.Flee():
            yield from fleeing.resolve(fight, action, dice)
        case do.Terrify():
            yield ev.Terrified(action.fighter, foe_abilities.FEAR_COST)
        case do.GiveGround() | do.StandFirm() if state.blow:
            yield from wounds.take(fight, state.blow, isinstance(action, do.GiveGround))
        case do.Heal():
            yield from wounds.tend(fight, action, dice)


RULES = StanceRules()
