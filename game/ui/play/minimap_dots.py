"""Where the pieces stand, as dots for a minimap or a save's picture."""

from functools import reduce

from game.rules.board import Board
from game.rules.hexes import Hex
from game.rules.nesting import nested_positions
from game.rules.registry import find
from game.rules.rule_set import Position, Side
from game.saves.format import SavedGame


def dots(position: Position) -> list[tuple[Hex, str]]:
    """Each occupied hex, and the id of the side there."""
    own = find("ui", position.scenario.rules, "map_tools:dots")
    return own(position) if own else []


def public_dots(game: SavedGame) -> tuple[Board, list[tuple[Hex, Side]]]:
    """The innermost map of a game, with only the pieces that both sides know of."""
    match, sides = game.match, [side.id for side in game.match.scenario.sides]
    known = [*nested_positions(reduce(match.rules.view, sides, match.position))]
    shown = next((position for position in reversed(known) if position.scenario.board.rows), known[0])
    return shown.scenario.board, [(hex, shown.scenario.side(id)) for hex, id in dots(shown)]
