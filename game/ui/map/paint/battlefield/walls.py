"""Paints a battlefield's rock: its dark mass, and the faces that it turns to the open, dressed or rough."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from pygame import Vector2

from game.rules.hexes import Hex, neighbours
from game.ui.map.paint.battlefield.site import WHITE, Edge, Site
from game.ui.map.paint.marks import Colour, Mark, ZOrder, blot, mix
from game.ui.map.paint.palette import ABYSS, SHADOW
from game.ui.map.paint.shapes import SHADOWS, Points, closed, lump, moved, noise, rng_for, spread

# How deep a face is drawn: where it is seen from above, and more where it looks south, towards the viewer.
RIM, FACE = 0.3, 0.62
COURSES = (0, 0.27, 0.54, 0.8)


def rock(site: Site, hex: Hex) -> Iterator[Mark]:
    rng, middle, style = rng_for(hex, "rock"), site.land.centre(hex), site.style
    outline, edges = site.shape(hex)
    mass, top = Mark(ZOrder.CAVE, middle, 1.5), site.rock_top
    facets = [lump(rng, at, rng.uniform(0.3, 0.5), 5) for at in spread(rng, middle, 0.3 if edges else 0.6, 3)]
    mass.fill([outline], top).fill([moved(facet, SHADOWS * 0.09) for facet in facets], mix(top, ABYSS, 0.3))
    yield mass.fill(facets, mix(top, style.wall, 0.16 + 0.1 * noise(middle, 3)))
    if not edges:
        yield blot(ZOrder.GLOOM, middle, 2.3, mix(style.light, style.rock, 0.72), 0.8)
        return
    if feet := [edge for edge in edges if edge.beyond == "ground"]:
        shadow = Mark(ZOrder.CAVE_SHADOW, middle, 2)
        for width in (0.3, 0.7):
            shadow.stroke([moved(edge[:2], SHADOWS * width / 4) for edge in feet], SHADOW, width, 0.17)
        yield shadow
    mark, faces = Mark(ZOrder.CAVE_EDGE, middle, 1.6), _faces(site, hex)
    for edge, face in zip(edges, faces, strict=True):
        colour = mix(style.wall, style.rock, 0.12 - 0.12 * edge.outwards.y + 0.12 * edge.outwards.x)
        (_crag if style.is_rough else _ashlar)(mark, rng, face, colour)
    if not style.is_rough:
        mark.stroke([(face[2], face[3]) for face in faces], mix(style.trim, style.wall, 0.5), 0.07)
    yield mark.stroke([edge[:2] for edge in edges], ABYSS, 0.08, 0.9)


def hanging_place(site: Site, hex: Hex) -> Vector2:
    """The middle of the face of a hex of rock that shows best."""
    edges = [edge for edge in site.shape(hex).edges if edge.beyond == "ground"]
    if not edges:
        return site.land.centre(hex)
    southmost = max(edge.outwards.y for edge in edges)
    best = [edge for edge in edges if edge.outwards.y > southmost - 0.01]
    middles = ((edge.start + edge.end) / 2 + _back(edge.outwards) / 2 for edge in best)
    return sum(middles, Vector2()) / len(best)


def has_broad_face(site: Site, hex: Hex) -> bool:
    edges = site.shape(hex).edges
    return sum(edge.beyond == "ground" and edge.outwards.y > 0.95 for edge in edges) >= 3


def _back(outwards: Vector2) -> Vector2:
    """From the foot of a face to its top."""
    return -outwards * (RIM + FACE * max(0, outwards.y) ** 2)


def _faces(site: Site, hex: Hex) -> list[Points]:
    """Each edge's face: its foot's ends, then its top's. Faces meet at their tops as at their feet."""
    rocks = [other for other in (hex, *neighbours(hex)) if site.body(other) == "rock"]
    nearby: list[Edge] = [edge for other in rocks for edge in site.shape(other).edges]

    def top(foot: Vector2) -> Vector2:
        meeting = (
            e.outwards for e in nearby if min(foot.distance_to(e.start), foot.distance_to(e.end)) < 0.02
        )
        outwards = sum(meeting, Vector2())
        height = 1 + 0.35 * noise(foot, 0.4, 7) if site.style.is_rough else 1
        return foot + _back(outwards / (outwards.length() or 1)) * height

    return [[edge.start, edge.end, top(edge.end), top(edge.start)] for edge in site.shape(hex).edges]


def _ashlar(mark: Mark, rng: Random, face: Points, colour: Colour) -> None:
    """Courses of squared stone under a coping. A shallow face has room for one."""
    a, b, top_b, top_a = face
    shares = (*COURSES, 1) if a.distance_to(top_a) + b.distance_to(top_b) > 3 * RIM else (0, 1)
    beds = [(a.lerp(top_a, share), b.lerp(top_b, share)) for share in shares]
    mark.fade([face], mix(colour, SHADOW, rng.uniform(0.05, 0.2)), mix(colour, SHADOW, 0.5))
    joints = [
        (low[0].lerp(low[1], share), high[0].lerp(high[1], share))
        for number, (low, high) in enumerate(pairwise(beds))
        for share in [0.5 * (number % 2)]
    ]
    mark.stroke([*beds[1:], *joints], mix(colour, ABYSS, 0.75), 0.03)


def _crag(mark: Mark, rng: Random, face: Points, colour: Colour) -> None:
    """A rib of rock, lit on one side."""
    a, b, top_b, top_a = face
    foot, peak = a.lerp(b, rng.uniform(0.2, 0.8)), top_a.lerp(top_b, rng.uniform(0.2, 0.8))
    peak += (peak - foot) * rng.uniform(0, 0.25)
    rib, tone = [a, b, top_b, peak, top_a], mix(colour, SHADOW, rng.uniform(0.15, 0.45))
    mark.fill([rib], tone).fill([[foot, b, top_b, peak]], mix(colour, WHITE, rng.uniform(0, 0.14)))
    mark.stroke([closed(rib)], ABYSS, 0.025, 0.55)
