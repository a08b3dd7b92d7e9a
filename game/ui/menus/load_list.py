"""The Load screen: preview, open, rename or delete a save."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from game.files import BadFile
from game.saves import play_by_file, save_folder
from game.saves.format import SaveSummary, read_game
from game.saves.save_folder import Slot
from game.ui.app import App, Screen
from game.ui.menus.page import page
from game.ui.menus.save_card import SaveCard
from game.ui.menus.title import Title
from game.ui.progress.waiter import Cancelled
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button, Scroll, button_row
from game.ui.widgets.dialogs import NameDialog, question
from game.ui.widgets.theme import BODY, SMALL, STRONG, TITLE

_ROW = 64
_LIST_WIDTH = 440
_BUTTONS = 40


class LoadList(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.came_from = app.screen
        self.chosen = 0
        self.card: SaveCard | None = None
        self._scroll = Scroll()
        self._list_height = 0.0
        self._read_saves()

    def draw(self, canvas: Canvas) -> None:
        room = page(canvas, "Saved games", 1160, self._back)
        foot = f"Kept in {save_folder.folder()}. To open a save from elsewhere, drop it on the window."
        canvas.text(foot, (room.x, room.bottom - 8), SMALL, width=room.w)
        room.h -= 28
        if not self.slots:
            canvas.text("Nothing is saved yet. A game saves itself each turn.", room.center, BODY, "center")
            return
        canvas.bind("up", partial(self._choose, self.chosen - 1))
        canvas.bind("down", partial(self._choose, self.chosen + 1))
        self._list_height = room.h
        with self._scroll.area(canvas, room.move_to(w=_LIST_WIDTH), _ROW * len(self.slots) - 8) as y:
            for index in range(len(self.slots)):
                row = FRect(room.x, y + index * _ROW, _LIST_WIDTH, _ROW - 8)
                if row.colliderect(room):
                    self._draw_row(canvas, row, index)
        self._draw_chosen(canvas, FRect(room.x + _LIST_WIDTH + 18, room.y, room.w - _LIST_WIDTH - 18, room.h))

    def _draw_row(self, canvas: Canvas, row: FRect, index: int) -> None:
        slot, is_chosen = self.slots[index], index == self.chosen
        about, name = slot.about, _name(slot)
        click = self._load if is_chosen and self.card else partial(self._choose, index)
        is_hot = canvas.hit_area(HitArea(row, f"{index + 1}. {name}", click=click))
        edge = theme.GOLD if is_chosen else None if about else theme.RED
        canvas.box(row, theme.RAISED if is_hot else theme.CARD, edge, 8)
        words, width = "Cannot be opened", row.w - 28
        if about:
            when = f"{about.saved.astimezone():%d %b, %H:%M}"
            width -= canvas.text(when, (row.right - 14, row.y + 19), SMALL, "midright").w + 10
            words = f"{about.title} · {about.status}"
            if name == save_folder.AUTOSAVE:
                name, words = about.title, f"{'Earlier autosave' if slot.later else name} · {about.status}"
        heading = STRONG._replace(size=16).in_(theme.MUTED if slot.later else theme.TEXT)
        canvas.text(name, (row.x + 14, row.y + 18), heading, width=width)
        style = SMALL if about else SMALL.in_(theme.BRIGHT_RED)
        canvas.text(words, (row.x + 14, row.y + 39), style, width=row.w - 28)

    def _draw_chosen(self, canvas: Canvas, rect: FRect) -> None:
        slot, card = self.slots[self.chosen], self.card
        name, inside = _name(slot), rect.inflate(-28, -28)
        canvas.box(rect, theme.CARD, radius=8)
        if card:
            card.draw(self.app, canvas, inside.move_to(h=inside.h - _BUTTONS))
        elif slot.about:
            canvas.text(name, (inside.x, inside.y + 18), TITLE, width=inside.w)
            canvas.text("It has not been read. Click it to read it.", (inside.x, inside.y + 56), BODY)
        else:
            canvas.text("Cannot be opened", (inside.x, inside.y + 18), TITLE)
            canvas.paragraph(f"{slot.path.name} {slot.problem}", (inside.x, inside.y + 48), BODY, inside.w)

        rename = NameDialog("Rename", name, "Rename", partial(self._rename, slot))
        warning = f"“{name}” will be gone for good."
        delete = question("Delete this save?", warning, "Delete", partial(self._delete, slot))
        buttons = [
            Button("Delete", partial(self.app.show, delete)),
            Button("Rename", partial(self.app.show, rename) if card else None, "f2"),
            self._replay_button(),
            Button("Open", self._load if card else None, "return", True),
        ]
        button_row(canvas, FRect(inside.x, inside.bottom - _BUTTONS, inside.w, _BUTTONS), buttons)

    def _replay_button(self) -> Button:
        game = self.card and self.card.game
        if game and play_by_file.is_sent_file(game) and not game.match.outcome:
            return Button("Replay", None, tip="This file was sent to someone. Open it, and then press R.")
        watch = partial(self.app.routes.replay, self.app, game, None, 0) if game else None
        return Button("Replay", watch, "r", tip="Step through this game from its beginning.")

    def _read_saves(self) -> None:
        self.slots = self.app.wait("Listing the saves", save_folder.slots)
        if self.slots:
            self._choose(self.chosen)

    def _choose(self, index: int) -> None:
        """Only the chosen save is read in full, so some errors are found only now."""
        self.chosen = index = min(max(index, 0), len(self.slots) - 1)
        slot, self.card = self.slots[index], None
        if slot.about:
            try:
                with suppress(Cancelled):
                    read = partial(_read_card, slot.path, slot.about)
                    self.card = self.app.wait("Reading the save", read, can_cancel=True)
            except BadFile as fault:
                self.slots[index] = Slot(slot.path, None, fault.problem)
        top = index * _ROW
        self._scroll.offset = min(max(self._scroll.offset, top + _ROW - 8 - self._list_height), top)

    def _back(self) -> None:
        """Return to the game that was left, or to a new title screen, whose Continue may have changed."""
        came_from = self.came_from
        self.app.go(Title if isinstance(came_from, Title) else lambda app: came_from)

    def _load(self) -> None:
        if self.card:
            self.app.play(self.card.game)

    def _rename(self, slot: Slot, name: str) -> None:
        self.app.wait("Renaming the save", partial(save_folder.rename, slot.path, name))
        self._read_saves()

    def _delete(self, slot: Slot) -> None:
        save_folder.delete(slot.path)
        self._read_saves()


def _read_card(path: Path, about: SaveSummary) -> SaveCard:
    return SaveCard(read_game(path), about)


def _name(slot: Slot) -> str:
    return slot.about.name if slot.about and slot.about.name else slot.path.name
