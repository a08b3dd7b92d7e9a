"""Paints a cross-section above ground: the sky from night to dawn, far mountains, snow and hills."""

from collections.abc import Iterator
from random import Random

from pygame import FRect, Vector2

from game.rules.hexes import Hex
from game.ui.map.paint.cross_section.layout import SectionLayout
from game.ui.map.paint.marks import Colour, Mark, ZOrder, mix, ramp, spanning
from game.ui.map.paint.shapes import arc, jagged, moved, near, noise, rng_for, tapered
from game.ui.map.paint.woods import fir

# The sky from west to east, overhead and at the horizon.
ZENITH = ((10, 16, 40), (18, 30, 66), (36, 58, 108), (66, 100, 152), (112, 150, 188))
HORIZON = ((52, 76, 116), (84, 100, 146), (176, 146, 168), (250, 190, 150), (255, 226, 158))
STARLIGHT = (236, 240, 255)
SUNLIGHT = (255, 244, 206)
SNOW = ((206, 218, 242), (240, 234, 240), (255, 238, 220))
SNOW_SHADE = (34, 42, 84)
OUTCROP = (50, 48, 70)
TURF = ((40, 70, 66), (70, 100, 72), (128, 156, 82))
FAR_ROCK = (22, 28, 62)
# Each range behind, the furthest first: its share of the summit's height, and of the sky's colour.
RANGES = ((0.72, 0.76), (0.54, 0.62), (0.36, 0.5))
# The share of the summit's height at which snow begins, and the least height at which it can.
SNOWLINE = 0.5
LEAST_SNOWY = 7
# How far to either side a peak's snows may lie.
MASSIF = 24


def _eastness(section: SectionLayout, x: float) -> float:
    return (x - section.land.bounds.left) / section.land.bounds.w


def sky_colour(section: SectionLayout, at: Vector2) -> Colour:
    east, top = _eastness(section, at.x), section.land.bounds.top
    lowness = max(0, (at.y - top) / max(1, section.plain - top))
    return mix(ramp(ZENITH, east), ramp(HORIZON, east), 1.45 * lowness**1.15)


def air(section: SectionLayout, strip: FRect) -> Iterator[Mark]:
    """A strip's share of the opening above the skyline, and the stars and clouds in it."""
    rng = rng_for(strip.left, "air")
    line = [at for at in section.skyline if strip.left - 1 < at.x < strip.right + 1]
    if not line:
        return
    opening = [*line, Vector2(line[-1].x, strip.top), Vector2(line[0].x, strip.top)]
    yield spanning(ZOrder.OPEN_AIR, [opening]).fill([opening], (255, 255, 255))
    darkness = 1 - 1.5 * _eastness(section, strip.centerx)
    for size, count, alpha in ((0.022, 60, 0.55), (0.036, 14, 0.8), (0.06, 2, 1)):
        stars = [
            Vector2(rng.uniform(strip.left, strip.right), strip.top + 0.75 * strip.h * rng.random() ** 1.4)
            for _ in range(round(count * darkness))
        ]
        if stars:
            yield spanning(ZOrder.SKY, [stars]).discs([(at, size) for at in stars], STARLIGHT, alpha)
    if rng.random() > darkness * 0.9:
        yield _cloud(section, rng, Vector2(strip.centerx, strip.top + strip.h * rng.uniform(0.14, 0.45)))


def _cloud(section: SectionLayout, rng: Random, at: Vector2) -> Mark:
    """Long level streaks, lit from below."""
    glow = mix(ramp(HORIZON, _eastness(section, at.x) + 0.1), SUNLIGHT, 0.25)
    mark = Mark(ZOrder.CLOUD, at, 7)
    for _ in range(9):
        middle, reach = at + Vector2(rng.uniform(-3, 3), rng.uniform(-0.7, 0.7)), rng.uniform(1.2, 3.6)
        mark.blot(middle, reach, glow, rng.uniform(0.2, 0.45), flatness=rng.uniform(9, 18))
    return mark


def moon_and_sun(section: SectionLayout) -> Iterator[Mark]:
    bounds = section.land.bounds
    height = section.plain - bounds.top
    moon = Vector2(bounds.left + 0.05 * bounds.w, bounds.top + 0.5 * height)
    crescent = arc(moon, 0.9, -70, 150) + arc(moon + Vector2(-0.3, -0.25), 0.846, 131, -51)
    mark = Mark(ZOrder.SKY, moon, 4).blot(moon, 4, STARLIGHT, 0.13).discs([(moon, 0.9)], STARLIGHT, 0.07)
    yield mark.fill([crescent], SUNLIGHT)
    sun = Vector2(bounds.right - 0.045 * bounds.w, bounds.top + 0.47 * height)
    mark = Mark(ZOrder.SKY, sun, 8).blot(sun, 8, (255, 216, 150), 0.5).blot(sun, 2.6, SUNLIGHT, 0.8)
    yield mark.discs([(sun, 0.95)], (255, 253, 240))


def far_peaks(section: SectionLayout, strip: FRect, rank: int) -> Iterator[Mark]:
    """A peak of one of the ranges behind, which are lower towards the map's ends."""
    rng, (share, haze) = rng_for(strip.left, rank, "range"), RANGES[rank]
    x = rng.uniform(strip.left + 1, strip.right - 1)
    middling = 1 - 0.36 * (2 * _eastness(section, x) - 1) ** 2
    height = (section.plain - section.summit) * share * middling * rng.uniform(0.86, 1.08)
    top, drop = Vector2(x, section.plain - height), min(height, 7.5)
    west, east, spine = (
        jagged(rng, [top, top + Vector2(lean, 1) * drop], 0.13, 4)
        for lean in (-1.25, 1.25, rng.uniform(0, 0.3))
    )
    sky = sky_colour(section, top + Vector2(0, 3))
    body, outline = mix(FAR_ROCK, sky, haze), west[::-1] + east
    mark = spanning(ZOrder.RANGE, [outline]).fade([outline], body, mix(body, sky, 0.6), to_clear=True)
    cap = west[3::-1] + east[:4] + jagged(rng, [east[3], spine[2], spine[5], west[3]], 0.25, 2)
    mark.fill([cap], ramp(SNOW, _eastness(section, x)), 0.16 if rank < 2 else 0)
    yield mark.fade_out([west[::-1] + spine], FAR_ROCK, 0.3)


def foothills(section: SectionLayout, strip: FRect) -> Iterator[Mark]:
    """Wooded hills behind the plain, where the mountains leave them in view."""
    if all(section.surface(x) < section.plain - 6 for x in (strip.left - 1, strip.centerx, strip.right + 1)):
        return
    rng = rng_for(strip.left, "downs")
    haze = ramp(HORIZON, round(_eastness(section, strip.centerx)))
    turf = TURF[-1] if _eastness(section, strip.centerx) > 0.5 else TURF[0]
    for rank, (height, mist) in enumerate(((4.4, 0.5), (3, 0.26), (1.7, 0.04))):
        xs = [strip.left + (strip.w + 0.2) * i / 20 for i in range(21)]
        crest = [Vector2(x, section.plain - height * (1 + 0.3 * noise(Vector2(x, 0), 3.4, rank))) for x in xs]
        outline = [*crest, Vector2(xs[-1], section.plain + 1), Vector2(xs[0], section.plain + 1)]
        colour = mix(turf, haze, mist)
        size = 0.3 + 0.14 * rank
        trees = [
            [
                at + Vector2(-0.3, 0.3) * size,
                at - (0, size * rng.uniform(0.7, 1.3)),
                at + Vector2(0.3, 0.3) * size,
            ]
            for at in (near(rng, point, 0.2) + Vector2(0, 0.15) for point in crest[1:-1] * 2)
            if noise(at, 2, 7 + rank) > 0
        ]
        mark = spanning(ZOrder.HILLS, [outline, moved(crest, Vector2(0, -1))]).fill([outline], colour)
        yield mark.fill(trees, mix(colour, (14, 40, 40), 0.4))


def snows(section: SectionLayout, peak: Vector2) -> Iterator[Mark]:
    """A peak's cap, and the spurs that throw their shadows to the west."""
    rng = rng_for(peak.x, "snows")
    snowline = section.plain - max(LEAST_SNOWY, SNOWLINE * (section.plain - section.summit))
    others = [other.x for other in section.peaks if abs(other.x - peak.x) < 2 * MASSIF]
    line = [at for at in section.skyline if abs(at.x - peak.x) < MASSIF]
    line = [at for at in line if abs(at.x - peak.x) < min(abs(at.x - x) for x in others) + 2]
    slopes = [at for at in line if at.y < snowline]
    if len(slopes) > 8:
        hem = [
            Vector2(at.x + rng.uniform(0, 0.3), at.y + _snow_depth(rng, at, snowline, i))
            for i, at in enumerate(slopes[::3])
        ]
        cap = moved(slopes, Vector2(0, -0.6)) + jagged(rng, hem[::-1], 0.2, 2)
        yield spanning(ZOrder.SNOW, [cap]).fill([cap], ramp(SNOW, _eastness(section, peak.x)))
    drop = min(13, (section.plain - peak.y) * 0.6)
    spine = jagged(
        rng, [peak - (0, 0.6), peak + Vector2(0.06, 0.4) * drop, peak + Vector2(-0.1, 1) * drop], 0.2, 4
    )
    flank = [at - (0.3, 0.5) for at in line if at.x < peak.x and at.y < peak.y + drop]
    yield spanning(ZOrder.SPUR, [flank + spine]).fade_out([flank + spine], SNOW_SHADE, 0.56)
    for start in [*line[::6], *spine[5:20:4]]:
        if start.y < snowline + 1:
            yield _spur(rng, start, (start.x - peak.x) / 9, min(5.5, (section.plain - start.y) / 3.4))


def _snow_depth(rng: Random, at: Vector2, snowline: float, count: int) -> float:
    """Snow lies deepest under a summit, and reaches down in tongues."""
    return (snowline - at.y) * (rng.uniform(0.58, 0.8) if count % 2 else rng.uniform(0.44, 0.64))


def _spur(rng: Random, start: Vector2, lean: float, length: float) -> Mark:
    drift = -max(-0.7, min(0.7, lean)) * 0.5 + rng.uniform(-0.45, 0.45)
    run = Vector2(drift, 1) * length * rng.uniform(0.5, 1)
    crest = jagged(rng, [start, start + run], 0.2, 3)
    knee = start + run * 0.55 - (rng.uniform(0.15, 0.3) * length, 0)
    gully = jagged(rng, [start + run, knee, start], 0.2, 2)
    sunny = jagged(rng, [start + run, start + run * 0.5 + Vector2(0.17 * length, 0), start], 0.2, 2)
    crags = []
    for at in rng.sample(crest[1:], 4):
        crack = jagged(rng, [at, at + Vector2(-0.45, 0.6) * rng.uniform(0.4, 1.3)], 0.25, 2)
        crags.append(tapered(crack, rng.uniform(0.06, 0.2)))
    mark = spanning(ZOrder.SPUR, [crest, gully, sunny, *crags]).fade_out([crest + sunny], SNOW[-1], 0.42)
    return mark.fade_out([crest + gully], SNOW_SHADE, 0.6).fill([tapered(crest, 0.07), *crags], OUTCROP, 0.62)


def shoulder(section: SectionLayout, top: Vector2, foot: Vector2) -> Mark:
    """The spur of the mountain, behind the cut, that bears a flight of steps in the open."""
    rng, out = rng_for(top.x, top.y, "shoulder"), Vector2(foot.x - top.x, 0)
    edge = jagged(rng, [top + out * 2.2 - (0, 0.6), foot + out * 2.5], 0.2, 2)
    outline = [top - out * 2.5 - (0, 3.2), *edge, foot - out * 5]
    starts = [near(rng, top.lerp(foot, 0.3) + out * 0.4, 1.2) for _ in range(12)]
    clefts = [tapered(jagged(rng, [at, at + Vector2(0.1, 0.7)], 0.2, 2), 0.09) for at in starts]
    return spanning(ZOrder.SHOULDER, [outline]).fill([outline], (122, 106, 112)).fill(clefts, OUTCROP, 0.45)


def verge(section: SectionLayout, strip: FRect) -> Iterator[Mark]:
    """The light on the edge of the cut, and turf on the low ground."""
    rng = rng_for(strip.left, "verge")
    line = [at for at in section.skyline if strip.left - 0.2 <= at.x <= strip.right + 0.2]
    turf = ramp(TURF, _eastness(section, strip.centerx))
    if line:
        glow = ramp(HORIZON, _eastness(section, strip.centerx))
        yield spanning(ZOrder.VEIN, [line]).stroke([line], glow, 0.7, 0.16).stroke([line], glow, 0.16, 0.6)
    low = [at for at in line if at.y > section.plain - 1]
    if len(low) > 1:
        sod = moved(low, Vector2(0, -0.06)) + [at + Vector2(0, rng.uniform(0.16, 0.3)) for at in low[::-1]]
        yield spanning(ZOrder.FITTING, [sod]).fill([sod], turf)


def grove(section: SectionLayout, hex: Hex) -> Iterator[Mark]:
    rng = rng_for(hex, "grove")
    for across in (-0.55, 0.55, 0):
        tree = fir(rng, section.foot(hex) + Vector2(across, 0), rng.uniform(1.1, 1.6))
        tree.layer = ZOrder.FITTING
        yield tree
