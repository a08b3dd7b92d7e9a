"""Draws a roll: the feat die with its Eye and rune, and success dice with their icons."""

from functools import lru_cache

import pygame
from pygame import FRect, Surface

from game.rules.stances.rolls import EYE, ICON, RUNE, WEARY_FACES, Roll
from game.ui.stances.art import picture, svg_colour, svg_points
from game.ui.widgets import sprites, theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.theme import Colour

FEAT, _SUCCESS, _APART = 42, 29, 3
_IVORY, _JET = (240, 230, 204), (58, 34, 34)
_TUMBLES = 5


def width(roll: Roll) -> float:
    return len(roll.feats) * (FEAT + _APART) + len(roll.dice) * (_SUCCESS + _APART)


def draw_dice(canvas: Canvas, rect: FRect, roll: Roll, is_foe: bool, progress: float = 1) -> None:
    """In a row, tumbling until `progress` is 1. A die that does not count is faded."""
    shrink = min(1, rect.w / width(roll))
    x, turn = rect.centerx - width(roll) * shrink / 2, int(progress * _TUMBLES) * 5 * (progress < 1)
    for index, face in enumerate((*roll.feats, *roll.dice)):
        is_feat = index < len(roll.feats)
        size = (FEAT if is_feat else _SUCCESS) * shrink
        if is_feat:
            die = _feat((face + turn - 1) % 12 + 1, is_foe, canvas.px(size))
            counts = index == roll.feats.index(roll.feat)
        else:
            die = _success((face + turn - 1) % 6 + 1, is_foe, canvas.px(size))
            counts = not (roll.is_weary and face <= WEARY_FACES)
        if progress < 1:
            die = pygame.transform.rotozoom(die, (1 - progress) ** 2 * (280 + 60 * index), 1)
        elif not counts:
            die = die.copy()
            die.set_alpha(80)
        canvas.blit(die, (x + size / 2, rect.centery))
        x += size + _APART * shrink


def _colours(is_foe: bool) -> tuple[Colour, Colour]:
    return (_JET, theme.TEXT) if is_foe else (_IVORY, theme.INK)


@lru_cache(maxsize=72)
def _feat(face: int, is_foe: bool, size: int) -> Surface:
    body, ink = _colours(is_foe)
    edge = f'stroke="{svg_colour(body, 0.35 if is_foe else -0.55)}" stroke-width="3" stroke-linejoin="round"'
    angles = [180 + 72 * n for n in range(5)]
    shapes = [
        f'<polygon points="{svg_points((68, a), (96, a), (94, a + 36), (96, a + 72), (68, a + 72))}"'
        f' fill="{svg_colour(body, -shade)}" {edge}/>'
        for a, shade in zip(angles, (0.16, 0.32, 0.4, 0.24, 0.08), strict=True)
    ]
    top = svg_points(*((68, angle) for angle in angles))
    shapes.append(f'<polygon points="{top}" fill="{svg_colour(body)}" {edge}/>')
    die = picture("".join(shapes), (100, 100), (size, size))
    if face == EYE:
        mark = sprites.emblem("eye", round(size * 0.56), theme.ORANGE if is_foe else theme.RED)
    elif face == RUNE:
        mark = sprites.emblem("rune", round(size * 0.46), (150, 200, 255) if is_foe else (36, 84, 160))
    else:
        mark = sprites.rendered_text(str(face), "bold", round(size * 0.46), ink)
    die.blit(mark, mark.get_rect(center=die.get_rect().center))
    return die


@lru_cache(maxsize=48)
def _success(face: int, is_foe: bool, size: int) -> Surface:
    body, ink = _colours(is_foe)
    edge = theme.GOLD if face == ICON else theme.FAINT
    die = sprites.rounded((size, size), size // 5, body, edge, max(1, size // 14)).copy()
    mark = sprites.rendered_text(str(face), "bold", round(size * 0.66), ink)
    die.blit(mark, mark.get_rect(center=(size * (0.4 if face == ICON else 0.5), size * 0.5)))
    if face == ICON:
        die.blit(sprites.emblem("star", round(size * 0.42), theme.ORANGE), (size * 0.54, size * 0.08))
    return die
