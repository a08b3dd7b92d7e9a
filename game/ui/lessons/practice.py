"""What the lessons and the wall examples share: a real game screen that keeps nothing."""

from abc import abstractmethod
from functools import partial
from typing import Any

from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Message
from game.ui.kit.widgets import Button
from game.ui.lessons.session import UnsavedSession
from game.ui.settings import settings_button
from game.ui.table import reloading
from game.ui.table.screen import GameScreen

_NOT_KEPT = "This is only practice, so it is not saved, and there are no sides to change or concede."


class PracticeMenu(Message):
    width = 700


class Practice(GameScreen[Any]):
    """It goes before a rule set's screen among the bases of a class."""

    session_type = UnsavedSession

    @property
    def game_in_play(self) -> None:
        return None

    @abstractmethod
    def restart(self) -> None: ...

    def leave(self) -> None:
        self.app.go(self.app.routes.lessons)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.bind(
            "ctrl+s f5", partial(self.toast.say, "This is only practice, so there is nothing to save.")
        )
        canvas.bind("r", partial(self.toast.say, "This is only practice, so there is no replay."))
        canvas.bind(reloading.KEY, self.restart)

    def show_menu(self) -> None:
        app = self.app
        buttons = (
            Button("Title screen", partial(app.go, app.routes.title)),
            Button("Lessons", self.leave),
            Button("Rules", app.show_rules, "f1"),
            settings_button(app, "s"),
            Button("Resume", None, "escape return", True),
        )
        app.show(PracticeMenu("Menu", _NOT_KEPT, *buttons))
