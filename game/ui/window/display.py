"""The system's window: opening it, its place, full screen, key repeat and text input."""

import os
from collections.abc import Iterator

import pygame
from pygame import Rect

from game.files import ASSETS
from game.ui.window.placement import Placement, least_size, opening_rect

_REPEAT = (320, 70)  # milliseconds before a held key repeats, and between repeats
# Only keys that move something repeat. Space or Enter would run through a whole turn.
_REPEATING = {
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN),
    *(pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_TAB, pygame.K_BACKSPACE),
}
_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches the picture on a dense display
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_TRACKPAD_IS_TOUCH_ONLY": "1",  # or a Mac's trackpad gives no pinch
    "SDL_IME_SHOW_UI": "1",  # an input method shows its own list of candidates
}


class NoDisplay(Exception):
    pass


class Window(pygame.Window):
    """Knows its placement, whether it fills the screen, and which keys are held."""

    def __init__(self, placement: Placement) -> None:
        super().__init__("Deeping", resizable=True, allow_high_dpi=True, hidden=True)
        monitors = self._find_monitors()
        rect = opening_rect(placement, monitors)
        self.minimum_size = least_size(monitors)
        self.size, self.position = rect.size, rect.topleft
        self.set_icon(pygame.image.load_sized_svg(ASSETS / "icon.svg", (64, 64)))
        self.show()
        self.position = rect.topleft  # again, or an X11 window manager puts the frame where the inside was
        if placement.maximised:
            self.maximize()
        self.placement = Placement(rect=(*rect.topleft, *rect.size), maximised=placement.maximised)
        self._is_full = False
        self._takes_text: bool | None = None  # None until SDL has been told
        self._held: set[int] = set()  # scancodes, which a change of layout does not alter

    def fill_screen(self, is_full: bool) -> None:
        if is_full and not self._is_full:
            self.set_fullscreen(desktop=True)
        elif self._is_full and not is_full:
            self.set_windowed()
        self._is_full = is_full

    def take_text(self, is_wanted: bool) -> None:
        """While text input is on, a Chinese or Japanese input method keeps the letter keys to itself."""
        if is_wanted != self._takes_text:
            self._takes_text = is_wanted
            (pygame.key.start_text_input if is_wanted else pygame.key.stop_text_input)()

    def events(self) -> Iterator[pygame.Event]:
        has_moved = False
        for event in pygame.event.get():
            match event.type:
                case pygame.KEYUP:
                    self._held.discard(event.scancode)
                case pygame.KEYDOWN if event.key not in _REPEATING:
                    if event.scancode in self._held:
                        continue
                    self._held.add(event.scancode)
                case pygame.WINDOWFOCUSGAINED:
                    self._takes_text = None  # on Windows, SDL can tell only a window that has the focus
                case pygame.WINDOWMAXIMIZED | pygame.WINDOWRESTORED if not self._is_full:
                    self.placement.maximised = event.type == pygame.WINDOWMAXIMIZED
                case pygame.WINDOWMOVED | pygame.WINDOWSIZECHANGED:
                    has_moved = True
            yield event
        if has_moved and not (self._is_full or self.placement.maximised):
            self.placement.rect = (*self.position, *self.size)

    def _find_monitors(self) -> list[Rect]:
        """pygame gives only their sizes, so the hidden window is centred on each to learn where it is."""
        monitors = []
        for index, size in enumerate(pygame.display.get_desktop_sizes()):
            self.position = (pygame.WINDOWPOS_CENTERED | index,) * 2
            monitors.append(Rect((0, 0), size).move_to(center=Rect(self.position, self.size).center))
        return monitors


def open_display(placement: Placement) -> Window:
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
    pygame.key.set_repeat(*_REPEAT)
    return Window(placement)
