"""Choosing a company and a warband, where the scenario offers a choice, each unseen by the other side."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Action, Event
from game.rules.stances import events as ev
from game.rules.stances.actions import ChooseCompany, ChooseWarband
from game.rules.stances.position import Fight
from game.rules.stances.scenario import Company

LINE_UPS = RuleId("stance-line-ups")


def candidates(fight: Fight, _: str = "") -> list[Action]:
    if fight.state.phase == "company":
        return [ChooseCompany(company.name) for company in fight.scenario.companies]
    return [ChooseWarband(warband.name) for warband in fight.scenario.warbands]


def fault(fight: Fight, choice: ChooseCompany | ChooseWarband) -> Reason | None:
    words = f"There is no {fight.state.phase} called {choice.name!r}."
    return None if choice in candidates(fight) else Reason(words, LINE_UPS)


def resolve(fight: Fight, choice: ChooseCompany | ChooseWarband, _: Dice) -> Iterator[Event]:
    scenario, index = fight.scenario, candidates(fight).index(choice)
    if isinstance(choice, ChooseWarband):
        if company := _chosen_company(fight):
            yield ev.CompanyChosen(company.name, company.heroes)
        warband = scenario.warbands[index]
        yield ev.WarbandChosen(choice.name, warband.foes, warband.volleys, warband.foes_shoot_first)
    elif scenario.warbands:
        yield ev.CompanyChosenInSecret(choice.name, scenario.companies[index].heroes, scenario.players)
    else:
        yield ev.CompanyChosen(choice.name, scenario.companies[index].heroes)


def view(fight: Fight, side: str) -> Fight:
    """The Loremaster chooses a warband without seeing which company was chosen."""
    if not fight.state.secret_company or side == fight.scenario.players:
        return fight
    return Fight(fight.scenario, replace(fight.state, heroes={}, footing={}, secret_company=""))


def events_seen_by(events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
    if not events or not isinstance(secret := events[0], ev.CompanyChosenInSecret) or secret.side == side:
        return events
    return events[1:]


def _chosen_company(fight: Fight) -> Company | None:
    return next((one for one in fight.scenario.companies if one.name == fight.state.secret_company), None)
