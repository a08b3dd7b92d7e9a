"""The table of screens. Each is imported only when needed, so that the game starts fast."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from game.rules.inner_match import innermost
from game.rules.registry import find
from game.saves.format import SavedGame
from game.saves.play_by_file import is_sent_file
from game.ui.app import App, Screen, ScreenRoutes


def _lazy(path: str) -> Callable[..., Any]:
    return lambda *arguments: resolve_name(f"game.ui.{path}")(*arguments)


def _game_screen(app: App, game: SavedGame) -> Screen:
    if is_sent_file(game):
        screen_type = _lazy("menus.received_file:ReceivedFileScreen")
    else:
        screen_type = find("ui", innermost(game.match)[0].rules.name, "screen:SCREEN")
    screen: Screen = screen_type(app, game)
    return screen


ROUTES = ScreenRoutes(
    title=_lazy("menus.title:Title"),
    picker=_lazy("menus.picker:Picker"),
    load_list=_lazy("menus.load_list:LoadList"),
    lessons=_lazy("lessons.lesson_list:LessonList"),
    lesson=_lazy("lessons.screen:LessonScreen"),
    game=_game_screen,
    replay=_lazy("play.replay.opening:open_replay"),
    manual=_lazy("manual.dialog:ManualDialog"),
)
