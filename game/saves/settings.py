"""The player's settings, kept between runs."""

from typing import Literal

import msgspec

from game.saves.kept import Kept


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1] = 1
    handover: bool = True  # a pause between two people's turns
    speed: Literal[1, 2, 4] = 1  # of animation


SETTINGS = Kept("settings", Settings)
