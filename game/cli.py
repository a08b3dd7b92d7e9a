"""The `deeping` command. Each command imports what it needs, so that the game starts fast."""

import json
import multiprocessing
import os
import re
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game import __version__
from game.ai.roster import COMPUTERS, HUMAN
from game.files import BadFile

if TYPE_CHECKING:
    from game.rules.board import Board
    from game.saves.format import SavedGame

BAD_INPUT = 2
_LARGEST_PICTURE = 8192
_MAP_SUFFIXES = (".tmx", ".tmj")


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


def _size(ctx: click.Context, param: click.Parameter, value: str) -> tuple[int, int]:
    size = re.fullmatch(r"(\d{1,6})[x×](\d{1,6})", value.strip().lower())
    if not size or not all(64 <= int(side) <= _LARGEST_PICTURE for side in size.groups()):
        raise click.BadParameter(
            f"{value!r}: give WxH, such as 1920x1080, each from 64 to {_LARGEST_PICTURE}."
        )
    return int(size[1]), int(size[2])


_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="Deeping")
@click.pass_context
def deeping(ctx: click.Context) -> None:
    """A hex wargame of Moria and the siege walls of Middle-earth. With no command, opens the title screen.

    A SCENARIO is an id from `deeping list`, or the path of a .toml file.
    """
    if ctx.invoked_subcommand is None:
        _open_window(None)


@deeping.command()
@click.argument("source", metavar="SCENARIO|SAVE")
@click.option("--seed", type=int, help="Fixes the dice of a new game.")
@click.option(
    "--players", type=Players((HUMAN, *COMPUTERS)), help="Who plays each side.  [default: human,human]"
)
def play(source: str, seed: int | None, players: tuple[str, str] | None) -> None:
    """Go straight to the board."""
    if seed is not None and _is_save(source):
        raise click.BadParameter("a save keeps its own dice. Leave the seed out.", param_hint="--seed")
    game = _game(source, seed)
    _open_window(game._replace(players=players or game.players))


@deeping.command("list")
@_json_option
def list_scenarios(as_json: bool) -> None:
    """List the scenarios."""
    from game.content.scenarios import all_scenarios
    from game.rules.catalogue import rules_for

    scenarios, faults = all_scenarios()
    for fault in faults:
        click.echo(f"Left out: {fault}", err=True)
    rows: list[dict[str, Any]] = [
        {"id": it.id, "title": it.title, "rules": rules_for(it).name, "sides": [side.id for side in it.sides]}
        for it in scenarios
    ]
    if as_json:
        click.echo(json.dumps(rows))
    else:
        cells = [(row["id"], row["title"], row["rules"], ", ".join(row["sides"])) for row in rows]
        _print_table(("id", "title", "rules", "sides"), cells)


@deeping.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
def check(files: tuple[str, ...]) -> None:
    """Validate maps, scenarios and saves."""
    from game.content.scenarios import find_scenario, read_scenario
    from game.content.tiled import load_map
    from game.saves.format import read_game

    is_all_well = True
    for name in files:
        warnings: tuple[str, ...] = ()
        try:
            if _is_map(name):
                warnings = load_map(Path(name)).warnings
            elif _is_save(name):
                read_game(Path(name))
            else:
                warnings = read_scenario(find_scenario(name)).warnings
        except BadFile as fault:
            click.echo(f"Error: {fault}", err=True)
            is_all_well = False
            continue
        for warning in warnings:
            click.echo(f"Warning: {name}: {warning}", err=True)
        click.echo(f"{name}: OK")
    if not is_all_well:
        sys.exit(BAD_INPUT)


@deeping.command()
@click.argument("source", metavar="MAP|SCENARIO")
@click.option("--from", "origin", metavar="COL,ROW", help="Add sight, cover and zone for a unit in this hex.")
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
def inspect(source: str, origin: str | None) -> None:
    """Print the board as the rules see it, as JSON."""
    from game.content.forms import Slip, parse_hex
    from game.inspection import describe

    board = _board(source)
    try:
        hex = None if origin is None else parse_hex(board, origin)
    except Slip as slip:
        raise BadFile(source, f"--from: {slip}") from slip
    click.echo(json.dumps(describe(board, hex)))


@deeping.command()
@click.argument("source", metavar="MAP|SCENARIO|SAVE")
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), metavar="F.png")
@click.option("--size", default="1920x1080", show_default=True, callback=_size, metavar="WxH")
def render(source: str, out: Path, size: tuple[int, int]) -> None:
    """Draw a map alone, or the game screen, to a PNG file."""
    from game.ui.pictures import map_picture, screen_picture, write_png

    write_png(
        out, map_picture(_board(source), size) if _is_map(source) else screen_picture(_game(source, 0), size)
    )


@deeping.command()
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
@_json_option
def simulate(
    name: str,
    players: tuple[str, str],
    games: int,
    seed: int,
    stop_after: int | None,
    save_to: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play computer against computer, without a window."""
    from rich.console import Console
    from rich.progress import track

    from game.content.scenarios import load_scenario
    from game.simulation import Series, reports, summary

    scenario, started = load_scenario(name), time.perf_counter()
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
    _print_table(("what happened", "times", "in games"), counts)


def _is_map(source: str) -> bool:
    return source.lower().endswith(_MAP_SUFFIXES)


def _is_save(source: str) -> bool:
    return source.lower().endswith(".json")


def _board(source: str) -> "Board":
    from game.content.tiled import load_board

    return load_board(Path(source)) if _is_map(source) else _game(source, 0).match.scenario.board


def _game(source: str, seed: int | None) -> "SavedGame":
    from game.content.scenarios import load_scenario
    from game.saves.format import new_game, read_game

    if _is_map(source):
        raise BadFile(source, "is a map, with no forces on it. Name its scenario instead.")
    return read_game(Path(source)) if _is_save(source) else new_game(load_scenario(source), seed)


def _open_window(game: "SavedGame | None") -> None:
    from game.ui.window import NoDisplay, run

    try:
        run(game)
    except NoDisplay as error:
        raise click.UsageError(f"Cannot open a window ({error}). Run the game on a desktop.") from error


def _print_table(headings: tuple[str, ...], rows: list[Any]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*headings, box=None)
    for row in rows:
        table.add_row(*row)
    Console(markup=False, emoji=False).print(table)


def main() -> None:
    multiprocessing.freeze_support()
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    try:
        deeping(prog_name="deeping")
    except BadFile as fault:
        click.echo(f"Error: {fault}", err=True)
        sys.exit(BAD_INPUT)
