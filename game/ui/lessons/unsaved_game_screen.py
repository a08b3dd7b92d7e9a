"""The base screen of lessons and free-play boards: a real game screen that never saves."""

from functools import partial
from typing import Any

from game.ui.app import App, ManualTopic, Screen
from game.ui.play import reloading
from game.ui.play.game_screen import GameScreen
from game.ui.play.settings_dialog import settings_button
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import Message

_NOT_SAVED = "This is only practice, so it is not saved, and there are no sides to change or concede."


class PracticeMenu(Message):
    width = 700


class PracticeScreen(Screen):
    """Shows a game screen, with its own menu and with saving turned off."""

    def __init__(self, app: App, game_screen: GameScreen[Any], restart: Call) -> None:
        super().__init__(app)
        self.game_screen, self.restart = game_screen, restart
        game_screen.on_menu = self._show_menu

    @property
    def game_in_play(self) -> None:
        return None

    @property
    def manual_topic(self) -> ManualTopic:
        return self.game_screen.manual_topic

    @property
    def input_context(self) -> object:
        return self.game_screen.input_context

    def update(self, seconds: float) -> bool:
        return self.game_screen.update(seconds)

    def save_changes(self) -> None:
        self.game_screen.save_changes()

    def draw(self, canvas: Canvas) -> None:
        self.game_screen.draw(canvas)
        say = self.game_screen.toast.show
        canvas.bind("ctrl+s f5", partial(say, "This is only practice, so there is nothing to save."))
        canvas.bind("r", partial(say, "This is only practice, so there is no replay."))
        canvas.bind(reloading.KEY, self.restart)

    def _show_menu(self) -> None:
        app = self.app
        buttons = (
            Button("Title screen", partial(app.go, app.routes.title)),
            Button("Lessons", partial(app.go, app.routes.lessons)),
            Button("Rules", app.show_rules, "f1"),
            settings_button(app, "s"),
            Button("Resume", None, "escape return", True),
        )
        app.show(PracticeMenu("Menu", _NOT_SAVED, *buttons))
