"""Analyses a city: how many walls each hex lies behind, and where spurs of rock cut through them."""

from collections.abc import Callable
from functools import cached_property

from pygame import Vector2

from game.content.reachability import flood
from game.rules.board import WHITE_WALL, Board
from game.rules.hexes import Hex, distance, neighbours
from game.rules.terrains import MASONRY
from game.ui.map import geometry

SPUR_TERRAINS = frozenset({"rock", "floor"})
# These do not join the ground on one side of a wall to that on the other.
BARRIERS = frozenset({"rock", "water", "chasm", "fissure", "tower"})


class CityPlan:
    def __init__(self, board: Board) -> None:
        self._board = board
        sides = (*board.hexsides, *board.former_sides)
        self._defences = {side.between for side in sides if side.kind in ("parapet", "gate")}
        self.art = {place.hex: place.art.strip().casefold() for place in board.places if place.art}
        patches = [hex for hex, art in self.art.items() if art == WHITE_WALL]
        self.whitened = {hex for patch in patches for hex in board.terrain if distance(hex, patch) <= 2}

    def tier(self, hex: Hex) -> int:
        """How many walls stand between a hex and the open country. A wall counts itself."""
        return self._tiers.get(hex if hex in self._board.terrain else self._edge_nearest(hex), 0)

    @cached_property
    def spurs(self) -> dict[Hex, tuple[Hex, ...]]:
        """Each hex of a straight row of rock and tunnels within the walls, with its row from root to tip."""
        terrain = self._board.terrain
        found: dict[Hex, tuple[Hex, ...]] = {}
        seen: set[Hex] = set()
        for start, name in terrain.items():
            if name != "rock" or start in seen:
                continue
            row = sorted(_flood([start], lambda _, other: terrain.get(other) in SPUR_TERRAINS))
            seen.update(row)
            step = row[-1].q - row[0].q, row[-1].r - row[0].r
            is_straight = distance(row[0], row[-1]) == len(row) - 1 > 0 and 0 in (*step, sum(step))
            around = [other for hex in row for other in neighbours(hex) if other not in row]
            if is_straight and all(self._tiers.get(other) for other in around):
                if self._highest_beside(row[0]) < self._highest_beside(row[-1]):
                    row.reverse()
                found |= dict.fromkeys(row, tuple(row))
        return found

    @cached_property
    def heart(self) -> Vector2:
        """The point that the city circles: amid its highest tier, or well behind its only wall."""
        top = max(self._tiers.values(), default=0)
        hexes = sorted(hex for hex, tier in self._tiers.items() if tier == top)
        defended = {inner for _, inner in self._defences}
        walls = [hex for hex in hexes if hex in defended]
        middle = self._middle([hex for hex in hexes if hex not in defended] or hexes)
        return middle + (middle - self._middle(walls)) * 3 if top == 1 and walls else middle

    def outwards(self, point: Vector2) -> Vector2:
        """The unit vector that leads away from the heart."""
        away = point - self.heart
        return away.normalize() if away.length() > 0.01 else Vector2(1, 0)

    def level(self, hex: Hex) -> int:
        """A hex's tier, or for one in a spur the highest that it touches."""
        return self._highest_beside(hex) if hex in self.spurs and not self.tier(hex) else self.tier(hex)

    @cached_property
    def _tiers(self) -> dict[Hex, int]:
        terrain = self._board.terrain
        ground = {hex for hex, name in terrain.items() if name not in BARRIERS}

        def is_level(hex: Hex, other: Hex) -> bool:
            return other in ground and not {(hex, other), (other, hex)} & self._defences

        enclosed = _flood([inner for _, inner in self._defences if inner in ground], is_level)
        tiers: dict[Hex, int] = {}
        reached, tier = ground - enclosed, 0
        while reached:
            tiers |= dict.fromkeys(sorted(reached), tier)
            behind = [inner for outer, inner in self._defences if outer in reached and inner in ground]
            reached, tier = _flood([hex for hex in behind if hex not in tiers], is_level), tier + 1
        for tower in (hex for hex, name in terrain.items() if name == "tower"):
            around = [other for other in neighbours(tower) if other in ground and other in tiers]
            walls = [other for other in around if terrain[other] in MASONRY]
            tiers[tower] = max((tiers[other] for other in walls or around), default=0)
        return tiers

    def _edge_nearest(self, hex: Hex) -> Hex:
        """The hex whose terrain is carried on to one beyond the edge of the map."""
        layout, rows = self._board.layout, self._board.rows
        col, row = layout.cell(hex)
        row = min(max(row, 0), len(rows) - 1)
        return layout.hex(min(max(col, 0), rows[row].count(" ")), row)

    def _highest_beside(self, hex: Hex) -> int:
        return max(map(self.tier, neighbours(hex)))

    def _middle(self, hexes: list[Hex]) -> Vector2:
        return sum((geometry.centre(self._board.layout, hex) for hex in hexes), Vector2()) / (len(hexes) or 1)


def _flood(starts: list[Hex], joins: Callable[[Hex, Hex], bool]) -> set[Hex]:
    return flood(starts, lambda hex: (other for other in neighbours(hex) if joins(hex, other)))
