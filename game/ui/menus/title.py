"""The title screen."""

from functools import cached_property, lru_cache

from pygame import FRect

from game import __version__
from game.saves import shelf
from game.saves.format import read_game
from game.ui.app import Screen
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import SMALL, Style
from game.ui.kit.widgets import Button, button
from game.ui.paint.vista import vista

backdrop = lru_cache(maxsize=1)(vista)

_NAME = Style("display", 84, theme.GOLD)
_MOTTO = Style("italic", 19, theme.TEXT)
_ITEM = Style("semibold", 17)


class Title(Screen):
    @cached_property
    def latest(self) -> shelf.Slot | None:
        return shelf.latest()

    def draw(self, canvas: Canvas) -> None:
        app, latest = self.app, self.latest
        canvas.surface.blit(backdrop(canvas.surface.size))
        left, y = canvas.rect.w * 0.07, canvas.rect.h * 0.25
        canvas.text("Deeping", (left - 4, y), _NAME)
        canvas.text("Moria and the siege walls of Middle-earth", (left, y + 62), _MOTTO)

        y += 116
        if latest and latest.about:
            resume = Button("Continue", lambda: app.play(read_game(latest.path)), "return", True)
            button(canvas, FRect(left, y, 300, 46), resume, _ITEM)
            canvas.text(
                f"{latest.about.title} · {latest.about.status}", (left + 150, y + 60), SMALL, "center", 340
            )
            y += 80
        for item in (
            Button(
                "New battle", lambda: app.go(app.routes.picker), "n" if latest else "return n", not latest
            ),
            Button("Load", lambda: app.go(app.routes.load_list), "l"),
            Button("Rules", app.show_rules, "f1"),
            Button("Quit", app.quit),
        ):
            button(canvas, FRect(left, y, 300, 46), item, _ITEM)
            y += 56
        canvas.text(f"Version {__version__} · An unofficial fan work", (left, canvas.rect.h - 28), SMALL)
