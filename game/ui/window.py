"""The window and the main loop."""

import os
import sys

import pygame

from game.files import ASSETS
from game.saves.format import SavedGame
from game.saves.settings import SETTINGS, Settings
from game.ui.app import App
from game.ui.kit.canvas import SMALLEST_WINDOW
from game.ui.routes import ROUTES

FRAMES_A_SECOND = 60
# While nothing moves, the loop sleeps until an event comes, or this many milliseconds have passed.
_DOZE = 100
_LONGEST_STEP = 0.1
_SHARE_OF_DESKTOP = 0.85


class NoDisplay(Exception):
    pass


def run(game: SavedGame | None) -> None:
    """Open the window on a game, or on the title screen, and return when it is closed."""
    window = _open()
    # The computer thinks in a thread, which must hand the interpreter back often for smooth frames.
    sys.setswitchinterval(0.0005)
    app = App(ROUTES, Settings())
    with app.telling_faults():
        app.settings = SETTINGS.read()
    if game:
        app.play(game)

    clock = pygame.Clock()
    try:
        while app.is_running:
            app.update(min(clock.tick(FRAMES_A_SECOND) / 1000, _LONGEST_STEP))
            events = []
            if app.is_stale:
                app.draw(window.get_surface())
                window.flip()
            elif (event := pygame.event.wait(_DOZE)).type != pygame.NOEVENT:
                events.append(event)
            for event in (*events, *pygame.event.get()):
                # A click or key is answered by what the events before it have put on screen.
                if app.is_stale and event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
                    app.draw(window.get_surface())
                app.handle(event)
    except Exception:
        app.screen.keep()
        raise
    finally:
        pygame.display.quit()


def _open() -> pygame.Window:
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
    window = pygame.Window("Deeping", size, resizable=True)
    window.minimum_size = SMALLEST_WINDOW
    window.set_icon(pygame.image.load_sized_svg(ASSETS / "icon.svg", (64, 64)))
    pygame.key.start_text_input()
    return window
