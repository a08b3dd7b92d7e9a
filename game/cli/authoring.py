"""The commands for authors: `new`, `check`, `inspect` and `render`."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import click

from game.cli.common import BAD_INPUT, open_board, open_game, print_errors
from game.cli.generating import generating_options, write_generated
from game.content.errors import ContentError
from game.content.file_kinds import is_map, is_save
from game.files import ASSETS, BadFile

_TEMPLATES = sorted(path.stem for path in (ASSETS / "templates").glob("*.toml"))
_LARGEST_PICTURE = 8192


def _parse_size(ctx: click.Context, param: click.Parameter, value: str) -> tuple[int, int]:
    size = re.fullmatch(r"(\d{1,6})[x×](\d{1,6})", value.strip().lower())
    if not size or not all(64 <= int(side) <= _LARGEST_PICTURE for side in size.groups()):
        raise click.BadParameter(
            f"{value!r}: give WxH, such as 1920x1080, each from 64 to {_LARGEST_PICTURE}."
        )
    return int(size[1]), int(size[2])


@click.command()
@click.argument("name")
@click.option(
    "--rules",
    type=click.Choice(_TEMPLATES, case_sensitive=False),
    default=_TEMPLATES[0],
    show_default=True,
    help="The rules that it is played by.",
)
@generating_options
def new(name: str, rules: str, **wishes: Any) -> None:
    """Write a scenario to make your own: a small one, or a generated battle."""
    from game.content.new_scenario import write_scenario

    if generated := write_generated(name, rules, **wishes):
        path, what = generated
        click.echo(f"Wrote {path.parent}, {what}")
    else:
        path = write_scenario(name, rules)
        click.echo(f"Wrote {path.parent}")
    rows = [
        (path.name, "the scenario: edit it in any text editor"),
        (f"{path.stem}.tiled-project", f"open it in Tiled, and then {path.stem}.tmx, the map"),
        (f"deeping check {path.stem}", "says what is wrong"),
        (f"deeping play {path.stem}", "plays it; Ctrl+R there reads your changes"),
    ]
    for first, words in rows:
        click.echo(f"  {first:{len(path.stem) + 16}}{words}")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
def check(files: tuple[str, ...]) -> None:
    """Report every problem in maps, scenarios and saves, and warn of slips in design."""
    all_ok = True
    for name in files:
        try:
            warnings = _warnings(name)
        except BadFile as fault:
            print_errors(fault)
            all_ok = False
            continue
        for warning in warnings:
            click.echo(f"Warning: {name}: {warning}", err=True)
        click.echo(f"{name}: OK")
    if not all_ok:
        sys.exit(BAD_INPUT)


def _warnings(name: str) -> list[str]:
    from game.content.scenarios import find_scenario, read_scenario
    from game.content.tiled import load_map
    from game.content.warnings import map_warnings, warnings_for
    from game.saves.format import read_game

    if is_map(name):
        loaded_map = load_map(Path(name))
        return [*loaded_map.warnings, *map_warnings(loaded_map.board)]
    if is_save(name):
        read_game(Path(name))
        return []
    path = find_scenario(name)
    return warnings_for(path, read_scenario(path))


@click.command()
@click.argument("source", metavar="MAP|SCENARIO")
@click.option("--from", "origin", metavar="COL,ROW", help="Add sight, cover and zone for a unit in this hex.")
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
def inspect(source: str, origin: str | None) -> None:
    """Print the board as the rules see it, as JSON."""
    from game.content.schema import parse_hex
    from game.inspection import describe

    board = open_board(source)
    try:
        hex = None if origin is None else parse_hex(board, origin)
    except ContentError as error:
        raise BadFile(source, f"--from: {error}") from error
    click.echo(json.dumps(describe(board, hex)))


@click.command()
@click.argument("source", metavar="MAP|SCENARIO|SAVE")
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), metavar="F.png")
@click.option("--size", default="1920x1080", show_default=True, callback=_parse_size, metavar="WxH")
def render(source: str, out: Path, size: tuple[int, int]) -> None:
    """Draw a map alone, or the game screen, to a PNG file."""
    from game.ui.screenshots import map_picture, screen_picture, write_png

    if is_map(source):
        write_png(out, map_picture(open_board(source), size))
    else:
        write_png(out, screen_picture(open_game(source, 0), size))
