"""The running program, less its window: one screen, any dialogs over it, and the settings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Event, Surface

from game.files import BadFile
from game.saves.format import SavedGame
from game.saves.settings import SETTINGS, Settings
from game.ui.kit.canvas import Call, Canvas, Spot
from game.ui.kit.dialogs import Dialog, Message, question
from game.ui.kit.pointer import Pointer, key_of
from game.ui.kit.widgets import note


class Screen(ABC):
    def __init__(self, app: "App") -> None:
        self.app = app

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def update(self, seconds: float) -> bool:
        """Let time pass. Returns whether anything is moving, so that the frame must be drawn again."""
        return False

    def keep(self) -> None:  # noqa: B027
        """Save whatever would be lost by leaving."""


class Routes(NamedTuple):
    """How each screen is made, so that screens lead to each other without importing each other."""

    title: Callable[["App"], Screen]
    picker: Callable[["App"], Screen]
    load_list: Callable[["App"], Screen]
    game: Callable[["App", SavedGame], Screen]


class App:
    screen: Screen

    def __init__(self, routes: Routes, settings: Settings, *, in_hurry: bool = True) -> None:
        self.routes = routes
        self.settings = settings
        self.in_hurry = in_hurry  # whether pictures may be rough at first, to keep frames short
        self.dialogs: list[Dialog] = []
        self.pointer = Pointer()
        self.canvas = Canvas(Surface((1, 1)), self.pointer.at)
        self.is_running = True
        self.is_stale = True
        self.screen = routes.title(self)

    # What screens ask for

    def show(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self.is_stale = True

    def go(self, route: Callable[["App"], Screen]) -> None:
        self._leave(lambda: setattr(self, "screen", route(self)))

    def play(self, game: SavedGame) -> None:
        self.go(lambda app: self.routes.game(app, game))

    def quit(self) -> None:
        self._leave(lambda: setattr(self, "is_running", False))

    def change_settings(self, **changes: object) -> None:
        self.settings = replace(self.settings, **changes)
        SETTINGS.write(self.settings)

    def _leave(self, then: Call) -> None:
        try:
            self.screen.keep()
        except BadFile as fault:
            self.show(question("The game is not saved", str(fault), "Leave anyway", then, "Stay"))
        else:
            then()

    # What the main loop asks for

    def handle(self, event: Event) -> None:
        canvas = self.canvas
        with self.telling_faults():
            if event.type == pygame.QUIT:
                self.quit()
            elif event.type == pygame.KEYDOWN and (call := canvas.keys.get(key_of(event))):
                call()
            elif event.type == pygame.TEXTINPUT and canvas.typing:
                canvas.typing(event.text)
            else:
                self.pointer.handle(event, canvas)
        self.dialogs = [dialog for dialog in self.dialogs if dialog.is_open]
        self.is_stale = True

    def update(self, seconds: float) -> None:
        if not self.dialogs:
            with self.telling_faults():
                self.is_stale |= self.screen.update(seconds)

    def draw(self, surface: Surface) -> None:
        was_hot = self._hot()
        self.is_stale = False
        canvas = self.canvas = Canvas(surface, self.pointer.at, was_hot)
        self.screen.draw(canvas)
        if self.dialogs:
            self.dialogs[-1].draw(canvas)
        hot = self._hot()
        if hot and hot.tip and not (hot.click and self.pointer.has_just_clicked):
            is_low = hot.rect.bottom > canvas.rect.h - 90
            at = (self.pointer.at.x, hot.rect.top - 6 if is_low else hot.rect.bottom + 6)
            note(canvas, hot.tip, at, "midbottom" if is_low else "midtop", canvas.rect)
        self.is_stale |= (hot and (hot.rect, hot.name)) != (was_hot and (was_hot.rect, was_hot.name))

    def _hot(self) -> Spot | None:
        return None if self.pointer.is_dragging else self.canvas.spot_at(self.pointer.at)

    @contextmanager
    def telling_faults(self) -> Iterator[None]:
        """A file that fails is told at once, and play goes on."""
        try:
            yield
        except BadFile as fault:
            self.show(Message("Trouble with a file", f"{fault.path}\n\nIt {fault.problem}"))
