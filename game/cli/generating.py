"""The options with which `deeping new` generates a battle."""

from collections.abc import Callable
from random import randrange

import click

from game.content.battle.generator.recipe import KINDS, LAST_SEED, SHORT_SEEDS, SIZES, Recipe
from game.content.errors import ContentError

_OPTIONS = (
    click.option("--random", "is_random", is_flag=True, help="Generate a battle."),
    click.option(
        "--seed", type=click.IntRange(0, LAST_SEED), metavar="N", help="Which one; by default, any."
    ),
    click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="[default: fortress]"),
    click.option("--size", type=click.Choice(SIZES, case_sensitive=False), help="[default: medium]"),
    click.option("--code", metavar="CODE", help="Generate the battle that has this code."),
)


def recipe_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def recipe_from(
    rules: str, is_random: bool, seed: int | None, kind: str | None, size: str | None, code: str | None
) -> Recipe | None:
    """None if no generated battle is asked for."""
    has_wishes = (seed, kind, size) != (None, None, None)
    if code is None and not is_random:
        if has_wishes:
            raise click.UsageError("--seed, --kind and --size are for a generated battle. Add --random.")
        return None
    if rules != "battle":
        raise click.UsageError("Only a battle can be generated. Leave out --rules.")
    if code is None:
        usual = Recipe(randrange(SHORT_SEEDS) if seed is None else seed)
        return usual._replace(kind=kind or usual.kind, size=size or usual.size)
    if has_wishes:
        raise click.UsageError("A code has its own seed, kind and size. Give --code alone.")
    try:
        return Recipe.from_code(code)
    except ContentError as error:
        raise click.BadParameter(str(error), param_hint="--code") from error
