"""The Load list: open, rename or delete a save."""

from functools import partial

from pygame import FRect

from game.saves import shelf
from game.saves.format import read_game
from game.saves.shelf import Slot
from game.ui.app import App, Screen
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Spot
from game.ui.kit.dialogs import AskName, question
from game.ui.kit.theme import BODY, SMALL, STRONG
from game.ui.kit.widgets import Button, Scroll, button_row
from game.ui.menus.page import page
from game.ui.menus.title import Title

_ROW = 68


class LoadList(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.came_from = app.screen
        self.slots = shelf.slots()
        self._scroll = Scroll()

    def draw(self, canvas: Canvas) -> None:
        room = page(canvas, "Saved games", 900, self._back)
        canvas.text(f"Kept in {shelf.folder()}", (room.x, room.bottom - 8), SMALL, width=room.w)
        room.h -= 28
        if not self.slots:
            canvas.text("Nothing is saved yet. A game saves itself each turn.", room.center, BODY, "center")
        with self._scroll.area(canvas, room, _ROW * len(self.slots) - 8) as y:
            for index, slot in enumerate(self.slots):
                row = FRect(room.x, y + index * _ROW, room.w, _ROW - 8)
                if row.colliderect(room):
                    self._draw_slot(canvas, row, slot)

    def _draw_slot(self, canvas: Canvas, row: FRect, slot: Slot) -> None:
        about, width = slot.about, row.w - 320
        name = about.name if about and about.name else slot.path.name
        load = partial(self._load, slot) if about else None
        is_hot = canvas.spot(Spot(row, name, "" if about else f"It {slot.problem}", load))
        canvas.box(row, theme.CARD, theme.RED if not about else theme.DULL_GOLD if is_hot else None, 8)
        heading = f"{name}: {about.title}" if about and name in (shelf.AUTOSAVE, shelf.QUICK_SAVE) else name
        canvas.text(heading, (row.x + 16, row.y + 20), STRONG._replace(size=16), width=width)
        if about:
            words = f"{about.title} · {about.status} · {about.saved.astimezone():%d %b %Y, %H:%M}"
        else:
            words = f"It {slot.problem}"
        canvas.text(words, (row.x + 16, row.y + 42), SMALL, width=width)

        rename = AskName("Rename", name, "Rename", partial(self._rename, slot))
        delete = question(
            "Delete this save?", f"“{name}” will be gone for good.", "Delete", partial(self._delete, slot)
        )
        buttons = [
            Button("Open", load, is_primary=True),
            Button("Rename", partial(self.app.show, rename) if about else None),
            Button("Delete", partial(self.app.show, delete)),
        ]
        button_row(canvas, FRect(row.right - 290, row.y + 14, 276, 32), buttons)

    def _back(self) -> None:
        """To the game that was left, or to a fresh title screen, whose Continue may have changed."""
        came_from = self.came_from
        self.app.go(Title if isinstance(came_from, Title) else lambda app: came_from)

    def _load(self, slot: Slot) -> None:
        self.app.play(read_game(slot.path))

    def _rename(self, slot: Slot, name: str) -> None:
        shelf.rename(slot.path, name)
        self.slots = shelf.slots()

    def _delete(self, slot: Slot) -> None:
        shelf.delete(slot.path)
        self.slots = shelf.slots()
