"""Draws what stands on the map: objectives, gates, ladders and stacks of units."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.battle.melee_targets import climber
from game.rules.battle.position import Battle, Gate, Ladder
from game.rules.battle.units import Unit
from game.rules.hexes import Hex, Layout, neighbours
from game.ui.battle import counters, fires_and_cracks
from game.ui.battle.ladders_and_gates import (
    draw_blocked_culvert,
    draw_bridge,
    draw_fallen_ladders,
    draw_gate,
    draw_ladder,
    tunnel_vault,
)
from game.ui.battle.point_tags import draw_point_tags
from game.ui.battle.stack_layout import Arrangement, Contents, Form, Slot, arrange
from game.ui.battle.strips import strip
from game.ui.map import geometry
from game.ui.map.map_view import MapView
from game.ui.widgets import sprites, theme
from game.ui.widgets.theme import Colour

# The size of a climber's token, in hex radii.
_TOKEN = 0.42
_NOTHING = Surface((0, 0))

# A picture, and how far its centre is from its hex's.
_Part = tuple[Surface, tuple[int, int]]


@dataclass
class Emphasis:
    """Which units to draw in some special way: by id, or as targets by hex."""

    selected: Collection[str] = ()
    ready: Collection[str] = ()
    spent: Collection[str] = ()
    obliged: Collection[str] = ()
    targets: Collection[Hex] = ()
    hidden: Collection[object] = field(default_factory=frozenset)  # units, and ladders as (foot, top)


class _Piece(NamedTuple):
    """One unit's picture, at a rectangle in pixels from its hex's centre."""

    face: counters.Face
    rect: tuple[int, ...]
    tilt: float
    glow: Colour | None


def place_of(view: MapView, battle: Battle, hex: Hex) -> Vector2:
    """Where a stack is drawn: its hex's centre, unless it shares the hex with a stack above or below."""
    middle = view.centre(hex)
    if not battle.stack(hex.below):
        return middle
    rects = [slot.rect for slot in arrangement_of(view, battle, hex.surface).slots if slot.unit.hex == hex]
    return middle + rects[0].unionall(rects).center if rects else middle


def ladder_ends(view: MapView, foot: Hex, top: Hex) -> tuple[Vector2, Vector2]:
    start, end = view.centre(foot), view.centre(top)
    return start.lerp(end, 0.28), start.lerp(end, 0.76)


def unit_rects(view: MapView, battle: Battle, hex: Hex) -> list[tuple[Unit, Rect]]:
    """Each unit in a hex or in the tunnel beneath it, with the pixels that its picture takes."""
    middle = _pixel(view.centre(hex))
    return [(slot.unit, slot.rect.move(middle)) for slot in arrangement_of(view, battle, hex.surface).slots]


def unit_at(view: MapView, battle: Battle, pixel: Vector2) -> Unit | None:
    """The unit whose picture is under a pixel, in a tunnel or above ground."""
    under = geometry.hex_at(view.layout, (pixel - view.offset) / view.radius)
    for hex in (under, *neighbours(under)):
        if (battle.stack(hex) or battle.stack(hex.below)) and view.centre(hex).distance_to(
            pixel
        ) < view.radius * 1.5:
            for unit, rect in unit_rects(view, battle, hex):
                if rect.collidepoint(pixel):
                    return unit
    return None


def draw_map_features(view: MapView, battle: Battle) -> None:
    """Fires, cracks, objectives, gates, blocked culverts and fallen ladders, which lie under the units."""
    state, scenario = battle.state, battle.scenario
    fires_and_cracks.draw(view, battle)
    for objective in scenario.objectives:
        view.ring([objective.hex], (*theme.GOLD, 150))
    for gate in state.gates:
        if gate.inner not in state.breached:
            ends = view.side_ends(gate.outer, gate.inner)
            draw_gate(view.surface, *ends, view.radius, gate.points, scenario.full_gate(gate.inner))
            view.covered.append(_square_between(*ends, view.radius * 0.6))
    for culvert in state.collapsed:
        middle = view.centre(culvert)
        mouths = [middle.lerp(view.centre(mouth), 0.5) for mouth in battle.ground.mouths(culvert)]
        draw_blocked_culvert(view.surface, middle, mouths, view.radius)
    for hex in dict.fromkeys(state.fallen_ladders):
        if room := arrangement_of(view, battle, hex).fallen:
            view.covered.append(room := room.move(_pixel(view.centre(hex))))
            draw_fallen_ladders(view.surface, room, state.fallen_ladders.count(hex), view.radius)


def draw_forces(view: MapView, battle: Battle, emphasis: Emphasis) -> None:
    """Raised ladders, tags of points, and the units, which nothing covers."""
    state, pictures = battle.state, []
    stacks = _stacks_kept(
        (battle.scenario.sides, battle.ground.board, view.radius, view.canvas.scale, theme.ORANGE),
        (
            tuple(state.units.values()),
            state.ladders,
            state.gates,
            state.fallen_ladders,
            tuple(state.attacked),
        ),
        tuple(map(frozenset, vars(emphasis).values())),
    )
    for hex in sorted(_held_hexes(battle)):
        if view.shows(middle := view.centre(hex)):
            if hex not in stacks:
                stacks[hex] = _standing_stack(view, battle, hex, emphasis)
                view.put(_NOTHING, middle)  # lets a `Recording` break off, if it is out of time
            area, parts = stacks[hex]
            view.covered.append(area.move(_pixel(middle)))
            pictures += [(picture, middle + offset) for picture, offset in parts]
    _draw_ladders(view, battle, emphasis)
    draw_point_tags(view, battle)
    for picture, at in pictures:
        view.put(picture, at)


@lru_cache(maxsize=4)
def _stacks_kept(*key: object) -> dict[Hex, tuple[Rect, list[_Part]]]:
    """A store for the stacks of one position, so that a move of the pointer does not work them out again."""
    return {}


def _standing_stack(view: MapView, battle: Battle, hex: Hex, emphasis: Emphasis) -> tuple[Rect, list[_Part]]:
    """The area that a hex's units take, from its centre, and their pictures."""
    layout, parts = arrangement_of(view, battle, hex), []
    rects = [slot.rect for slot in layout.slots]
    if layout.vault:
        rects.append(layout.vault)
        parts.append((tunnel_vault(layout.vault.size, layout.caption), layout.vault.center))
    if slots := [slot for slot in layout.slots if slot.unit.id not in emphasis.hidden]:
        parts.append(_picture_of(view, battle, layout.form, slots, emphasis))
    return rects[0].unionall(rects), parts


def draw_stack(view: MapView, battle: Battle, stack: Sequence[Unit], at: Vector2, opacity: float = 1) -> None:
    """Units away from their `place_of`: moving, fading, or as they would stand after a move.

    Those that leave a stack keep their sizes and their places in it.
    """
    hex, ids = stack[0].hex, {unit.id for unit in stack}
    layout = arrangement_of(view, battle, hex.surface)
    slots = [slot for slot in layout.slots if slot.unit.id in ids]
    if len(slots) == len(ids):
        at = at + view.centre(hex) - place_of(view, battle, hex)
    else:
        layout = _arranged(view, Contents(tuple(sorted(stack, key=lambda unit: not unit.is_leader))))
        slots = list(layout.slots)
    picture, offset = _picture_of(view, battle, layout.form, slots, Emphasis())
    view.put(picture, at + offset, opacity)


def _pixel(point: Vector2) -> tuple[int, int]:
    return round(point.x), round(point.y)


def _square_between(a: Vector2, b: Vector2, side: float) -> Rect:
    return Rect(_pixel((a + b) / 2), (0, 0)).inflate(side, side)


def _held_hexes(battle: Battle) -> set[Hex]:
    return {hex.surface for hex in {unit.hex for unit in battle.state.units.values()}}


def _way(layout: Layout, start: Hex, end: Hex) -> Vector2:
    return geometry.centre(layout, end) - geometry.centre(layout, start)


def _ladder_headings(view: MapView, battle: Battle, hex: Hex) -> dict[str, int]:
    """The units of a hex that are on ladders, and the way in degrees that each one's ladder leads."""
    return {
        unit.id: round(_way(view.layout, hex, ladder.top).as_polar()[1])
        for ladder in battle.state.ladders
        if ladder.foot == hex and (unit := climber(battle, ladder))
    }


def arrangement_of(view: MapView, battle: Battle, hex: Hex) -> Arrangement:
    """A stack stands back from its ladders and gates. Leaders are on top, and climbers next to the wall."""
    state = battle.state
    lean = _leans(view.layout, state.ladders, state.gates).get(hex, (0, 0))
    climbers = _ladder_headings(view, battle, hex)

    def order(unit: Unit) -> tuple[bool, bool]:
        return not unit.is_leader, (unit.id in climbers) != (lean[1] > 0)

    above, is_up = tuple(sorted(battle.stack(hex), key=order)), True
    if below := tuple(sorted(battle.stack(hex.below), key=order)):
        outer = (mouth for mouth in battle.ground.mouths(hex) if battle.ground.outer_hex(mouth, hex))
        is_up = all(_way(view.layout, hex, mouth).y <= 0 for mouth in outer)
    return _arranged(view, Contents(above, below, state.fallen_ladders.count(hex), lean, is_up))


@lru_cache(maxsize=4)
def _leans(
    layout: Layout, ladders: tuple[Ladder, ...], gates: tuple[Gate, ...]
) -> dict[Hex, tuple[int, int]]:
    """For each hex at a ladder or a gate, the signs of the way that leads from them."""
    ways: defaultdict[Hex, Vector2] = defaultdict(Vector2)
    for a, b in [(ladder.foot, ladder.top) for ladder in ladders] + [
        (gate.outer, gate.inner) for gate in gates
    ]:
        ways[a] += _way(layout, b, a)
        ways[b] += _way(layout, a, b)
    return {hex: ((way.x > 1) - (way.x < -1), (way.y > 0.5) - (way.y < -0.5)) for hex, way in ways.items()}


def _arranged(view: MapView, contents: Contents) -> Arrangement:
    return arrange(contents, view.radius, view.canvas.scale, view.layout.axis == "x")


def _picture_of(
    view: MapView, battle: Battle, form: Form, slots: Sequence[Slot], emphasis: Emphasis
) -> _Part:
    headings, pieces = _ladder_headings(view, battle, slots[0].unit.hex.surface), []
    for unit, rect, tilt in slots:
        is_spent, is_obliged = unit.id in emphasis.spent, unit.id in emphasis.obliged
        face = counters.marked_face(battle.scenario, unit, headings.get(unit.id), is_spent, is_obliged)
        pieces.append(_Piece(face, tuple(rect), tilt, _glow(unit, emphasis)))
    return _stack_picture(form, tuple(pieces), view.radius)


def _glow(unit: Unit, emphasis: Emphasis) -> Colour | None:
    if unit.id in emphasis.selected:
        return theme.BRIGHT_GOLD
    if unit.id in emphasis.ready:
        return theme.WHITE
    return theme.BRIGHT_RED if unit.hex in emphasis.targets else None


@lru_cache(maxsize=256)
def _stack_picture(form: Form, pieces: tuple[_Piece, ...], radius: int) -> _Part:
    rects, rim = [Rect(piece.rect) for piece in pieces], max(2, round(radius / 18))
    area = rects[0].unionall(rects).inflate(8 * rim + 2, 8 * rim + 2)
    picture = Surface(area.size, pygame.SRCALPHA)
    layers: tuple[list[tuple[Surface, Rect]], ...] = ([], [], [])
    for piece, rect in zip(pieces, rects, strict=True):
        corner = min(rect.h // 2, radius // 5) if not piece.face.is_cut else rim
        if "strip" in form:
            layers[0].append((sprites.rounded(rect.size, corner, (0, 0, 0, 110), None, 0), rect.move(1, rim)))
        if piece.glow:
            for layer, colour, reach in ((0, theme.INK, rim + 2), (1, piece.glow, rim + 1)):
                glow = sprites.rounded(
                    rect.inflate(2 * reach, 2 * reach).size, corner + reach, colour, None, 0
                )
                glow = pygame.transform.rotozoom(glow, piece.tilt, 1) if piece.tilt else glow
                layers[layer].append((glow, rect))
        layers[2].append((_piece_picture(form, piece, rect), rect))
    for part, rect in (entry for entries in layers for entry in entries):
        picture.blit(part, part.get_rect(center=rect.move(-area.x, -area.y).center))
    inked = picture.get_bounding_rect()
    return picture.subsurface(inked), inked.move(area.topleft).center


def _piece_picture(form: Form, piece: _Piece, rect: Rect) -> Surface:
    if form == "tile":
        return counters.tile(piece.face, rect.w)
    if form == "counter":
        return counters.full_counter(piece.face, rect.w, piece.tilt)
    return strip(piece.face, rect.w, rect.h, form == "named strip")


def _draw_ladders(view: MapView, battle: Battle, emphasis: Emphasis) -> None:
    """Each siege tower's bridge, and each raised ladder with a token of whoever is on it."""
    for ladder in battle.state.ladders:
        foot, top = ladder_ends(view, ladder.foot, ladder.top)
        if (ladder.foot, ladder.top) in emphasis.hidden or not view.shows(foot):
            continue
        (draw_bridge if ladder.tower else draw_ladder)(view.surface, foot, top, view.radius)
        view.covered.append(_square_between(foot, top, view.radius * 0.6))
        if (unit := climber(battle, ladder)) and unit.id not in emphasis.hidden:
            fill = counters.printed_face(battle.scenario, unit).fill
            token = _token(unit.emblem, theme.ORANGE if unit.is_disrupted else fill, view.radius)
            view.put(token, foot.lerp(top, 0.55))


@lru_cache(maxsize=64)
def _token(emblem: str, fill: Colour, radius: int) -> Surface:
    size = round(radius * _TOKEN)
    picture = sprites.rounded((size, size), size // 2, fill, theme.BRIGHT_GOLD, max(1, size // 14)).copy()
    counters.put(
        picture, sprites.emblem(emblem, round(size * 0.68), sprites.ink_on(fill)), size / 2, size / 2
    )
    return picture
