"""Finds the hexes in a part of the map, so that drawing costs what shows and not what the map holds."""

from collections.abc import Collection, Iterator
from itertools import product

from pygame import Rect, Vector2

from game.rules.hexes import Hex, Layout
from game.ui.map import geometry
from game.ui.map.map_view import MapView


def hexes_round(layout: Layout, area: Rect, radius: int) -> Iterator[Hex]:
    """Those in an area, given in pixels of the whole map, and their neighbours. Some may be off the map."""
    (left, top), (right, bottom) = (
        layout.cell(geometry.hex_at(layout, Vector2(point) / radius))
        for point in (area.topleft, area.bottomright)
    )
    return (layout.hex(*cell) for cell in product(range(left - 2, right + 3), range(top - 2, bottom + 3)))


def in_view(view: MapView, region: Collection[Hex]) -> Collection[Hex]:
    """At least those hexes of a region that show, and their neighbours. `region` should be a set."""
    if len(region) * view.radius**2 < view.near.w * view.near.h / 2:
        return region
    near = hexes_round(view.layout, view.near.move(-view.offset), view.radius)
    return dict.fromkeys(hex for hex in near if hex in region)
