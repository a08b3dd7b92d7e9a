"""Reads the style in which a map is painted, and checks the pictures that it asks for."""

from collections.abc import Iterable

from game.content.battlefield_art import props, style_of, styles
from game.content.errors import ErrorCollector, quoted
from game.content.name_matching import fold, near_miss
from game.content.tiled.document import Document
from game.rules.board import CITY_ART, Board
from game.rules.hexes import Hex


def read_style(document: Document, errors: ErrorCollector) -> str:
    written = document.properties.get("style", "")
    name = fold(written) or "country"
    if name in ("city", "country") or name in styles():
        return name
    cause = f"its style, {quoted(written)}, is not a known one, so it is painted as country"
    cure = f'Set the property "style" to "city" or "country", or for a battlefield to {_listed(styles())}.'
    errors.warn("the map", cause, _suggestion(name, styles()) or cure)
    return "country"


def check_art(board: Board, errors: ErrorCollector) -> None:
    """Warn of each picture that will not be drawn."""
    if "sky" in board.terrain.values():
        return
    if board.style == "city":
        _check_city_art(board, errors)
    elif style_of(board):
        for place in board.places:
            _check_prop(board, f"the place {quoted(place.name)}", place.art, [place.hex], errors)
        for area in board.areas:
            _check_prop(board, f"the area {quoted(area.name)}", area.art, area.hexes, errors)


def _check_city_art(board: Board, errors: ErrorCollector) -> None:
    choices = " or ".join(f'"{name}"' for name in CITY_ART)
    for place in board.places:
        if fold(place.art) not in ("", *CITY_ART):
            cause = f"a city has no picture called {quoted(place.art)}, so none is drawn"
            errors.warn(f"the place {quoted(place.name)}", cause, f'Set the property "art" to {choices}.')


def _check_prop(board: Board, where: str, art: str, hexes: Iterable[Hex], errors: ErrorCollector) -> None:
    """A prop is drawn only on the terrain that it looks like, so that the picture never belies the rules."""
    if not art:
        return
    prop = props().get(fold(art))
    if prop is None:
        cause = f"a battlefield has no picture called {quoted(art)}, so none is drawn"
        errors.warn(
            where, cause, _suggestion(art, props()) or f'Set the property "art" to {_listed(props())}.'
        )
    elif wrong := [hex for hex in hexes if not prop.suits(board.terrain[hex])]:
        cause = f"{quoted(art)} is not drawn on the {board.terrain[wrong[0]]} at hex {board.name(wrong[0])}"
        errors.warn(where, cause, f'Paint that hex as "{prop.terrain}".')


def _suggestion(name: str, known: Iterable[str]) -> str:
    meant = near_miss(name, known)
    return f'Did you mean "{meant}"?' if meant else ""


def _listed(names: Iterable[str]) -> str:
    return "one of " + ", ".join(sorted(names))
