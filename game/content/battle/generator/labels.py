"""Finds room on the map for its lettering."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.content.battle.generator.site import Site, apart
from game.rules.hexes import Hex
from game.rules.terrains import MASONRY

_LETTER = {1: 19, 2: 28, 3: 50}  # its width by a label's size, in hundredths of a hex
_FURTHEST = 7  # from what it names, squared, for each size
_CLUTTER = {"road": 3, "stream": 3, "bridge": 12, "village": 5, "dike": 4, "pillar": 8, "tomb": 8, "stair": 5}
_MISPLACED, _CROWDED, _UNDER_WALLS, _TITLE_STRAYS = 4, 5, 2, 12


class Lettering(NamedTuple):
    text: str
    hex: Hex
    size: int
    lies_on: str = ""  # the terrain that it names, if it should be written over that
    is_title: bool = False  # it names the whole map, and may go anywhere


def placed(site: Site, wanted: Iterable[Lettering]) -> list[Lettering]:
    """Each near its hex, and clear of the edges, the walls and the others. One with no room is left out."""
    free = {*site.hexes} - {*site.edge, *site.having(*MASONRY), *map(site.features.get, site.objectives)}
    clutter = {hex: _CLUTTER.get(site.terrain[hex], 0) for hex in site.hexes}
    for hex in site.having(*MASONRY):
        clutter |= {other: max(clutter[other], _UNDER_WALLS) for other in site.around[hex]}
    found = []
    for label in wanted:
        if span := min(_options(site, label, free, clutter), default=(0, []))[1]:
            found.append(label._replace(hex=span[len(span) // 2]))
            margin = [other for hex in span for other in site.around[hex]]
            free.difference_update(span, (hex for hex in margin if label.size > 1 or hex.r == span[0].r))
            clutter |= dict.fromkeys(margin, _CROWDED)
    return found


def _options(
    site: Site, label: Lettering, free: set[Hex], clutter: dict[Hex, int]
) -> Iterator[tuple[int, list[Hex]]]:
    """Each row of hexes that the label could lie on, after how badly it would."""
    reach = (len(label.text) * _LETTER[label.size] + 60) // 200
    for middle in site.hexes:
        away = apart(middle, label.hex)
        if middle in free and (label.is_title or away <= _FURTHEST * label.size + reach**2):
            span = [Hex(middle.q + step, middle.r) for step in range(-reach, reach + 1)]
            if free.issuperset(span):
                ground = label.lies_on or site.terrain[middle]
                faults = sum(clutter[hex] + _MISPLACED * (site.terrain[hex] != ground) for hex in span)
                gap = min(apart(hex, label.hex) for hex in span)
                yield faults + (away // _TITLE_STRAYS if label.is_title else away // 2 + 3 * gap), span
