"""Makes the ladder, hexside, gate or culvert itself the thing to click: a glow on it, and a hit area."""

from functools import lru_cache, partial

import pygame
from pygame import FRect, Surface, Vector2

from game.rules.battle.action_button import MapButton
from game.rules.battle.culvert import Blast
from game.rules.battle.ladders import RaiseLadder
from game.rules.battle.position import Battle
from game.rules.hexes import Layout
from game.rules.rule_set import Action
from game.ui.battle.controller import Controller
from game.ui.battle.ladders_and_gates import draw_ladder
from game.ui.battle.pieces import arrangement_of, ladder_ends, place_of
from game.ui.map.map_view import MapView
from game.ui.play.game_screen import Attempt
from game.ui.widgets import sprites, theme
from game.ui.widgets.canvas import HitArea

# In hex radii: the side of a hit area, and the size of a glow.
_HIT, _GLOW_LONG, _GLOW_WIDE = 0.46, 1.05, 0.66
_UNDER_PIECE = 2.5  # how much larger a glow is, to show round a unit in the tunnel
_LEAST_HIT = 14  # interface units
_GHOST_OPACITY = 0.7
_GLOW_STEPS = 7


def mark_name(battle: Battle, work: MapButton) -> str:
    return _name(battle.scenario.board.layout, work)


@lru_cache(maxsize=128)
def _name(layout: Layout, work: MapButton) -> str:
    name = layout.name
    return f"{work.label}: {' to '.join(dict.fromkeys((name(work.start.surface), name(work.end.surface))))}"


def _place(view: MapView, battle: Battle, work: MapButton) -> tuple[Vector2, Vector2]:
    """The middle of the thing that is worked on, and the way that it lies."""
    start, end = view.centre(work.start), view.centre(work.end)
    if start != end:
        return start.lerp(end, 0.5), (end - start).rotate(90)
    ground, tunnel = battle.ground, work.end.below
    if battle.stack(tunnel) and not work.end.level:
        return place_of(view, battle, tunnel), Vector2(1, 0)
    if work.end.level:
        mouth = max(
            ground.mouths(tunnel.surface), key=lambda hex: bool(ground.outer_hex(hex, tunnel.surface))
        )
        return end.lerp(view.centre(mouth), 0.5), (end - view.centre(mouth)).rotate(90)
    fallen = arrangement_of(view, battle, work.end).fallen
    return start + (fallen.center if fallen else (0, 0)), Vector2(1, 0)


def draw_glows(view: MapView, controller: Controller) -> None:
    """Under the pieces. A ladder that could be raised shows as a pale ghost."""
    for action, work in controller.siege_work.items():
        at, along = _place(view, controller.battle, work)
        radius = view.radius * (_UNDER_PIECE if isinstance(action, Blast) else 1)
        view.put(_glow(round(radius), round(along.angle_to((1, 0))) % 180), at)
        if isinstance(action, RaiseLadder):
            foot, top = ladder_ends(view, work.start, work.end)
            span = top - foot
            view.put(_ghost_ladder(round(span.x), round(span.y), view.radius), foot.lerp(top, 0.5))


def add_hit_areas(view: MapView, controller: Controller, attempt: Attempt) -> Action | None:
    """Returns the work that is pointed at, if any is."""
    canvas, pointed = view.canvas, None
    size = max(_LEAST_HIT, _HIT * view.radius / canvas.scale)
    for action, work in controller.siege_work.items():
        at, _ = _place(view, controller.battle, work)
        rect = FRect(0, 0, size, size).move_to(center=view.units(at))
        click = partial(attempt, partial(controller.play_or_propose, action))
        name = mark_name(controller.battle, work)
        if canvas.hit_area(HitArea(rect, name, click=click, right_click=controller.cancel, id=name)):
            pointed = action
    return pointed


def draw_pointed(view: MapView, battle: Battle, work: MapButton) -> None:
    at, _ = _place(view, battle, work)
    pygame.draw.aacircle(view.surface, theme.WHITE, at, view.radius * 0.36, max(2, view.radius // 18))


@lru_cache(maxsize=32)
def _glow(radius: int, degrees: int) -> Surface:
    size = Vector2(_GLOW_LONG, _GLOW_WIDE) * radius * sprites.OVERSAMPLE
    large = Surface(size, pygame.SRCALPHA)
    large.fill((*theme.BRIGHT_GOLD, 0))
    for step in range(_GLOW_STEPS):
        inset = size.y * 0.07 * step
        rect = large.get_rect().inflate(-inset, -inset)
        pygame.draw.rect(large, (255, 206, 64, 45 + 35 * step), rect, border_radius=rect.h // 2)
    return pygame.transform.rotozoom(large, degrees, 1 / sprites.OVERSAMPLE)


@lru_cache(maxsize=32)
def _ghost_ladder(across: int, down: int, radius: int) -> Surface:
    picture, half = Surface((3 * radius, 3 * radius), pygame.SRCALPHA), Vector2(across, down) / 2
    middle = Vector2(picture.get_rect().center)
    draw_ladder(picture, middle - half, middle + half, radius)
    picture.fill((110, 130, 190, 0), special_flags=pygame.BLEND_RGBA_ADD)
    picture.fill((255, 255, 255, round(255 * _GHOST_OPACITY)), special_flags=pygame.BLEND_RGBA_MULT)
    return picture
