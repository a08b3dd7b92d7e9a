"""The player's settings, kept between runs."""

from typing import Annotated, Literal

import msgspec

from game.saves.json_file import JsonFile

Scale = Literal["auto", 100, 125, 150, 175, 200, "largest"]
Scrolling = Literal["auto", "zoom", "pan"]
# So fast that any animation is over in one frame.
_AT_ONCE = 1_000_000


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1] = 1
    handover: bool = True  # a pause between two people's turns
    speed: Literal[1, 2, 4] = 1  # of animation
    animation: bool = True
    scale: Scale = "auto"  # of the interface, in hundredths
    full_screen: bool = False
    colour_blind: bool = False
    scrolling: Scrolling = "auto"  # what a wheel or two fingers do to a map
    volume: Annotated[int, msgspec.Meta(ge=0, le=100)] = 60

    @property
    def pace(self) -> int:
        """Seconds of animation that are shown in a second."""
        return self.speed if self.animation else _AT_ONCE


SETTINGS = JsonFile("settings", Settings)
