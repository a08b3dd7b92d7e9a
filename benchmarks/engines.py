"""How much engines, abilities and deeds are used between captains, and how Minas Tirith can be won."""

from functools import cache, partial
from typing import NamedTuple

from games import BATTLE_GAMES, CAPTAINS, for_each_seed, level, play, replay, scenarios, wins
from one_idea_players import IDEAS, PLANS, OneIdeaPlayer
from reporting import Options, Table, main, share
from sieges import ways_in

from game.content.scenarios import load_scenario
from game.rules.battle import fire
from game.rules.battle.breaches import wall_fault
from game.rules.battle.events import Placed
from game.rules.battle.position import Battle
from game.rules.battle.scenario import BattleScenario
from game.rules.rule_set import Event

BATTLES_WITH_ABILITIES = ("great-gate", "minas-tirith", "helms-deep", "azanulbizar")
CITY = "minas-tirith"
# Each mechanic, the ability that offers it, and the event that shows it in use.
MECHANICS = (
    ("a catapult shoots", "catapult", "catapult_shot"),
    ("a wall is breached", "a wall to break", "wall_breached"),
    ("houses are set alight", "fire-shot", "fire_started"),
    ("a fire is fought", "fire-shot", "fire_fought"),
    ("a tower docks", "siege-tower", "tower_docked"),
    ("oil is poured", "oil", "oil_poured"),
    ("a gate is shored", "shoring", "gate_shored"),
    ("a charge", "charge", "charged"),
    ("a shot from high ground", "high-ground", "from above"),
    ("an attack is daunted", "terror", "daunted"),
    ("troops are rallied", "rally", "rallied"),
    ("a deed is done", "a deed", "deed_used"),
    ("help is rolled for", "a window", "help_awaited"),
    ("a side takes other forces than its first", "a choice", "forces_chosen"),
)


class Game(NamedTuple):
    offered: frozenset[str]
    happened: frozenset[str]  # kinds of event, ways in, and a few other things by name


def use(options: Options) -> Table:
    """Of the games that offer each mechanic."""
    battles = list(scenarios(options.scenarios or BATTLES_WITH_ABILITIES))
    games = [_games(scenario.id, options) for scenario in battles]
    yield (
        "in a game",
        *(f"{scenario.id} ({len(some)})" for scenario, some in zip(battles, games, strict=True)),
    )
    for words, offer, event in MECHANICS:
        uses = ([event in game.happened for game in some if offer in game.offered] for some in games)
        yield words, *(share(used, least=50.01) if used else "" for used in uses)


def course(options: Options) -> Table:
    yield "between captains in Minas Tirith", "games", "share", "target"
    games = _games(CITY, options)
    for way in ("towers", "ladders", "the gate"):
        got_in = share((way in game.happened for game in games), least=25)
        yield f"the attacker gets in by {way}", str(len(games)), got_in, "25% or more"
    reached = share(("The second circle" in game.happened for game in games), least=100 / 3)
    yield "the attacker enters the second circle", str(len(games)), reached, "a third or more"


def plans(options: Options) -> Table:
    yield "side", "plan", "forces", "games", "beats the captain", "target"
    scenario, seeds = load_scenario(CITY), options.seeds(BATTLE_GAMES[CITY])
    for number, plan in enumerate(PLANS, len(IDEAS)):
        player, seat = partial(OneIdeaPlayer, number), scenario.seat(plan.side)
        won = share(wins(scenario, player, level("captain"), seat, seeds, options.jobs), least=30)
        yield scenario.side(plan.side).name, plan.words, plan.choice, str(len(seeds)), won, "30% or more"


@cache
def _games(id: str, options: Options) -> list[Game]:
    seeds = options.seeds(BATTLE_GAMES.get(id, 100))
    scenario = load_scenario(id)
    assert isinstance(scenario, BattleScenario)
    return for_each_seed(partial(_play, scenario), seeds, options.jobs)


def _play(scenario: BattleScenario, seed: int) -> Game:
    match = play(scenario, CAPTAINS, seed)
    units = [unit for unit in scenario.units if unit.id not in match.position.state.left_out]
    offered: set[str] = {ability for unit in units for ability in unit.abilities}
    can_breach = "catapult" in offered and not all(
        wall_fault(match.opening, hex) for hex in scenario.board.terrain
    )
    for offer, is_offered in (
        ("a deed", any(unit.deed for unit in units)),
        ("a window", any(unit.arrives_by for unit in units)),
        ("a choice", bool(scenario.choices)),
        ("a wall to break", can_breach),
    ):
        offered |= {offer} if is_offered else set()
    happened = {name for battle, event in replay(match) for name in _names_of(battle, event)}
    return Game(frozenset(offered), frozenset(happened) | ways_in(match))


def _names_of(battle: Battle, event: Event) -> list[str]:
    names, scenario = [event.kind], battle.scenario
    if isinstance(event, fire.Fired) and fire.is_from_above(battle, battle.own(event.units), event.target):
        names.append("from above")
    if isinstance(event, Placed) and scenario.roster[event.units[0]].side != scenario.garrison:
        names += [area.name for area in scenario.board.areas if event.path[-1] in area.hexes]
    return names


if __name__ == "__main__":
    main(__doc__, use, course, plans)
