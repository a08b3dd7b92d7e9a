"""The commands `play`, `list` and `simulate`."""

import json
import time
from pathlib import Path
from typing import Any

import click

from game.ai.levels import COMPUTERS, HUMAN
from game.cli.armies import army_option, with_named_armies
from game.cli.common import (
    json_option,
    open_game,
    open_window,
    outside_pictures_option,
    print_table,
    warn_of_outside_pictures,
)
from game.content.file_kinds import is_map, is_save
from game.files import BadFile


class Players(click.ParamType[tuple[str, str]]):
    name = "P,P"

    def __init__(self, known: tuple[str, ...]) -> None:
        self.known = known

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[str, str]:
        names = [name.strip().lower() for name in value.split(",")]
        if len(names) != 2 or not set(names) <= set(self.known):
            self.fail(f"{value!r}: give two of {', '.join(self.known)}, with a comma between.", param, ctx)
        return names[0], names[1]


@click.command()
@click.argument("source", metavar="SCENARIO|SAVE")
@click.option("--seed", type=int, help="Fixes the dice of a new game.")
@click.option(
    "--players", type=Players((HUMAN, *COMPUTERS)), help="Who plays each side.  [default: human,human]"
)
@army_option
@outside_pictures_option
def play(
    source: str,
    seed: int | None,
    players: tuple[str, str] | None,
    armies: tuple[str, ...],
    with_outside_pictures: bool,
) -> None:
    """Go straight to the board."""
    if seed is not None and is_save(source):
        raise click.BadParameter("a save keeps its own dice. Leave the seed out.", param_hint="--seed")
    if armies and is_save(source):
        raise click.BadParameter("a save keeps its own armies. Leave the army out.", param_hint="--army")
    game = open_game(source, seed)
    if armies:
        from game.saves.format import new_game

        seed = game.match.dice.seed
        game = new_game(with_named_armies(game.match.scenario, armies, seed), seed)
    if with_outside_pictures and not is_save(source):
        from game.saves.format import storing_outside_pictures

        game = storing_outside_pictures(game)
    open_window(game._replace(players=players or game.players))


@click.command("list")
@json_option
def list_scenarios(as_json: bool) -> None:
    """List the scenarios."""
    from game.content.scenarios import all_scenarios

    scenarios, faults = all_scenarios()
    for fault in faults:
        click.echo(f"Left out: {fault}", err=True)
    rows: list[dict[str, Any]] = []
    for scenario in scenarios:
        sides = [side.id for side in scenario.sides]
        rows.append({"id": scenario.id, "title": scenario.title, "rules": scenario.rules, "sides": sides})
    if as_json:
        click.echo(json.dumps(rows))
    else:
        cells = [(row["id"], row["title"], row["rules"], ", ".join(row["sides"])) for row in rows]
        print_table(("id", "title", "rules", "sides"), cells)


@click.command()
@click.argument("name", metavar="SCENARIO")
@click.option(
    "--players", required=True, type=Players(COMPUTERS), help="In the order of the scenario's sides."
)
@click.option("--games", default=1, show_default=True, type=click.IntRange(1, 1_000_000))
@click.option("--seed", default=0, show_default=True, help="Of the first game; each later game adds one.")
@click.option(
    "--stop-after", type=click.IntRange(0), metavar="ACTIONS", help="Leave each game at that point."
)
@click.option(
    "--save", "save_to", type=click.Path(file_okay=False, path_type=Path), help="Save each game there."
)
@click.option(
    "--jobs", type=click.IntRange(1, 61), help="Processes to play in.  [default: one for each core]"
)
@army_option
@outside_pictures_option
@json_option
def simulate(
    name: str,
    players: tuple[str, str],
    games: int,
    seed: int,
    stop_after: int | None,
    save_to: Path | None,
    jobs: int | None,
    armies: tuple[str, ...],
    with_outside_pictures: bool,
    as_json: bool,
) -> None:
    """Play computer against computer, without a window."""
    from rich.console import Console
    from rich.progress import track

    from game.content.scenarios import load_scenario
    from game.rules.outside_pictures import agreed, outside_pictures
    from game.simulation import Series, reports, summary

    if is_map(name) or is_save(name):
        raise BadFile(name, "is not a scenario. Name a .toml file, or an id from `deeping list`.")
    scenario, started = with_named_armies(load_scenario(name), armies, seed), time.perf_counter()
    if with_outside_pictures:
        scenario = agreed(scenario)
    if save_to:
        warn_of_outside_pictures(outside_pictures(scenario), "the saves")
    played = reports(Series(scenario, players, stop_after, save_to), range(seed, seed + games), jobs)
    console = Console(stderr=True)
    done = list(
        track(played, "Playing", games, console=console, transient=True, disable=not console.is_terminal)
    )
    result = summary(scenario, done, time.perf_counter() - started)
    if as_json:
        click.echo(json.dumps(result))
        return
    for side, player, wins in zip(scenario.sides, players, result["wins"], strict=True):
        click.echo(f"{side.name} ({player}) won {wins} of {games}.")
    click.echo(
        "{draws} drawn, {unfinished} unfinished. {actions} actions in {seconds} s; "
        "the slowest turn took {slowest_turn_seconds} s.".format_map(result)
    )
    counts = [(kind, str(n), str(result["games_with"][kind])) for kind, n in result["counts"].items()]
    print_table(("what happened", "times", "in games"), counts)
