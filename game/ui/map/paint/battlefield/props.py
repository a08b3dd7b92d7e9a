"""Paints a battlefield's props and the light of its lamps, from assets/battlefields/props.toml."""

from collections.abc import Iterator
from functools import lru_cache
from string import Template

from pygame import Vector2

from game.content.battlefield_art import BattlefieldStyle, Prop, props
from game.rules.board import Place
from game.rules.hexes import Hex
from game.ui.map.geometry import ROOT3
from game.ui.map.paint.battlefield import walls
from game.ui.map.paint.battlefield.site import WHITE, Site
from game.ui.map.paint.drawings import UNIT, outlined
from game.ui.map.paint.marks import Mark, ZOrder, blot, mix
from game.ui.map.paint.palette import SHADOW
from game.ui.map.paint.shapes import SHADOWS, near, rng_for
from game.ui.map.paint.time_of_day import TORCHLIGHT

# How far from its hex's centre a drawing may reach.
REACH = 3.2
# The shares of walls and of floors that have one of their style's ornaments.
WALL_SHARE, FLOOR_SHARE = 0.5, 0.09


def standing(site: Site, hex: Hex) -> Iterator[Mark]:
    """The props in a hex, or else perhaps an ornament."""
    rng, style, terrain = rng_for(hex, "prop"), site.style, site.land[hex]
    at = walls.hanging_place(site, hex) if terrain == "rock" else site.land.centre(hex)
    if found := site.props(hex):
        for prop in found:
            yield from _drawn(site, hex, prop, at)
    elif terrain == "rock" and style.on_walls and walls.has_broad_face(site, hex):
        if rng.random() < WALL_SHARE:
            yield from _drawn(site, hex, props()[rng.choice(style.on_walls)], at)
    elif terrain in ("floor", "clear") and style.on_floors and rng.random() < FLOOR_SHARE:
        yield from _drawn(site, hex, props()[rng.choice(style.on_floors)], near(rng, at, 0.3))


def lamplight(site: Site, lamp: Place) -> Mark:
    colour = next((prop.glow for prop in site.props(lamp.hex) if prop.glow), TORCHLIGHT)
    return blot(ZOrder.LAMPLIGHT, site.land.centre(lamp.hex), ROOT3 * (lamp.light + 0.5), colour, 0.95)


def _drawn(site: Site, hex: Hex, prop: Prop, at: Vector2) -> Iterator[Mark]:
    rng, land = rng_for(hex, "pose"), site.land
    pose = ""
    if prop.varies:
        size = rng.uniform(0.88, 1.08)
        pose = f"scale({size * rng.choice((-1, 1)):.2f} {size:.2f})"
    if prop.faces_rock and (rocks := land.beside(hex, {"rock"})):
        towards = sum((land.centre(rock) - at for rock in rocks), Vector2())
        pose = f"rotate({Vector2(0, -1).angle_to(towards if towards.length() > 0.1 else Vector2(1, 0)):.0f})"
    if prop.shadow:
        fall = at + SHADOWS * prop.shadow * 0.4
        yield Mark(ZOrder.SHADOW, fall, 1.5 * prop.shadow).blot(fall, 1.5 * prop.shadow, SHADOW, 0.6, 1.2)
    if prop.glow:
        yield blot(ZOrder.GLARE, at, 1.5, mix(prop.glow, WHITE, 0.4), 0.8)
        yield blot(ZOrder.FLAME, at - (0, 0.2), 1.3, prop.glow, 0.2)
    for layer, shapes in _layers(prop, site.style):
        yield Mark(layer, at, REACH).drawing(f'<g transform="{pose}">{shapes}</g>', at, UNIT)


@lru_cache(maxsize=64)
def _layers(prop: Prop, style: BattlefieldStyle) -> list[tuple[ZOrder, str]]:
    """A prop's drawings in a style's colours."""
    colours = {
        "stone": style.wall,
        "lit": mix(style.wall, WHITE, 0.4),
        "dark": mix(style.wall, SHADOW, 0.55),
        "trim": style.trim,
    }
    codes = {name: f"#{bytes(colour).hex()}" for name, colour in colours.items()}
    flat, halves, shapes, shining = (
        Template(text).substitute(codes) for text in (prop.flat, prop.halves, prop.shapes, prop.shining)
    )
    upright = outlined(halves, shapes, WHITE) if halves or shapes else ""
    layers = ((ZOrder.GRID, flat), (ZOrder.STANDING, upright), (ZOrder.FLAME, shining))
    return [(layer, drawing) for layer, drawing in layers if drawing]
