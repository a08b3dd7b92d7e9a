"""Choosing a company and a warband, where the scenario offers a choice."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Action, Event
from game.rules.stances import events as ev
from game.rules.stances.actions import ChooseCompany, ChooseWarband
from game.rules.stances.position import Fight

LINE_UPS = RuleId("stance-line-ups")


def candidates(fight: Fight, _: str = "") -> list[Action]:
    if fight.state.phase == "company":
        return [ChooseCompany(company.name) for company in fight.scenario.companies]
    return [ChooseWarband(warband.name) for warband in fight.scenario.warbands]


def fault(fight: Fight, choice: ChooseCompany | ChooseWarband) -> Reason | None:
    words = f"There is no {fight.state.phase} called {choice.name!r}."
    return None if choice in candidates(fight) else Reason(words, LINE_UPS)


def resolve(fight: Fight, choice: ChooseCompany | ChooseWarband, _: Dice) -> Iterator[Event]:
    index = candidates(fight).index(choice)
    if isinstance(choice, ChooseCompany):
        yield ev.CompanyChosen(choice.name, fight.scenario.companies[index].heroes)
    else:
        warband = fight.scenario.warbands[index]
        yield ev.WarbandChosen(choice.name, warband.foes, warband.volleys, warband.foes_shoot_first)
