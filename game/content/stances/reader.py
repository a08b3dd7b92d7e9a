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


def build(id: str, schema: StanceSchema, loaded_map: LoadedMap, source: ScenarioSource) -> StanceScenario:
    known, errors = roster(schema.roster), ErrorCollector()
    with errors.catch():
        side_ids(*schema.sides)
    known.check(schema.roster, errors)
    companies, warbands = [], []
    for number, company in enumerate(schema.companies):
        with errors.catch("companies", number):
            companies.append(_company(company, known))
    for number, warband in enumerate(schema.warbands):
        with errors.catch("warbands", number):
            warbands.append(_warband(warband, known))
    errors.raise_if_any()
    first, second = (Side(**asdict(side)) for side in schema.sides)
    scenario = StanceScenario(
        id=id,
        title=schema.title,
        summary=schema.summary,
        briefing=schema.briefing.strip(),
        sides=(first, second),
        board=loaded_map.board,
        setting=schema.setting or schema.title,
        rounds=schema.rounds,
        companies=tuple(companies),
        warbands=tuple(warbands),
    )
    # One line-up is no choice.
    if len(scenario.companies) == 1:
        scenario = replace(scenario, heroes=scenario.companies[0].heroes, companies=())
    if len(scenario.warbands) == 1:
        [only] = scenario.warbands
        scenario = replace(
            scenario,
            foes=only.foes,
            volleys=only.volleys,
            foes_shoot_first=only.foes_shoot_first,
            warbands=(),
        )
    return scenario


def _company(schema: CompanySchema, known: Roster) -> Company:
    heroes = tuple(
        replace(
            hero,
            hope=hero.hope if schema.hope is None else min(hero.hope, schema.hope),
            endurance=max(1, hero.endurance - schema.hurt),
            shadow=schema.shadow,
            fatigue=schema.fatigue,
        )
        for hero in known.company(schema.heroes)
    )
    return Company(name=schema.name, summary=schema.summary, heroes=heroes)


def _warband(schema: WarbandSchema, known: Roster) -> Warband:
    return Warband(
        name=schema.name,
        summary=schema.summary,
        foes=known.warband(schema.name, schema.foes),
        volleys=schema.volleys,
        foes_shoot_first=schema.foes_shoot_first,
    )


SCHEMA = StanceSchema
