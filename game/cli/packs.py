"""The commands `pack` and `install`."""

from pathlib import Path

import click

from game.cli.common import outside_pictures_option, warn_of_outside_pictures
from game.content.file_kinds import is_map, is_pack, is_save
from game.files import BadFile


@click.command()
@click.argument("name", metavar="SCENARIO")
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), metavar="F.zip")
@outside_pictures_option
def pack(name: str, out: Path, with_outside_pictures: bool) -> None:
    """Put a scenario and all that it needs in one file, for a friend."""
    from game.content.packs.packing import make_pack
    from game.content.scenarios import find_scenario
    from game.rules.text import counted
    from game.saves.atomic_write import write_atomically

    if not is_pack(out):
        raise click.BadParameter("a pack's name ends in .zip.", param_hint="--out")
    if is_map(name) or is_save(name):
        raise BadFile(name, "is not a scenario. Name a .toml file, or an id from `deeping list`.")
    made = make_pack(find_scenario(name), with_outside_pictures)
    write_atomically(out, made.content)
    warn_of_outside_pictures(made.left_out, "the pack")
    click.echo(f"Wrote {out}, with {counted(len(made.names), 'file')}")
    for file in made.names:
        click.echo(f"  {file}")


@click.command()
@click.argument("path", metavar="F.zip", type=click.Path(path_type=Path))
def install(path: Path) -> None:
    """Add a pack to your scenarios, as dropping it on the window does."""
    from game.content.packs import unpacking

    done = unpacking.install(path)
    click.echo(f"{'Installed' if done.is_new else 'Already installed:'} {done.path}")
    click.echo(f"  deeping play {done.path.stem}")
