"""Reads the style in which a map is painted."""

from typing import get_args

from game.content.errors import ErrorCollector, quoted
from game.content.name_matching import fold
from game.content.tiled.document import Document
from game.rules.board import CITY_ART, Board, Style

STYLES: dict[str, Style] = {name: name for name in get_args(Style)}


def read_style(document: Document, errors: ErrorCollector) -> Style:
    name = document.properties.get("style", "")
    if fold(name) and fold(name) not in STYLES:
        cause = f"its style, {quoted(name)}, is not a known one, so it is painted as country"
        errors.warn("the map", cause, 'Set the property "style" to "city" or "country".')
    return STYLES.get(fold(name), "country")


def check_art(board: Board, errors: ErrorCollector) -> None:
    """Warn of each place in a city that asks for a picture which a city lacks."""
    if board.style != "city" or "sky" in board.terrain.values():
        return
    choices = " or ".join(f'"{name}"' for name in CITY_ART)
    for place in board.places:
        if fold(place.art) not in ("", *CITY_ART):
            cause = f"a city has no picture called {quoted(place.art)}, so none is drawn"
            errors.warn(f"the place {quoted(place.name)}", cause, f'Set the property "art" to {choices}.')
