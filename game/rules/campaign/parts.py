"""The games that a part may be: those of every rule set that has a `nesting.py`."""

import operator
from functools import reduce
from typing import TYPE_CHECKING

from game.rules.nesting import InnerGame
from game.rules.registry import find_all

PART_TYPES: dict[str, type[InnerGame]] = find_all("rules", "nesting:INNER_GAME")

if TYPE_CHECKING:
    PartGame = InnerGame
else:
    PartGame = reduce(operator.or_, PART_TYPES.values())  # msgspec tells them apart by their tags
