"""Shows a file that the player is to send: its name, its folder, and buttons that lead to it."""

from pathlib import Path

import pygame
from pygame import FRect

from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, button_row
from game.ui.widgets.file_manager import reveal
from game.ui.widgets.problem_list import wrapped_path
from game.ui.widgets.theme import SMALL, STRONG

_TOOLS = 32


class FileBox:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.status = ""

    def height(self, canvas: Canvas, width: float) -> float:
        return canvas.height(self._folder(canvas, width), SMALL, width - 24) + 72 + _TOOLS

    def draw(self, canvas: Canvas, rect: FRect) -> float:
        """From the top of `rect`. Returns the y below the buttons, where the status is written."""
        folder = self._folder(canvas, rect.w)
        box = rect.move_to(h=42 + canvas.height(folder, SMALL, rect.w - 24))
        canvas.box(box, theme.INK, theme.DULL_GOLD)
        canvas.text(self.path.name, (box.x + 12, box.y + 19), STRONG.in_(theme.GOLD), width=box.w - 24)
        canvas.paragraph(folder, (box.x + 12, box.y + 32), SMALL, box.w - 24)
        tools = FRect(rect.x, box.bottom + 8, rect.w, _TOOLS)
        buttons = [
            Button("Open the folder", self._open_folder, "o"),
            Button("Copy the path", self._copy, "c"),
        ]
        button_row(canvas, tools, buttons)
        canvas.text(self.status, (rect.centerx, tools.bottom + 14), SMALL, "center", rect.w)
        return tools.bottom

    def _folder(self, canvas: Canvas, width: float) -> str:
        return "in " + wrapped_path(canvas, self.path.parent, width - 48)

    def _open_folder(self) -> None:
        self.status = "" if reveal(self.path) else "The folder could not be opened. Copy the path instead."

    def _copy(self) -> None:
        try:
            pygame.scrap.put_text(str(self.path))
            self.status = "The path is on the clipboard."
        except pygame.error as error:
            self.status = f"The path could not be copied ({error}). It is written above."
