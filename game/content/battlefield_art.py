"""Reads the styles and props in which battlefields are painted, from assets/battlefields."""

import tomllib
from functools import cache
from typing import Literal

import msgspec

from game.content.name_matching import fold
from game.files import ASSETS
from game.rules.board import Board
from game.rules.hexes import Hex

Colour = tuple[int, int, int]
Paving = Literal["slabs", "tiles", "planks", "earth", "grass", "snow"]


class Surface(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    colour: Colour
    paving: Paving
    stone: tuple[float, float] = (0.62, 0.5)


class BattlefieldStyle(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """styles.toml explains the keys."""

    floor: Surface
    road: Surface | None = None
    clear: Surface = Surface((160, 176, 118), "grass")
    bridge: Surface | None = None
    wall: Colour
    rock: Colour
    trim: Colour
    is_rough: bool = msgspec.field(default=False, name="rough")
    light: Colour = (232, 232, 244)
    sky: Colour | None = None
    shallows: Colour = (112, 178, 186)
    deeps: Colour = (20, 52, 84)
    gulf: Colour = (5, 5, 9)
    mist: Colour = (34, 40, 60)
    pillar: str = "pillar"
    woods: str = "bushes"
    on_walls: tuple[str, ...] = ()
    on_floors: tuple[str, ...] = ()


class Prop(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """props.toml explains the keys."""

    terrain: str = ""
    shadow: float = 0
    flat: str = ""
    halves: str = ""
    shapes: str = ""
    shining: str = ""
    glow: Colour | None = None
    varies: bool = False
    faces_rock: bool = False

    def suits(self, terrain: str) -> bool:
        return self.terrain in ("", terrain)


@cache
def styles() -> dict[str, BattlefieldStyle]:
    return msgspec.convert(_table("styles"), dict[str, BattlefieldStyle])


@cache
def props() -> dict[str, Prop]:
    return msgspec.convert(_table("props"), dict[str, Prop])


def style_of(board: Board) -> BattlefieldStyle | None:
    """None unless it is painted as a battlefield, as a map must be to show heights or lamps."""
    if board.style == "country" and (board.heights or any(place.light for place in board.places)):
        return styles()["hall" if "floor" in board.terrain.values() else "dale"]
    return None if board.style in ("country", "city") else styles().get(board.style)


def named_art(board: Board) -> dict[Hex, str]:
    """The `art` at each hex that has any. A place's counts before an area's."""
    found = {hex: fold(area.art) for area in board.areas if area.art for hex in area.hexes}
    return found | {place.hex: fold(place.art) for place in board.places if place.art}


def _table(name: str) -> dict[str, object]:
    return tomllib.loads((ASSETS / "battlefields" / f"{name}.toml").read_text(encoding="utf-8"))
