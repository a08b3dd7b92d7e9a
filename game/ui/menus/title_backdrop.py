"""Paints the title screen's backdrop: a besieged fortress just before dawn."""

from itertools import pairwise
from random import Random

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.map.paint.marks import Colour, Mark, ZOrder, canvas, for_screen, mix, render
from game.ui.map.paint.palette import FIRE, FLAME_HEART
from game.ui.map.paint.shapes import Points, arc, jagged, polar, rng_for, tapered
from game.ui.progress.background_task import BackgroundTask

# The picture's size in its own units. It is scaled to cover the window, and cropped.
WIDTH, HEIGHT = 160, 90
# A larger window gets a stretched picture, which keeps this quick.
MOST_PIXELS = 1920 * 1080
SKY_PIXELS = 400

NIGHT = (7, 9, 18)
SKY = ((0, (9, 13, 32)), (22, (24, 32, 68)), (40, (66, 60, 100)), (54, (176, 104, 96)), (70, (240, 168, 104)))
DAWN = (255, 206, 132)
MOONLIGHT = (150, 168, 214)
SNOW = (220, 196, 220)
STONE_TOP = (40, 46, 72)
STONE_FOOT = (116, 68, 46)
SILHOUETTE = (9, 8, 13)
SUNRISE = Vector2(100, 55)
WALL_TOP, WALL_FOOT = 60, 75
# Each range from the furthest: its skyline, and the colours of its top and its foot.
RANGES = (
    (
        ((62, 44), (72, 42), (82, 40), (98, 54), (110, 46), (124, 40), (160, 36)),
        (58, 54, 96),
        (150, 96, 106),
    ),
    (
        ((0, 30), (14, 36), (34, 27), (48, 35), (60, 27), (73, 41), (80, 46), (97, 62), (112, 56), (128, 34),
         (137, 26), (147, 9), (154, 18), (160, 15)),
        (26, 32, 62),
        (40, 38, 68),
    ),
)  # fmt: skip
CLIFFS = (
    ((0, 42), (16, 38), (32, 46), (47, 41), (58, 49), (65, 52), (69, 64), (76, 77), (82, 90), (0, 90)),
    ((160, 34), (155, 41), (151, 52), (150, 62), (145, 72), (141, 90), (160, 90)),
)
# From the back: left, right, top and foot.
TOWERS = (
    (135, 141, 34, 60),
    (122.5, 130.5, 20, 60),
    (117, 146, 44, 62),
    (113, 150, 53, 75),
    (110, 117, 47, 75),
    (139, 146, 48, 75),
    (82, 88, 53.5, 75),
)
GATE = Vector2(128, 68)
LADDERS = ((73, 3), (77.5, 2.2), (93, -2), (97, 2.4), (104, 2.8), (120, -2))
RANKS = 9
# The outline of a soldier's head and shoulders.
_SIDE = ((0.9, -0.4), (0.8, 1), (2, 1.6), (2.4, 6))
SOLDIER = (*((-x, y) for x, y in reversed(_SIDE)), (0, -1.5), *_SIDE)


def title_backdrop(size: tuple[int, int]) -> Surface:
    """The backdrop for a window of any size. Its left side is dark and calm, for the title and menu."""
    shrink = min(1, (MOST_PIXELS / max(1, size[0] * size[1])) ** 0.5)
    width, height = max(1, round(size[0] * shrink)), max(1, round(size[1] * shrink))
    scale = max(width / WIDTH, height / HEIGHT)
    area = Rect((WIDTH * scale - width) * 0.75, (HEIGHT * scale - height) * 0.7, width, height)

    def soft(mark: Mark, ground: Colour) -> Surface:
        """A mark with no sharp edges, painted small and stretched."""
        share = min(1, SKY_PIXELS / width)
        small = Rect(area.x * share, area.y * share, max(1, width * share), max(1, height * share))
        surface = canvas(small.size, ground)
        surface.blit(render([mark], small, scale * share))
        return pygame.transform.smoothscale(surface, area.size)

    rng = rng_for("vista")
    # The rasteriser works outside the interpreter's lock, so threads bring the title sooner.
    sky_mark = _sky(rng)
    sky = BackgroundTask(lambda cancelled: soft(sky_mark, NIGHT))
    shapes, glow = _mark(), _mark()
    _stars(rng, shapes)
    _mountains(rng, shapes)
    _fortress(rng, shapes, glow)
    _army(rng, shapes, glow)
    lights = BackgroundTask(lambda cancelled: (soft(glow, (0, 0, 0)), _menu_shade(area.size)))
    scene, picture, (glow_picture, shade) = render([shapes], area, scale), sky.result(), lights.result()
    picture.blit(scene)
    picture.blit(glow_picture, special_flags=pygame.BLEND_RGB_ADD)
    picture.blit(shade, special_flags=pygame.BLEND_RGB_MULT)
    picture = for_screen(picture)
    return picture if shrink == 1 else pygame.transform.smoothscale(picture, size)


def _mark() -> Mark:
    return Mark(ZOrder.STANDING, Vector2(), WIDTH)


def _box(left: float, top: float, right: float, foot: float) -> Points:
    return [Vector2(left, top), Vector2(right, top), Vector2(right, foot), Vector2(left, foot)]


def _menu_shade(size: tuple[int, int]) -> Surface:
    """A gradient that darkens the left side, behind the menu."""
    levels = (140, 136, 132, 136, 156, 210, 248, 255, 255, 255, 236)
    strip = canvas((len(levels), 1))
    for x, level in enumerate(levels):
        strip.set_at((x, 0), (level, level, min(255, level + 14)))
    return pygame.transform.scale(pygame.transform.smoothscale(strip, (size[0], 1)), size)


def _sky(rng: Random) -> Mark:
    mark = _mark()
    for (top, upper), (foot, lower) in pairwise(SKY):
        mark.fade([_box(-1, top - 0.5, WIDTH + 1, foot + 0.5)], upper, lower)
    mark.blot(SUNRISE, 46, (226, 120, 84), 0.5).blot(SUNRISE, 17, DAWN, 0.9)
    for _ in range(24):
        at, length = Vector2(rng.uniform(50, 160), rng.uniform(14, 46)), rng.uniform(8, 24)
        cloud = [
            at + Vector2(polar(length, turn).x, polar(length / 20, turn).y) for turn in range(0, 360, 20)
        ]
        warmth = 1 - at.distance_to(SUNRISE) / 48
        upper, lower = mix((22, 26, 56), (110, 72, 100), warmth), mix((44, 46, 84), (250, 160, 110), warmth)
        mark.fade([cloud], upper, lower, to_clear=True)
    return mark


def _stars(rng: Random, mark: Mark) -> None:
    for size, alpha, count in ((0.06, 0.4, 170), (0.09, 0.7, 50), (0.13, 0.9, 10)):
        stars = [Vector2(rng.uniform(0, WIDTH), 24 * rng.random() ** 1.6) for _ in range(count)]
        mark.discs([(star, size) for star in stars], (220, 228, 255), alpha)


def _mountains(rng: Random, mark: Mark) -> None:
    for outline, top, foot in RANGES:
        corners = [Vector2(point) for point in outline]
        skyline = jagged(rng, corners, 0.1, 4)
        hem = [Vector2(x, WALL_TOP + 4) for x in (WIDTH, corners[0].x)]
        mark.fade([skyline + hem], top, foot)
        for i in range(1, len(corners) - 1):
            if corners[i].y < min(corners[i - 1].y, corners[i + 1].y):
                # Each summit has a face turned to the dawn.
                side = 1 if corners[i].x < SUNRISE.x else -1
                ridge = skyline[16 * i :: side][:24]
                sway = ((0, 0), (0.6, 4), (-1.6, 8), (1.2, 13), (-1, 21))
                spine = jagged(rng, [ridge[0] + Vector2(side * x, y) for x, y in sway], 0.2, 2)
                mark.fade([ridge + spine[::-1]], mix(top, SNOW, 0.5), mix(top, foot, 0.7), to_clear=True)
                gullies = [
                    [ridge[j], ridge[j + 1], ridge[j] + Vector2(-side * 0.8, 3), ridge[j] + Vector2(side, 9),
                     ridge[j] + Vector2(-side * 1.8, 3.2)]
                    for j in (5, 9, 13)
                ]  # fmt: skip
                mark.fill(gullies, top, 0.5)


def _battlements(left: float, right: float, top: float) -> list[Points]:
    count = round((right - left) / 1.5)
    step = (right - left) / (count + 0.6)
    return [_box(left + i * step, top - 0.9, left + (i + 0.6) * step, top + 0.1) for i in range(count + 1)]


def _stonework(rng: Random, mark: Mark, left: float, right: float, top: float, foot: float) -> None:
    """A wall or tower: cold at the top, and lit by the fires at its foot."""
    upper = mix(STONE_TOP, NIGHT, 0.45 - top / 130)
    mark.fade([_box(left, top, right, foot)], upper, mix(STONE_TOP, STONE_FOOT, (foot - 55) / 20))
    for tone, alpha in ((NIGHT, 0.16), (MOONLIGHT, 0.08)):
        places = [
            (rng.uniform(left, right - 1.6), top + 0.8 * rng.randrange(int((foot - top) / 0.8)))
            for _ in range(int((right - left) * (foot - top) / 6))
        ]
        mark.fill([_box(x, y, x + 1.6, y + 0.7) for x, y in places], tone, alpha)
    mark.fill([_box(right - 2.2, top, right, foot)], NIGHT, 0.35)
    mark.fill([_box(left, top, left + 0.35, foot)], DAWN, 0.25)
    corbels = [
        _box(left + x * 1.1 + 0.2, top + 1.3, left + x * 1.1 + 0.8, top + 2.1)
        for x in range(int((right - left) / 1.1))
    ]
    mark.fill(corbels, NIGHT, 0.5)
    crown = [_box(left - 0.5, top, right + 0.5, top + 1.3), *_battlements(left - 0.5, right + 0.5, top)]
    mark.fill(crown, mix(upper, MOONLIGHT, 0.06))


def _torch(mark: Mark, glow: Mark, at: Vector2, size: float) -> None:
    flame = [at + Vector2(x, y) * size for x, y in ((0, 1), (-0.8, 0.1), (-0.4, -1), (0.5, -2.4), (0.8, 0))]
    mark.fill([flame], FIRE).discs([(at, size * 0.45)], FLAME_HEART)
    glow.blot(at, size * 7, (230, 104, 24), 0.2)


def _opening(at: Vector2, radius: float, height: float) -> Points:
    return [at + Vector2(-radius, height), *arc(at, radius, 180, 360), at + Vector2(radius, height)]


def _fortress(rng: Random, mark: Mark, glow: Mark) -> None:
    spears = [Vector2(rng.uniform(68, 110), WALL_TOP) for _ in range(46)]
    shafts = [[at, at + Vector2(rng.uniform(-0.3, 0.3), -rng.uniform(2.4, 3.6))] for at in spears]
    mark.stroke(shafts, SILHOUETTE, 0.1)
    defenders = [(at + Vector2(0.3, y), r) for at in spears for y, r in ((-1.5, 0.3), (-0.7, 0.55))]
    mark.discs(defenders, SILHOUETTE)
    _stonework(rng, mark, 62, 112, WALL_TOP, WALL_FOOT)
    for left, right, top, foot in TOWERS:
        _stonework(rng, mark, left, right, top, foot)
        count = max(1, int((right - left) / 11))
        for i in range(count):
            window = Vector2(left + (right - left - 1) * (i + 0.5) / count, top + 4.6)
            mark.fill([_opening(window, 0.22, 1.4)], FIRE)
            glow.blot(window, 2.2, (200, 96, 24), 0.22)
        _torch(mark, glow, Vector2(left + 1, top - 1.5), 0.3)

    left, right, top, _ = min(TOWERS, key=lambda tower: tower[2])
    peak = Vector2((left + right) / 2, top - 9)
    mark.stroke([[peak, peak + Vector2(0, 8.5)]], SILHOUETTE, 0.2)
    pennon = [peak + Vector2(-x * 0.6, 1.2 + polar(0.45, x * 50).y + x * 0.06) for x in range(13)]
    mark.fill([tapered(pennon, 2)], (40, 88, 66))
    mark.fill([_opening(GATE, 4.2, 7)], NIGHT, 0.35).fade([_opening(GATE, 3.2, 7)], NIGHT, (70, 32, 16))
    bars = [[GATE + Vector2(x, abs(x) / 2 - 3), GATE + Vector2(x, 7)] for x in range(-2, 3)]
    mark.stroke(bars, SILHOUETTE, 0.16)
    for side in (-1, 1):
        _torch(mark, glow, GATE + Vector2(side * 5.4, -1.5), 0.42)

    for outline in CLIFFS:
        edge = jagged(rng, [Vector2(point) for point in outline[:-1]], 0.16, 3)
        mark.fill([[*edge, Vector2(outline[-1])]], (21, 24, 42)).stroke([edge], MOONLIGHT, 0.14, 0.25)
    for x, lean in LADDERS:
        _ladder(rng, mark, Vector2(x, WALL_FOOT + 2), Vector2(x + lean, (WALL_TOP if x < 110 else 53) - 0.6))


def _ladder(rng: Random, mark: Mark, foot: Vector2, top: Vector2) -> None:
    half = Vector2(0.55, 0)
    count = int(foot.y - top.y)
    rungs = [[foot.lerp(top, i / count) + half * side for side in (-1, 1)] for i in range(count)]
    mark.stroke([[foot + half * side, top + half * side] for side in (-1, 1)] + rungs, SILHOUETTE, 0.2)
    for share in (rng.uniform(0.3, 0.45), rng.uniform(0.6, 0.85)):
        at = foot.lerp(top, share)
        limbs = [[at, at + Vector2(x, y)] for x, y in ((-0.4, 1.5), (0.6, 1), (-0.8, -1.2), (1, -1.1))]
        mark.stroke(limbs, SILHOUETTE, 0.34).discs([(at, 0.55), (at - (0, 0.9), 0.36)], SILHOUETTE)
        mark.stroke([[at + Vector2(1, -1.1), at + Vector2(1.6, -2.5)]], SILHOUETTE, 0.14)


def _army(rng: Random, mark: Mark, glow: Mark) -> None:
    """The besieging army, in ranks that are each nearer, larger and darker."""
    for x in range(78, 150, 11):
        glow.blot(Vector2(x, WALL_FOOT - 1), rng.uniform(9, 14), (190, 74, 18), 0.3)
    for rank in range(RANKS):
        nearness = rank / (RANKS - 1)
        y, size = WALL_FOOT - 0.6 + 14.5 * nearness**1.5, 0.3 + 0.75 * nearness**1.6
        colour = mix((44, 22, 20), SILHOUETTE, nearness**0.6)
        heads = [
            Vector2(x * size * 3.4 + rng.uniform(-size, size), y + rng.uniform(-size, size))
            for x in range(int(WIDTH / size / 3.4) + 2)
        ]
        heads = [head for head in heads if head.x > 72 - 75 * nearness]
        figures = [[head + Vector2(point) * size for point in SOLDIER] for head in heads]
        for x in range(84, WIDTH, 15):
            smoke = Vector2(x + rng.uniform(-6, 6), y + size)
            mark.blot(smoke, 2.5 + 5 * size, (214, 96, 36), 0.6 - 0.3 * nearness)
        bodies = _box(heads[0].x, y + 3 * size, WIDTH, min(HEIGHT + 1, y + 7))
        mark.fill(figures, colour).fill([bodies], colour)
        pikes = [
            [head + Vector2(1.4, 2) * size, head + Vector2(rng.uniform(0, 3.4), -rng.uniform(4, 9)) * size]
            for head in heads
            if rng.random() < 0.55
        ]
        mark.stroke(pikes, colour, size * 0.2)
        for _, tip in pikes:
            if rng.random() < 0.36 * min(1, (tip.x - 64) / 20):
                _torch(mark, glow, tip, 0.1 + size * 0.3)
            else:
                blade = [tip - (size * 0.3, 0), tip - (0, size * 1.6), tip + Vector2(size * 0.3, 0)]
                mark.fill([blade], colour)
