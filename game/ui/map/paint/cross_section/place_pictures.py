"""Paints the small picture at a place of a cross-section, chosen from assets/vignettes.toml by its `art`."""

import tomllib
from collections.abc import Iterator
from functools import cache

import msgspec
from pygame import Vector2

from game.files import ASSETS
from game.rules.board import Place
from game.ui.map.paint.cross_section import rock
from game.ui.map.paint.cross_section.halls import WALL_LIT
from game.ui.map.paint.cross_section.layout import SectionLayout
from game.ui.map.paint.drawings import UNIT, outlined
from game.ui.map.paint.marks import Colour, Mark, ZOrder, blot
from game.ui.map.paint.shapes import polar, rng_for

# How far from its place a drawing may reach.
REACH = 8.5


class PlacePicture(msgspec.Struct, forbid_unknown_fields=True):
    shapes: str = ""
    halves: str = ""
    glows: list[tuple[float, float, float, Colour]] = []
    ore: Colour | None = None


@cache
def load_pictures() -> dict[str, PlacePicture]:
    table = tomllib.loads((ASSETS / "vignettes.toml").read_text(encoding="utf-8"))
    return msgspec.convert(table, dict[str, PlacePicture])


def place_picture(section: SectionLayout, place: Place) -> Iterator[Mark]:
    art, foot = load_pictures().get(place.art.strip().casefold()), section.foot(place.hex)
    if art is None:
        return
    mark = Mark(ZOrder.PLACE_PICTURE, foot, REACH)
    for x, y, reach, colour in art.glows:
        at = foot + Vector2(x, y) * UNIT
        mark.blot(at, reach * UNIT, colour, 0.5)
        yield blot(ZOrder.GLARE, at, 2 * reach * UNIT, colour, 0.6)
    yield mark.drawing(outlined(art.halves, art.shapes, WALL_LIT), foot, UNIT)
    if art.ore:
        rng = rng_for(place.hex, "ore")
        for angle in (-160, -120, -70, -30, 25, 140):
            direction = polar(1, angle)
            yield rock.seam(rng, foot - (0, 1) + direction * 1.8, direction * rng.uniform(2, 3), art.ore, 0.9)
