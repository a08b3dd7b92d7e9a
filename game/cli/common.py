"""Helpers for the commands: opening a board, a game or a window, and printing errors and tables."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.content.file_kinds import is_map, is_save, refuse_map
from game.files import BadFile

if TYPE_CHECKING:
    from game.rules.board import Board
    from game.saves.format import SavedGame

BAD_INPUT = 2

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
outside_pictures_option = click.option(
    "--outside-pictures",
    "with_outside_pictures",
    is_flag=True,
    help="Let pictures from outside a map's folder be copied into the saves or the pack.",
)


def warn_of_outside_pictures(paths: tuple[str, ...], what: str) -> None:
    for path in paths:
        cure = "To copy it in, add --outside-pictures."
        click.echo(
            f"Warning: {path} is outside its map's folder, so it is left out of {what}. {cure}", err=True
        )


def print_errors(fault: BadFile) -> None:
    for problem in fault.problems:
        click.echo(f"Error: {fault.path}: {problem}", err=True)


def open_board(source: str) -> "Board":
    from game.content.tiled import load_board

    return load_board(Path(source)) if is_map(source) else open_game(source, 0).match.scenario.board


def open_game(source: str, seed: int | None) -> "SavedGame":
    from game.content.scenarios import load_scenario
    from game.saves.format import new_game, read_game

    refuse_map(source)
    return read_game(Path(source)) if is_save(source) else new_game(load_scenario(source), seed)


def open_window(game: "SavedGame | None", fault: BadFile | None = None) -> None:
    from game.ui.window.display import NoDisplay
    from game.ui.window.main_loop import run

    try:
        run(game, fault)
    except NoDisplay as error:
        raise click.UsageError(f"Cannot open a window ({error}). Run the game on a desktop.") from error


def print_table(headings: tuple[str, ...], rows: list[Any]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*headings, box=None)
    for row in rows:
        table.add_row(*row)
    Console(markup=False, emoji=False).print(table)
