"""The scenario of a stance fight. The first side has the heroes, and the second is the Loremaster."""

from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from game.rules.board import Board
from game.rules.hexes import Layout, Record
from game.rules.rule_set import Scenario
from game.rules.stances.fighters import Fighter, Foe, Hero

MOST_HEROES = 9
MOST_FOES = 14
MOST_VOLLEYS = 3
# For a fight that is no scenario of its own, and so needs no picture.
NO_BOARD = Board(Layout("y", "odd"), ())
F = TypeVar("F", bound=Fighter)


class Company(Record, frozen=True, kw_only=True):
    """Heroes that the first side may choose."""

    name: str
    summary: str = ""
    heroes: tuple[Hero, ...]


class Warband(Record, frozen=True, kw_only=True):
    """Foes that the Loremaster may choose, and the volleys that open the fight."""

    name: str
    summary: str = ""
    foes: tuple[Foe, ...]
    volleys: int = 0
    foes_shoot_first: bool = False


class StanceScenario(Scenario, frozen=True, kw_only=True):
    """A side either has its fighters, or chooses them from `companies` or `warbands` as the game begins."""

    rules = "stances"
    heroes: tuple[Hero, ...] = ()
    foes: tuple[Foe, ...] = ()
    volleys: int = 0
    foes_shoot_first: bool = False
    setting: str = ""
    backdrop: str = ""  # the picture behind the diagram
    rounds: int = 12  # after the last, heroes still on their feet must fall back
    is_episode: bool = False  # part of an expedition, so the heroes' lives count for more
    companies: tuple[Company, ...] = ()
    warbands: tuple[Warband, ...] = ()

    @property
    def players(self) -> str:
        return self.sides[0].id

    @property
    def loremaster(self) -> str:
        return self.sides[1].id

    @cached_property
    def names(self) -> dict[str, str]:
        """The name of everyone who may take part."""
        heroes = [hero for company in self.companies for hero in company.heroes]
        foes = [foe for warband in self.warbands for foe in warband.foes]
        return {fighter.id: fighter.name for fighter in (*self.heroes, *self.foes, *heroes, *foes)}


def with_handicap(scenario: StanceScenario, side: str, percent: int) -> StanceScenario:
    """Everyone on a side begins with that share of its Endurance lost."""
    kept = 100 - percent

    def worn(team: tuple[F, ...]) -> tuple[F, ...]:
        return tuple(replace(fighter, endurance=max(1, fighter.endurance * kept // 100)) for fighter in team)

    if side == scenario.players:
        companies = tuple(replace(company, heroes=worn(company.heroes)) for company in scenario.companies)
        return replace(scenario, heroes=worn(scenario.heroes), companies=companies)
    warbands = tuple(replace(warband, foes=worn(warband.foes)) for warband in scenario.warbands)
    return replace(scenario, foes=worn(scenario.foes), warbands=warbands)
