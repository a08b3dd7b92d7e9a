"""A board as the rules see it, for `deeping inspect`."""

from typing import Any

from game.rules.battle.line_of_sight import sight
from game.rules.battle.terrain import Damage, Ground
from game.rules.board import Board
from game.rules.hexes import Hex


def describe(board: Board, origin: Hex | None = None) -> dict[str, Any]:
    """With an origin, also what a battle unit there would see and control, range aside."""
    hexes: dict[str, dict[str, Any]] = {board.name(hex): {"terrain": it} for hex, it in board.terrain.items()}
    if origin is not None:
        ground = Ground(board, Damage())
        for hex in board.terrain:
            if hex != origin:
                line = sight(ground, origin, hex)
                hexes[board.name(hex)] |= {
                    "sight": line.is_clear,
                    "cover": line.has_cover,
                    "zone": hex in ground.zone(origin),
                }
    return {
        "hexes": hexes,
        "hexsides": [{"between": [*map(board.name, it.between)], "kind": it.kind} for it in board.hexsides],
        "places": [
            {"name": it.name, "hex": board.name(it.hex)}
            | ({"mark": it.mark} if it.mark else {})
            | ({"region": it.region} if it.region else {})
            for it in board.places
        ],
        "areas": [{"name": it.name, "hexes": [*map(board.name, it.hexes)]} for it in board.areas],
    }
