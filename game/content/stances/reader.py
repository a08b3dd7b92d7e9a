"""Builds a stance fight scenario from its TOML tables."""

from msgspec.structs import asdict, replace

from game.content.errors import ErrorCollector
from game.content.scenario_source import ScenarioSource
from game.content.schema import from_schema, side_ids
from game.content.stances.fighters import Roster, roster
from game.content.stances.schema import CompanySchema, StanceSchema
from game.content.tiled import LoadedMap
from game.rules.rule_set import Side
from game.rules.stances.scenario import Company, StanceScenario, Warband


def build(id: str, schema: StanceSchema, loaded_map: LoadedMap, source: ScenarioSource) -> StanceScenario:
    known, errors = roster(schema.roster, schema.format), ErrorCollector()
    with errors.catch():
        side_ids(*schema.sides)
    known.check(schema.roster, errors)
    companies, warbands = [], []
    for number, company in enumerate(schema.companies):
        with errors.catch("companies", number):
            companies.append(_company(company, known))
    for number, warband in enumerate(schema.warbands):
        with errors.catch("warbands", number):
            warbands.append(from_schema(Warband, warband, foes=known.warband(warband.name, warband.foes)))
    errors.raise_if_any()
    first, second = (Side(**asdict(side)) for side in schema.sides)
    scenario = from_schema(
        StanceScenario,
        schema,
        id=id,
        sides=(first, second),
        board=loaded_map.board,
        setting=schema.setting or schema.title,
        companies=tuple(companies),
        warbands=tuple(warbands),
    )
    # With only one company or warband, that side has nothing to choose.
    if len(scenario.companies) == 1:
        scenario = replace(scenario, heroes=scenario.companies[0].heroes, companies=())
    if len(scenario.warbands) == 1:
        [only] = scenario.warbands
        scenario = replace(scenario, foes=only.foes, volleys=only.volleys, warbands=())
        scenario = replace(scenario, foes_shoot_first=only.foes_shoot_first)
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


SCHEMA = StanceSchema
