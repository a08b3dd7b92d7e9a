"""The three small battles in which bought armies are tried, and the playing of one game between two."""

from functools import cache
from pathlib import Path

from games import CAPTAINS, play

from game.content.battle.armies.allowance import Allowance, allowance
from game.content.battle.armies.counters import units_of
from game.content.battle.armies.lists import Purchase, people
from game.content.battle.armies.muster import with_units
from game.content.scenarios import load_scenario
from game.rules.battle.position import Battle
from game.rules.battle.scenario import BattleScenario

# A wall with a culvert, a wall with a gate and engines, and no wall
GROUNDS = {
    "deeping-wall": "deeping-wall",
    "great-gate": "great-gate",
    "field": str(Path(__file__).parent / "grounds" / "field.toml"),
}


@cache
def ground(name: str) -> BattleScenario:
    scenario = load_scenario(GROUNDS.get(name, name))
    assert isinstance(scenario, BattleScenario)
    return scenario


def allowance_for(name: str, seat: int, people_id: str) -> Allowance:
    """What a side of a ground may buy, if it were of some people."""
    allowed = allowance(ground(name), ground(name).sides[seat].id)
    assert allowed
    return allowed._replace(people=people(people_id))


def fight(name: str, armies: list[tuple[str, Purchase]], seed: int) -> Battle:
    """The last position of a game between captains. Each seat has a people's id and its purchase."""
    scenario = usual = ground(name)
    for side, (people_id, army) in zip(usual.sides, armies, strict=True):
        scenario = with_units(scenario, side.id, units_of(people(people_id), army), people_id)
    vars(scenario)["ground"] = usual.ground  # and so all that is cached about the map
    battle: Battle = play(scenario, CAPTAINS, seed).position
    return battle
