"""Says where a hex is, by the names of a board's places."""

from game.rules.board import Board, mid_sentence
from game.rules.hexes import Hex, distance

# A hex is described by the name of a place no more than this many hexes away.
_NEARBY = 2


def nearest_place(board: Board, hex: Hex, within: int = _NEARBY) -> tuple[str, bool] | None:
    """The name of the place nearby, if there is one, and whether this is its very hex."""
    place = min(board.places, key=lambda place: distance(hex.surface, place.hex), default=None)
    if place is None or distance(hex.surface, place.hex) > within:
        return None
    return mid_sentence(place.name), place.hex == hex


def place_near(board: Board, hex: Hex, within: int = _NEARBY) -> str:
    """Words such as "near the Keep" or "at 4,7"."""
    if hex.level:
        return "in the tunnel"
    name, is_there = nearest_place(board, hex, within) or (board.name(hex), True)
    return f"{'at' if is_there else 'near'} {name}"
