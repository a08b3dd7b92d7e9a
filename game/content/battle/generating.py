"""What `deeping new --random` writes for these rules."""

from pathlib import Path
from random import randrange

from game.content.battle.generator.battles import keep
from game.content.battle.generator.recipe import KINDS, LAST_SEED, SHORT_SEEDS, SIZES, Recipe
from game.content.errors import ContentError
from game.content.name_matching import choose


def write_generated(
    name: str, seed: int | None = None, kind: str = "fortress", size: str = "medium", code: str | None = None
) -> tuple[Path, str]:
    if code is not None:
        recipe = Recipe.from_code(code)
    else:
        seed = randrange(SHORT_SEEDS) if seed is None else seed
        if not 0 <= seed <= LAST_SEED:
            raise ContentError(f"there is no such seed. Give a whole number from 0 to {LAST_SEED}.")
        recipe = Recipe(seed, choose(kind, KINDS, "kind"), choose(size, SIZES, "size"))
    return keep(recipe, name), f"a {recipe.size} {recipe.kind} with the code {recipe.code}"
