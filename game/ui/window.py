"""The window and the main loop."""

import os
import sys
from contextlib import suppress

import pygame

from game.files import ASSETS, BadFile
from game.saves.format import SavedGame
from game.saves.settings import SETTINGS, Settings
from game.ui.app import App, Notice
from game.ui.kit.canvas import SMALLEST_WINDOW
from game.ui.rescue import rescue
from game.ui.routes import ROUTES

FRAMES_A_SECOND = 60
MISHAP = "Something went wrong"
_LONGEST_STEP = 0.1
_SHARE_OF_DESKTOP = 0.85
_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches the picture on a dense display
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
}


class NoDisplay(Exception):
    pass


def run(game: SavedGame | None, fault: BadFile | None = None) -> None:
    """Open the window on a game, or on the title screen, and return when it is closed.

    `fault` is a file that was asked for and could not be opened.
    """
    window = _open()
    # The computer thinks in a thread, which must hand the interpreter back often for smooth frames.
    sys.setswitchinterval(0.0005)
    app = App(ROUTES, Settings())
    with app.telling_faults():
        app.settings = SETTINGS.read()
    if fault:
        app.tell(fault)
    try:
        _loop(app, window, game)
    finally:
        pygame.display.quit()


def _loop(app: App, window: pygame.Window, game: SavedGame | None) -> None:
    clock = pygame.Clock()
    while app.is_running:
        try:
            if opening := game:
                game = None
                app.play(opening)
            # The wait is the clock's, since pygame's own wait for an event wakes a thousand times a second.
            _frame(app, window, min(clock.tick(FRAMES_A_SECOND) / 1000, _LONGEST_STEP))
        except Exception as error:
            _survive(app, window, error)


def _frame(app: App, window: pygame.Window, seconds: float) -> None:
    app.pointer.density = window.get_surface().width / window.size[0]
    for event in pygame.event.get():
        # A click or key is answered by what the events before it have put on screen.
        if app.is_stale and event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            app.draw(window.get_surface())
        app.handle(event)
    app.update(seconds)
    if app.is_stale:
        app.draw(window.get_surface())
        window.flip()


def _survive(app: App, window: pygame.Window, error: Exception) -> None:
    """Tell of an error on the title screen or, if that fails too, in the system's own box."""
    news = rescue(app.screen.game_in_play, error)
    try:
        app.start_over()
        app.show(Notice(MISHAP, news))
        window.get_surface().set_clip(None)
        app.draw(window.get_surface())
        window.flip()
    except Exception:
        with suppress(pygame.error):
            pygame.display.message_box(MISHAP, news, "error")
        sys.exit(1)


def _open() -> pygame.Window:
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(error) from error
    if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise NoDisplay("there is no display")
    desktop = pygame.display.get_desktop_sizes()[0]
    size = [
        max(least, int(most * _SHARE_OF_DESKTOP))
        for least, most in zip(SMALLEST_WINDOW, desktop, strict=True)
    ]
    window = pygame.Window("Deeping", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST_WINDOW
    window.set_icon(pygame.image.load_sized_svg(ASSETS / "icon.svg", (64, 64)))
    pygame.key.start_text_input()
    return window
