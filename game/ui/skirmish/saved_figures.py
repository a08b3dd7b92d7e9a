"""The figures that a player has built for the arena, kept for next time."""

from typing import Literal

import msgspec

from game.rules.skirmish.figure_design import Design
from game.saves.json_file import JsonFile


class Figures(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1] = 1
    figures: tuple[Design, ...] = ()


FIGURES = JsonFile("figures", Figures)
