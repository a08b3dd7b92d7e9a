"""Draws what catapults have done: burning and burnt houses, and cracked walls."""

from functools import lru_cache

from pygame import Surface, Vector2

from game.rules.battle import burning, tables
from game.rules.battle.position import Battle
from game.ui.map.map_view import MapView
from game.ui.map.paint.palette import INK, STONE
from game.ui.map.paint.shapes import bend, jagged, polar, rng_for, spread
from game.ui.map.paint.sprites import SPRITES_KEPT, blank, sprite
from game.ui.map.paint.stones import boulders

# The tongues of a flame, from the outermost, each with its share of the flame's size.
_TONGUES = (((196, 44, 16), 1), ((255, 132, 28), 0.74), ((255, 226, 120), 0.42))
_EMBER, _SMOKE = (255, 120, 30), (46, 42, 44)
_SHAPES = 3  # so that neighbouring fires differ


def draw(view: MapView, battle: Battle) -> None:
    alight = burning.burning(battle)
    for hex in sorted(blaze.hex for blaze in battle.state.fires):
        if view.shows(at := view.centre(hex)):
            view.put(fire(view.radius, (hex.q - hex.r) % _SHAPES, hex in alight), at)
    for hex, points in battle.state.battered:
        view.put(_cracks(view.radius, tables.WALL_POINTS - points), view.centre(hex))


@lru_cache(maxsize=SPRITES_KEPT)
def fire(radius: int, shape: int, is_alight: bool) -> Surface:
    mark, rng = blank(1.5), rng_for("fire", shape)
    mark.blot(Vector2(), 1.05, INK, 0.85)
    beams = [[at, at + polar(0.26, rng.uniform(0, 180))] for at in spread(rng, Vector2(), 0.5, 9)]
    mark.stroke(beams, INK, 0.06)
    if not is_alight:
        return sprite(mark.discs([(at, 0.03) for at in spread(rng, Vector2(), 0.5, 5)], _EMBER, 0.7), radius)
    mark.blot(Vector2(), 1.25, _EMBER, 0.7)
    for step in range(4):
        mark.blot(Vector2(0.14 * step, -0.45 - 0.16 * step), 0.36 + 0.05 * step, _SMOKE, 0.55)
    for foot in sorted(spread(rng, Vector2(0, 0.22), 0.62, 8), key=lambda at: at.y):
        height, lean = rng.uniform(0.5, 0.8), rng.uniform(0, 0.2)
        for colour, share in _TONGUES:
            tip, half = foot + Vector2(lean, -height) * share, Vector2(0.36 * share, 0)
            mark.fill([[*bend(foot, foot - half, tip), *bend(tip, foot + half, foot)]], colour)
    return sprite(mark, radius)


@lru_cache(maxsize=SPRITES_KEPT)
def _cracks(radius: int, damage: int) -> Surface:
    mark, rng = blank(1.1), rng_for("cracks")
    ends = [polar(rng.uniform(0.7, 0.95), 137 * index) for index in range(3 + 3 * damage)]
    cracks = [jagged(rng, [Vector2(), end], 0.28, 3) for end in ends]
    mark.blot(Vector2(), 0.3 + 0.2 * damage, INK, 0.55).stroke(cracks, STONE, 0.08, 0.7).stroke(
        cracks, INK, 0.045
    )
    boulders(mark, rng, [(at, 0.08) for at in spread(rng, Vector2(), 0.8, 4 * damage)], STONE)
    return sprite(mark, radius)
