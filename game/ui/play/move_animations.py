"""Animations that every rule set uses: sliding along paths, flying, and the banner of a turn."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import pygame
from pygame import FRect, Vector2

from game.rules.hexes import Hex, distance
from game.rules.rule_set import Side
from game.ui.map.map_view import MapView
from game.ui.play.playback import Animation
from game.ui.widgets import theme
from game.ui.widgets.controls import badge

# Seconds.
_SLIDE, _SLIDE_PER_HEX, _STAGGER = 0.14, 0.06, 0.1
# Moves that end further apart than this are shown one after the other, so that the camera can follow.
_TOGETHER = 7


class Slide(NamedTuple):
    pieces: tuple[str, ...]
    path: tuple[Hex, ...]
    draw: Callable[[MapView, Vector2], None]

    @property
    def seconds(self) -> float:
        return _SLIDE + _SLIDE_PER_HEX * (len(self.path) - 1)


def ease(share: float) -> float:
    return pygame.math.smoothstep(0, 1, share)


def slide(coming: Iterable[Slide], place: Callable[[MapView, Hex], Vector2] = MapView.centre) -> Animation:
    """Neighbouring moves by different pieces overlap, each starting a little after the last."""
    slides: list[Slide] = []
    moving: set[str] = set()
    for move in coming:
        if moving & set(move.pieces) or (slides and distance(slides[0].path[-1], move.path[-1]) > _TOGETHER):
            break
        slides.append(move)
        moving.update(move.pieces)
    seconds = max(_STAGGER * index + move.seconds for index, move in enumerate(slides))

    def draw(view: MapView, progress: float) -> None:
        for index, move in enumerate(slides):
            along = ease((progress * seconds - _STAGGER * index) / move.seconds) * (len(move.path) - 1)
            start, end = (place(view, move.path[leg]) for leg in (math.floor(along), math.ceil(along)))
            move.draw(view, start.lerp(end, along % 1))

    return Animation(seconds, draw, slides[0].path[-1], frozenset(moving), len(slides))


def flight(start: Vector2, end: Vector2, share: float, rise: float = 0.16) -> Vector2:
    """A point on the arc of a missile."""
    height = math.sin(share * math.pi) * start.distance_to(end) * rise
    return start + (end - start) * share - Vector2(0, height)


def draw_banner(view: MapView, side: Side, words: str, progress: float) -> None:
    canvas = view.canvas
    drop = 70 * (ease(progress * 5) - ease(progress * 5 - 4))
    rect = FRect(0, 0, canvas.width(words, theme.TITLE) + 90, 54)
    rect.midbottom = view.rect.centerx, view.rect.top + drop
    canvas.box(rect, theme.GLASS, theme.GOLD, 10)
    badge(canvas, side, (rect.x + 34, rect.centery), 36)
    canvas.text(words, (rect.x + 64, rect.centery), theme.TITLE)
