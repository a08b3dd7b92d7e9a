"""Converts between hexes and points on the map. The unit is a hex's radius; x runs right and y down."""

import math
from itertools import islice

from pygame import FRect, Vector2

from game.rules.board import OFF_MAP, Board
from game.rules.hexes import Hex, Layout

ROOT3 = math.sqrt(3)


def centre(layout: Layout, hex: Hex) -> Vector2:
    if layout.axis == "y":
        return Vector2(ROOT3 * (hex.q + hex.r / 2), 1.5 * hex.r)
    return Vector2(1.5 * hex.q, ROOT3 * (hex.r + hex.q / 2))


def corners(layout: Layout, hex: Hex) -> list[Vector2]:
    """Clockwise. Corners i - 1 and i bound the side shared with neighbour i."""
    middle = centre(layout, hex)
    first = 30 if layout.axis == "y" else 60
    return [middle + Vector2(1, 0).rotate(first + 60 * i) for i in range(6)]


def side_ends(layout: Layout, a: Hex, b: Hex) -> tuple[Vector2, Vector2]:
    """The two corners that neighbouring hexes share, clockwise around `a`."""
    start, end = centre(layout, a), centre(layout, b)
    half = (end - start).rotate(90) / (2 * ROOT3)
    middle = (start + end) / 2
    return middle - half, middle + half


def hex_at(layout: Layout, point: Vector2) -> Hex:
    """The hex that holds a point, on the map or not."""
    along, across = (point.x, point.y) if layout.axis == "y" else (point.y, point.x)
    line = across / 1.5
    step = along / ROOT3 - line / 2
    q, r = (step, line) if layout.axis == "y" else (line, step)
    # In cube coordinates, round all three and give up the one that moved furthest.
    near_q, near_r, near_sum = round(q), round(r), round(q + r)
    off_q, off_r, off_sum = abs(near_q - q), abs(near_r - r), abs(near_sum - q - r)
    if off_q > off_r and off_q > off_sum:
        return Hex(near_sum - near_r, near_r)
    return Hex(near_q, near_sum - near_q if off_r > off_sum else near_r)


def bounds(board: Board) -> FRect:
    """The rectangle that holds every hex."""
    hexes = []
    for row, line in enumerate(board.rows):
        cols = [col for col, name in enumerate(line.split()) if name != OFF_MAP]
        # Where columns are staggered, the first odd and the first even one differ in height.
        ends = {
            col
            for odd in (0, 1)
            for side in (cols, cols[::-1])
            for col in islice((c for c in side if c % 2 == odd), 1)
        }
        hexes += [board.layout.hex(col, row) for col in ends]
    xs, ys = zip(*(centre(board.layout, hex) for hex in hexes), strict=True)
    box = FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return box.inflate((ROOT3, 2) if board.layout.axis == "y" else (2, ROOT3))
