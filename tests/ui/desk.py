"""`Desk`: drives the whole app without a window, by the mouse and key events that a window would send."""

import time

import pygame
from pygame import Event, Surface

from game.content.schema import parse_hex
from game.saves.format import SavedGame
from game.saves.settings import Settings
from game.ui.app import App
from game.ui.play.story_card import StoryDialog
from game.ui.routes import ROUTES


class Desk:
    def __init__(
        self, match=None, players=("human", "human"), size=(1280, 720), handover=False, reads_story=False
    ):
        pygame.display.init()  # the map asks which keys are held
        self.app = App(ROUTES, Settings(handover=handover))
        self.reads_story = reads_story  # whether story cards are left up, or closed as they come
        self.surface = Surface(size, depth=32)
        if match:
            self.app.play(SavedGame(match, players=players))
        self.settle()

    @property
    def screen(self):
        """In a lesson or on a board for free play, the game screen inside it."""
        return getattr(self.app.screen, "game_screen", self.app.screen)

    @property
    def match(self):
        return self.screen.session.match

    @property
    def dialog(self):
        return self.app.dialog and self.app.dialog.title

    @property
    def buttons(self):
        return [hit_area.name for hit_area in self.app.canvas.hit_areas if hit_area.click]

    def frame(self, seconds=0.5):
        self._update(seconds)
        self.app.draw(self.surface)

    def settle(self):
        """Run until a person is wanted, or the game is over."""
        self.frame()
        self.until(self._is_waiting)
        self.frame()

    def dismiss(self):
        """Close any dialog or curtain in front of the screen."""
        self.app.dialogs.clear()
        self.screen.dismiss_privacy_dialog()

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "the game never got there"
            self._update(1)
            time.sleep(0.001)

    def _update(self, seconds):
        self.app.update(seconds)
        while not self.reads_story and isinstance(self.app.dialog, StoryDialog):
            self.app.dialogs.pop()
            self.app.update(0)

    def _is_waiting(self):
        session = getattr(self.screen, "session", None)
        if session is None or self.dialog:
            return True
        return session.playback.is_idle and (session.can_act or session.match.outcome)

    def where(self, name):
        """The pixel of a button by its label, or of a hex by its column and row."""
        canvas = self.app.canvas
        for hit_area in canvas.hit_areas:
            if hit_area.name == name:
                return canvas.pixels(hit_area.rect).center
        assert name[0].isdigit(), f"no {name!r} among {self.buttons}"
        pane = self.screen.map
        return tuple(pane.camera.to_screen(pane.point(parse_hex(pane.board, name))))

    def tip(self, name):
        return next(hit_area.tip for hit_area in self.app.canvas.hit_areas if hit_area.name == name)

    def send(self, type, **fields):
        self.app.handle(Event(type, fields))

    def point(self, at):
        self.send(pygame.MOUSEMOTION, pos=at)
        self.app.draw(self.surface)

    def press(self, at, button=1):
        self.point(at)
        self.send(pygame.MOUSEBUTTONDOWN, pos=at, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=at, button=button)

    def click(self, *names, button=1):
        for name in names:
            self.press(self.where(name), button)
            self.settle()

    def drag(self, start, end, button=1):
        self.point(start)
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self.point(end)
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=button)
        self.settle()

    def key(self, name):
        *held, key = name.split("+")
        self.send(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=pygame.KMOD_CTRL if held else 0)
        self.settle()

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)
        self.settle()
