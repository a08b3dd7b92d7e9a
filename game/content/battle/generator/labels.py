"""Finds room on the map for its lettering."""

from collections.abc import Iterable
from typing import NamedTuple

from game.content.battle.generator.site import Site, apart
from game.rules.board import MASONRY
from game.rules.hexes import Hex

_LETTER = {1: 19, 2: 28, 3: 50}  # its width by a label's size, in hundredths of a hex
_FURTHEST = 9  # from what it names, squared, for each size
_CLUTTER = {"road": 3, "stream": 3, "bridge": 12, "village": 5, "dike": 4, "pillar": 8, "tomb": 8, "stair": 5}
_MISPLACED, _CROWDED = 4, 4


class Lettering(NamedTuple):
    text: str
    hex: Hex
    size: int
    lies_on: str = ""  # the terrain that it names, if it should be written over that
    is_title: bool = False  # it names the whole map, and may go anywhere


def placed(site: Site, wanted: Iterable[Lettering]) -> list[Lettering]:
    """Each near its hex, and clear of the edges, the walls and the others. One with no room is left out."""
    barred = {*site.having(*MASONRY), *(site.features[role] for role in site.objectives)}
    lettered: set[Hex] = set()
    found = []
    for label in wanted:
        reach = (len(label.text) * _LETTER[label.size] + 60) // 200
        options = []
        for hex in (
            hex for hex in site.hexes if label.is_title or apart(hex, label.hex) <= _FURTHEST * label.size
        ):
            span = [Hex(hex.q + step, hex.r) for step in range(-reach, reach + 1)]
            if all(len(site.around.get(under, ())) == 6 and under not in barred for under in span):
                clutter = sum(_clutter(site, under, label, hex, lettered) for under in span)
                clutter += (
                    _CROWDED
                    * 2
                    * label.is_title
                    * sum(site.ward[under] > 0 and site.is_open(under) for under in span)
                    * bool(site.gates)
                )
                options.append(
                    (apart(hex, label.hex) // (12 if label.is_title else label.size) + clutter, hex, span)
                )
        if options:
            _, hex, span = min(options)
            found.append(label._replace(hex=hex))
            lettered.update(span)
            barred.update(span, (other for under in span for other in site.around[under] if label.size > 1))
            barred.update((Hex(span[0].q - 1, hex.r), Hex(span[-1].q + 1, hex.r)))
    return found


def _clutter(site: Site, hex: Hex, label: Lettering, middle: Hex, lettered: set[Hex]) -> int:
    terrain = site.terrain[hex]
    is_misplaced = terrain != (label.lies_on or site.terrain[middle])
    return (
        _CLUTTER.get(terrain, 0)
        + _MISPLACED * is_misplaced
        + _CROWDED * (not lettered.isdisjoint(site.around[hex]))
    )
