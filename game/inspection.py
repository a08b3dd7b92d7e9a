"""Describes a board as JSON, as the rules see it, for `deeping inspect`."""

from typing import Any

from msgspec.structs import asdict

from game.rules.battle.line_of_sight import sight
from game.rules.battle.terrain import Damage, Ground
from game.rules.board import Board
from game.rules.hexes import Hex
from game.rules.terrains import Terrain


def describe(board: Board, origin: Hex | None = None) -> dict[str, Any]:
    """With an origin, also what a battle unit there would see and control, range aside."""
    hexes = {board.name(hex): dict[str, Any](terrain=terrain) for hex, terrain in board.terrain.items()}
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
        "hexsides": [
            {"between": [*map(board.name, side.between)], "kind": side.kind} for side in board.hexsides
        ],
        "places": [
            {"name": place.name, "hex": board.name(place.hex)}
            | ({"mark": place.mark} if place.mark else {})
            | ({"region": place.region} if place.region else {})
            | ({"battlefield": place.battlefield} if place.battlefield else {})
            for place in board.places
        ],
        "areas": [{"name": area.name, "hexes": [*map(board.name, area.hexes)]} for area in board.areas],
        "terrains": {name: _figures(board.kinds[name]) for name in sorted(set(board.terrain.values()))},
    }


def _figures(terrain: Terrain) -> dict[str, Any]:
    """Under the names of a tile's properties, with nothing left to a default."""
    return asdict(terrain) | {
        "cost": terrain.troop_cost(),
        "figure_cost": terrain.step_cost,
        "figure_blocks_sight": terrain.stops_missiles,
        "passage": terrain.is_passage,
        "painted_like": terrain.painted_like or terrain.name,
    }
