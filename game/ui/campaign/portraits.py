"""Draws a person of the roster: whole, wounded or fallen."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import FRect, Surface
from pygame.typing import Point

from game.rules.campaign.position import Campaign
from game.rules.campaign.scenario import Person
from game.ui.campaign import book
from game.ui.widgets import sprites, theme
from game.ui.widgets.canvas import Canvas

LINE_UP_HEIGHT = 68
_FACE, _STEP = 42, 62


def condition(campaign: Campaign, name: str) -> str:
    """Where a person fell, or that he is wounded. Nothing if he is well."""
    for part, result in zip(campaign.parts_begun, campaign.state.results, strict=False):
        if name in result.fallen:
            return f"Fell: {part.title}"
    return "Wounded" if name in campaign.wounded else ""


def draw_portrait(canvas: Canvas, campaign: Campaign, person: Person, at: Point, size: float) -> None:
    disc = FRect(0, 0, size, size).move_to(center=at)
    has_fallen, is_wounded = person.name in campaign.fallen, person.name in campaign.wounded
    rim = book.FADED if has_fallen else book.RUBRIC if is_wounded else theme.DULL_GOLD
    canvas.box(disc.inflate(4, 4), rim, radius=size)
    canvas.blit(_face(person.emblem, canvas.px(size), has_fallen=has_fallen), at)
    if has_fallen or is_wounded:
        mark, fill = ("skull", book.INK) if has_fallen else ("drop", book.RUBRIC)
        pip = sprites.pip("", canvas.px(max(size * 0.34, 15)), fill, theme.TEXT, mark)
        canvas.blit(pip, (disc.right - size * 0.12, disc.bottom - size * 0.14))


def draw_line_up(canvas: Canvas, rect: FRect, campaign: Campaign, people: Sequence[Person]) -> float:
    """Portraits side by side at the top of `rect`, with their names if there is room. Returns the y below."""
    step = min(_STEP, rect.w / max(len(people), 1))
    for index, person in enumerate(people):
        x = rect.centerx + step * (index - (len(people) - 1) / 2)
        draw_portrait(canvas, campaign, person, (x, rect.y + _FACE / 2), min(_FACE, step - 6))
        if canvas.width(person.name, book.ASIDE) <= step:
            canvas.text(person.name, (x, rect.y + _FACE + 11), book.ASIDE, "center")
    return rect.y + LINE_UP_HEIGHT * bool(people)


@lru_cache(maxsize=64)
def _face(emblem: str, pixels: int, *, has_fallen: bool) -> Surface:
    picture = sprites.emblem(emblem, pixels if sprites.has_portrait(emblem) else pixels * 2 // 3, theme.TEXT)
    return pygame.transform.grayscale(picture) if has_fallen else picture
