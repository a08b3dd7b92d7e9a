"""What the screen needs to draw an action as a button on the map."""

from typing import NamedTuple

from game.rules.hexes import Hex


class MapButton(NamedTuple):
    """It stands on the line from `start` to `end`, or under that hex if they are the same."""

    label: str
    emblem: str
    tip: str
    start: Hex
    end: Hex
    wants_strongest: bool = False  # of several units that could do it; otherwise the weakest does
    is_aimed: bool = False  # the hex at `end` is the thing to click, when the unit is selected
    is_held_back: bool = False  # it can be done only once, so the queue of rolls does not suggest it
