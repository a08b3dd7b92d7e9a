"""The figures that a player has built for the arena, kept for next time."""

from typing import Literal

import msgspec

from game.rules.skirmish.design import Design
from game.saves.kept import Kept


class Figures(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1] = 1
    figures: tuple[Design, ...] = ()


FIGURES = Kept("figures", Figures)
