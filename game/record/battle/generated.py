"""How the record files generated battles: by kind and size, with feats that fit any of them."""

from functools import cache

from game.content.battle.generator.data_files import DATA
from game.content.battle.generator.recipe import Recipe
from game.content.schema import decode_table, read_toml
from game.record.subject import Subject
from game.rules.feats import Feat


def generated_subject(recipe: Recipe) -> Subject:
    """A code may hold a difficulty, and each has a record of its own. No scenario's id has a slash."""
    difficulty = f"/{recipe.difficulty:+}" if recipe.difficulty else ""
    return Subject(
        f"generated/{recipe.kind}/{recipe.size}{difficulty}",
        ("attacker", "defender"),
        ("Attacker", "Defender"),
        _feats()["field" if recipe.kind == "field" else "siege"],
        f"This record is for every {recipe.size} {recipe.kind}{' of this difficulty' if difficulty else ''}.",
    )


@cache
def _feats() -> dict[str, tuple[Feat, ...]]:
    return decode_table(dict[str, tuple[Feat, ...]], read_toml(DATA / "feats.toml"))
