"""The `deeping` command. Each command imports what it needs, so that the game starts fast."""

import gc
import io
import os
import sys

import click

from game import __version__
from game.cli.authoring import check, inspect, new, render
from game.cli.bench import bench
from game.cli.common import BAD_INPUT, open_window, print_errors
from game.cli.packs import install, pack
from game.cli.playing import list_scenarios, play, simulate
from game.files import BadFile


@click.group(
    commands=[play, list_scenarios, simulate, new, check, inspect, render, pack, install, bench],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="Deeping")
@click.pass_context
def deeping(ctx: click.Context) -> None:
    """A hex wargame of Moria and the siege walls of Middle-earth.

    With no command, opens the title screen. Given only a save, a scenario file or a pack, opens that.

    A SCENARIO is an id from `deeping list`, or the path of a .toml file or of a pack (.zip).
    """
    if ctx.invoked_subcommand is None:
        open_window(None)


def main() -> None:
    if getattr(sys, "frozen", False):  # only there is it needed, and it is slow to import
        import multiprocessing

        multiprocessing.freeze_support()
    # The game makes many small objects and few cycles. At its usual pace the collector only costs time.
    gc.set_threshold(10_000)
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    # A name that the console cannot spell must not end the program.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:]
    is_one_file = len(arguments) == 1 and "." in arguments[0] and not arguments[0].startswith("-")
    try:
        deeping(["play", *arguments] if is_one_file else None, prog_name="deeping")
    except BadFile as fault:
        # A windowed executable has nowhere to print.
        if None in (sys.stdout, sys.stderr) and (is_one_file or arguments[:1] == ["play"]):
            open_window(None, fault)
        print_errors(fault)
        sys.exit(BAD_INPUT)
