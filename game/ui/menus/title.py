"""The title screen."""

from functools import cached_property, lru_cache, partial

from pygame import FRect

from game import __version__
from game.rules.registry import find_all
from game.saves import lesson_progress, save_folder
from game.saves.record_file import read_or_empty
from game.ui.app import App, Screen
from game.ui.menus.title_backdrop import title_backdrop
from game.ui.play.settings_dialog import settings_button
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, button, columns
from game.ui.widgets.theme import SMALL, Style

backdrop = lru_cache(maxsize=1)(title_backdrop)

_NAME = Style("display", 84, theme.GOLD)
_MOTTO = Style("italic", 19, theme.TEXT)
_ITEM = Style("semibold", 17)


class Title(Screen):
    @cached_property
    def latest(self) -> save_folder.Slot | None:
        return save_folder.latest()

    @cached_property
    def is_newcomer(self) -> bool:
        return not lesson_progress.finished()

    @cached_property
    def run_buttons(self) -> list[Button]:
        """The way back to a run that is in hand."""
        record = read_or_empty()
        doors = find_all("ui", "run_entry:run_button").values() if record.run else ()
        return [door(self.app, record) for door in doors]

    def draw(self, canvas: Canvas) -> None:
        app = self.app
        canvas.surface.blit(backdrop(canvas.surface.size))
        left, y = canvas.rect.w * 0.07, min(canvas.rect.h * 0.25, canvas.rect.h - 490)
        canvas.text("Deeping", (left - 4, y), _NAME)
        canvas.text("Moria and the siege walls of Middle-earth", (left, y + 62), _MOTTO)

        y += 116
        if first := self._suggested_button():
            button(canvas, FRect(left, y, 300, 46), first[0], _ITEM)
            canvas.text(first[1], (left + 150, y + 60), SMALL, "center", 340)
            y += 80
        new = Button("New game", partial(app.go, app.routes.picker), "n" if first else "return n", not first)
        for row in (
            [new, *self.run_buttons],
            [Button("Lessons", partial(app.go, app.routes.lessons)), Button("Rules", app.show_rules, "f1")],
            [Button("Load", partial(app.go, app.routes.load_list), "l"), settings_button(app, "s")],
            [Button("Record", partial(app.go, _record_page)), Button("Quit", app.quit)],
        ):
            for cell, item in zip(columns(FRect(left, y, 300, 46), len(row), 10), row, strict=True):
                button(canvas, cell, item, _ITEM)
            y += 56
        canvas.text(f"Version {__version__} · An unofficial fan work", (left, canvas.rect.h - 28), SMALL)

    def _suggested_button(self) -> tuple[Button, str] | None:
        """The game that was left, or for a newcomer the first lesson, with a line to say what it is."""
        app, latest = self.app, self.latest
        if latest and latest.about:
            resume = Button("Continue", lambda: app.play(app.read_save(latest.path)), "return", True)
            return resume, f"{latest.about.title} · {latest.about.status}"
        if self.is_newcomer:
            begin = partial(app.go, lambda app: app.routes.lesson(app, ""))
            learn = Button("Learn to play", begin, "return", True)
            return learn, "New here? Storm a wall in three minutes."
        return None


def _record_page(app: App) -> Screen:
    from game.ui.menus.record_page import RecordPage  # it imports this file

    return RecordPage(app)
