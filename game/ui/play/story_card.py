"""The card that tells a story event: its picture, title and lines, set clear of its place."""

from collections.abc import Callable
from functools import lru_cache
from time import monotonic

import pygame
from pygame import FRect, Surface

from game.rules.story_entries import StoryEntry
from game.ui.widgets import theme
from game.ui.widgets.backdrops import backdrop
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Button, Scroll, button, fitted_title
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.sprites import load_picture, picture_names

PICTURE_SHAPE = 320 / 200
_PICTURE_HEIGHT = 170
_WIDTH, _MARGIN, _PAD, _HEAD, _FOOT = 800, 14, 14, 38, 36
_MOST_SHARE = 0.48  # of the field's height: longer text scrolls
_LINES = theme.PROSE._replace(size=16.5)
# Seconds in which a click beside a new card is taken to have been meant for the map.
_STRAY_SECONDS = 1.0


@lru_cache(maxsize=16)
def _picture(name: str, size: tuple[int, int]) -> Surface:
    if name not in picture_names("story") and name in picture_names("backdrops"):
        return backdrop(name, size)
    name = name if name in picture_names("story") else "banner"
    return pygame.transform.smoothscale(load_picture("story", name, size), size)


def draw_picture(canvas: Canvas, name: str, corner: tuple[float, float], height: float) -> FRect:
    """A story's picture, or a place's, in a thin frame. With no name, it is the banner."""
    size = canvas.px(height * PICTURE_SHAPE), canvas.px(height)
    rect = canvas.blit(_picture(name, size), corner, "topleft")
    canvas.box(rect.inflate(2, 2), None, theme.DULL_GOLD, 2)
    return rect


class StoryCard:
    def __init__(self, entry: StoryEntry, place: Callable[[], FRect | None]) -> None:
        """`place` gives where on the screen it happened, if anywhere."""
        self.entry, self.place = entry, place
        self._scroll = Scroll()

    def draw(self, canvas: Canvas, field: FRect, go_on: Call, keys: str) -> FRect:
        entry, place = self.entry, self.place()
        width = min(_WIDTH, field.w - 2 * _MARGIN)
        room = width - _PICTURE_HEIGHT * PICTURE_SHAPE - 3 * _PAD - 8
        lines = canvas.height(entry.text, _LINES, room)
        tall = max(_PICTURE_HEIGHT, min(_HEAD + lines + _FOOT, field.h * _MOST_SHARE - 2 * _PAD))
        rect = FRect(0, 0, width, tall + 2 * _PAD).move_to(center=field.center)
        if place:
            for gap, colour in enumerate((theme.INK, *[theme.BRIGHT_GOLD] * 3, theme.INK)):
                canvas.box(place.inflate(1.6 * gap, 1.6 * gap), None, colour, place.w)
            rect.bottom = field.bottom - _MARGIN
            if place.bottom > rect.top:
                rect.top = field.top + _MARGIN
        else:
            canvas.box(field, (8, 8, 10, 150), radius=0)
        canvas.box(rect.inflate(8, 8), (0, 0, 0, 110), radius=13)
        canvas.box(rect, theme.BACK, theme.GOLD, 10)
        canvas.hit_area(HitArea(rect, entry.title, click=go_on))
        picture = draw_picture(
            canvas, entry.picture, (rect.x + _PAD, rect.centery - _PICTURE_HEIGHT / 2), _PICTURE_HEIGHT
        )
        words = FRect(picture.right + _PAD + 4, rect.y + _PAD + _HEAD, room, tall - _HEAD - _FOOT)
        fitted_title(canvas, entry.title, (words.x, words.y - _HEAD + 15), theme.TITLE, room)
        with self._scroll.area(canvas, words, lines - 1) as y:
            canvas.hit_area(HitArea(words, entry.title, click=go_on))
            canvas.paragraph(entry.text, (words.x, y), _LINES, room)
        foot = FRect(0, 0, 130, 30).move_to(bottomright=(rect.right - _PAD, rect.bottom - _PAD))
        button(canvas, foot, Button("Continue", go_on, keys, True))
        return rect


class StoryDialog(Dialog):
    """A card that waits for its reader. Unlike other dialogs, it leaves its place undimmed."""

    def __init__(self, card: StoryCard, field: Callable[[], FRect]) -> None:
        super().__init__(card.entry.title, ())
        self.card, self._field, self._opened = card, field, monotonic()

    def body_height(self, canvas: Canvas, width: float) -> float:
        return 0

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        with canvas.clipped(rect):
            self.card.draw(canvas, rect, self.close, "return space escape")

    def draw(self, canvas: Canvas) -> None:
        canvas.disable_input()
        canvas.hit_area(HitArea(canvas.rect, click=self._click_beside))
        self.draw_body(canvas, self._field() or canvas.rect)

    def _click_beside(self) -> None:
        if monotonic() > self._opened + _STRAY_SECONDS:
            self.close()
