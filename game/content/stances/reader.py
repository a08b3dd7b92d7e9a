"""Stance combat: from the tables of a TOML file to scenarios."""

from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from game.content.errors import ErrorCollector
from game.content.scenario_source import ScenarioSource
from game.content.schema import Prose, ScenarioSchema, Schema, SideSchema, Text, side_ids
from game.content.stances.fighters import Numbers, Roster, RosterSchema, Small, roster
from game.content.tiled import LoadedMap
from game.rules.rule_set import Side
from game.rules.stances.scenario import MOST_HEROES, MOST_VOLLEYS, Company, StanceScenario, Warband

Volleys = Annotated[int, Meta(ge=0, le=MOST_VOLLEYS)]
_MOST_CHOICES = 8


class CompanySchema(Schema, kw_only=True):
    name: Text
    summary: Prose = ""
    heroes: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_HEROES)]
    hope: Small | None = None  # the most that any of them has left
    hurt: Small = 0  # the Endurance that each has lost
    shadow: Small = 0
    fatigue: Small = 0


class WarbandSchema(Schema, kw_only=True):
    name: Text
    summary: Prose = ""
    foes: Annotated[Numbers, Meta(min_length=1)]
    volleys: Volleys = 0
    foes_shoot_first: bool = False


class StanceSchema(ScenarioSchema, kw_only=True):
    setting: Text | None = None
    rounds: Annotated[int, Meta(ge=1, le=50)] = 12
    sides: tuple[SideSchema, SideSchema]
    companies: Annotated[tuple[CompanySchema, ...], Meta(min_length=1, max_length=_MOST_CHOICES)]
    warbands: Annotated[tuple[WarbandSchema, ...], Meta(min_length=1, max_length=_MOST_CHOICES)]
    roster: RosterSchema = field(default_factory=RosterSchema)


def build(id: str, form: StanceSchema, land: LoadedMap, source: ScenarioSource) -> StanceScenario:
    known, slips = roster(form.roster), ErrorCollector()
    with slips.at():
        side_ids(*form.sides)
    known.check(form.roster, slips)
    companies, warbands = [], []
    for number, company in enumerate(form.companies):
        with slips.at("companies", number):
            companies.append(_company(company, known))
    for number, warband in enumerate(form.warbands):
        with slips.at("warbands", number):
            warbands.append(_warband(warband, known))
    slips.settle()
    first, second = (Side(**asdict(side)) for side in form.sides)
    scenario = StanceScenario(
        id=id,
        title=form.title,
        summary=form.summary,
        briefing=form.briefing.strip(),
        sides=(first, second),
        board=land.board,
        setting=form.setting or form.title,
        rounds=form.rounds,
        companies=tuple(companies),
        warbands=tuple(warbands),
    )
    # One line-up is no choice.
    if len(scenario.companies) == 1:
        scenario = replace(scenario, heroes=scenario.companies[0].heroes, companies=())
    if len(scenario.warbands) == 1:
        [it] = scenario.warbands
        scenario = replace(
            scenario, foes=it.foes, volleys=it.volleys, foes_shoot_first=it.foes_shoot_first, warbands=()
        )
    return scenario


def _company(form: CompanySchema, known: Roster) -> Company:
    heroes = tuple(
        replace(
            hero,
            hope=hero.hope if form.hope is None else min(hero.hope, form.hope),
            endurance=max(1, hero.endurance - form.hurt),
            shadow=form.shadow,
            fatigue=form.fatigue,
        )
        for hero in known.company(form.heroes)
    )
    return Company(name=form.name, summary=form.summary, heroes=heroes)


def _warband(form: WarbandSchema, known: Roster) -> Warband:
    return Warband(
        name=form.name,
        summary=form.summary,
        foes=known.warband(form.name, form.foes),
        volleys=form.volleys,
        foes_shoot_first=form.foes_shoot_first,
    )


SCHEMA = StanceSchema
