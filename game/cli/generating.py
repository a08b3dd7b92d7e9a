"""The options with which `deeping new` generates a scenario, for a rule set that can."""

from collections.abc import Callable
from pathlib import Path

import click

from game.content.errors import ContentError

_OPTIONS = (
    click.option("--random", "is_random", is_flag=True, help="Generate a battle."),
    click.option("--seed", type=int, metavar="N", help="Which one.  [default: any]"),
    click.option("--kind", metavar="[fortress|hold|field]", help="Its ground.  [default: fortress]"),
    click.option("--size", metavar="[small|medium|large]", help="Its map and armies.  [default: medium]"),
    click.option("--code", metavar="CODE", help="Generate the battle that has this code."),
)


def generating_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def write_generated(name: str, rules: str, is_random: bool, **wishes: object) -> tuple[Path, str] | None:
    """The scenario's file and a few words about it, or None if nothing generated is asked for."""
    from game.rules.registry import find

    given = {key: wish for key, wish in wishes.items() if wish is not None}
    if not is_random and "code" not in given:
        if given:
            raise click.UsageError(f"--{next(iter(given))} is for a generated battle. Add --random.")
        return None
    if "code" in given and len(given) > 1:
        raise click.UsageError("A code has its own seed, kind and size. Give --code without them.")
    write: Callable[..., tuple[Path, str]] | None = find("content", rules, "generating:write_generated")
    if write is None:
        raise click.UsageError(f"The {rules} rules have no generator. Leave out --rules, for a battle.")
    try:
        return write(name, **given)
    except ContentError as error:
        raise click.UsageError(str(error)) from error
