"""Says where a hex is, by the names of a board's places."""

from game.rules.board import Board, mid_sentence
from game.rules.hexes import Hex, distance

# A hex is described by the name of a place no more than this many hexes away.
_NEARBY = 2


def nearest_place(board: Board, hex: Hex, within: int = _NEARBY) -> tuple[str, bool] | None:
    """The name of the place nearby, if there is one, and whether this is its very hex."""
    place = board.nearest_place(hex)
    if place is None or distance(hex.surface, place.hex) > within:
        return None
    return mid_sentence(place.name), place.hex == hex


def place_near(board: Board, hex: Hex, within: int = _NEARBY) -> str:
    """Words such as "near the Keep" or "at 4,7"."""
    if hex.level:
        return "in the tunnel"
    name, is_there = nearest_place(board, hex, within) or (board.name(hex), True)
    return f"{'at' if is_there else 'near'} {name}"


def place_by(board: Board, hex: Hex) -> str:
    """Words such as "by the Keep" or "east of the Keep", however far off the nearest place is."""
    place = board.nearest_place(hex)
    if place is None:
        return f"at {board.name(hex)}"
    if distance(hex.surface, place.hex) <= 1:
        return f"by {mid_sentence(place.name)}"
    (column, row), (from_column, from_row) = board.layout.cell(hex), board.layout.cell(place.hex)
    east, south = column - from_column, row - from_row
    way = ("west", "east")[east > 0] if abs(east) >= abs(south) else ("north", "south")[south > 0]
    return f"{way} of {mid_sentence(place.name)}"
