"""The battlefields that come with the game."""

from functools import cache

from game.content.skirmish.battlefields import build_battlefield
from game.content.tiled import load_map
from game.files import MAPS
from game.rules.skirmish.battlefields import Battlefield


@cache
def bundled_battlefields() -> tuple[Battlefield, ...]:
    """By title, whatever its article."""
    paths = (MAPS / "battlefields").glob("*.tmx")
    fields = [build_battlefield(path.name, load_map(path).board) for path in paths]
    return tuple(sorted(fields, key=lambda field: field.board.title.removeprefix("The ").removeprefix("A ")))
