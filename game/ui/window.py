"""The window and the main loop."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

import pygame

from game.files import ASSETS, BadFile
from game.saves.format import SavedGame
from game.saves.settings import SETTINGS, Settings
from game.ui.app import App, Notice
from game.ui.kit.canvas import LEAST_LAYOUT, USUAL_WINDOW
from game.ui.rescue import rescue
from game.ui.routes import ROUTES

FRAMES_A_SECOND = 60
MISHAP = "Something went wrong"
_LONGEST_STEP = 0.1
_SHARE_OF_DESKTOP = 0.85
_REPEAT = (320, 70)  # milliseconds before a held key repeats, and between repeats
# Only keys that move something repeat. Space or Enter would run through a whole turn.
_REPEATING = {
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN),
    *(pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_TAB, pygame.K_BACKSPACE),
}
_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches the picture on a dense display
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
}


class NoDisplay(Exception):
    pass


class Window(pygame.Window):
    """Knows whether it fills the screen, and which keys are held."""

    def __init__(self, size: list[int]) -> None:
        super().__init__("Deeping", size, resizable=True, allow_high_dpi=True)
        self._is_full = False
        self._held: set[int] = set()

    def fill_screen(self, is_full: bool) -> None:
        if is_full and not self._is_full:
            self.set_fullscreen(desktop=True)
        elif self._is_full and not is_full:
            self.set_windowed()
        self._is_full = is_full

    def events(self) -> Iterator[pygame.Event]:
        for event in pygame.event.get():
            if event.type == pygame.KEYUP:
                self._held.discard(event.key)
            elif event.type == pygame.KEYDOWN and event.key not in _REPEATING:
                if event.key in self._held:
                    continue
                self._held.add(event.key)
            yield event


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
        app.speaker.close()
        pygame.display.quit()


def _loop(app: App, window: Window, game: SavedGame | None) -> None:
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


def _frame(app: App, window: Window, seconds: float) -> None:
    window.fill_screen(app.settings.full_screen)
    app.pointer.density = window.get_surface().width / window.size[0]
    for event in window.events():
        # A click or key is answered by what the events before it have put on screen.
        if app.is_stale and event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            app.draw(window.get_surface())
        app.handle(event)
    app.update(seconds)
    if app.is_stale:
        app.draw(window.get_surface())
        window.flip()
    app.speaker.open()  # after the first frame, which it would hold up


def _survive(app: App, window: Window, error: Exception) -> None:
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


def _open() -> Window:
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(error) from error
    if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise NoDisplay("there is no display")
    if pygame.display.get_driver() == "x11":
        # X takes a finished frame directly. By way of OpenGL it can cost 100 MB and most of a frame.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    desktop = pygame.display.get_desktop_sizes()[0]
    size = [
        max(least, int(most * _SHARE_OF_DESKTOP)) for least, most in zip(USUAL_WINDOW, desktop, strict=True)
    ]
    window = Window(size)
    window.minimum_size = LEAST_LAYOUT
    window.set_icon(pygame.image.load_sized_svg(ASSETS / "icon.svg", (64, 64)))
    pygame.key.start_text_input()
    pygame.key.set_repeat(*_REPEAT)
    return window
