"""Which screen serves which purpose, and which rule set."""

from collections.abc import Callable

from game.saves.format import SavedGame
from game.ui.app import App, Routes, Screen
from game.ui.battle.screen import BattleScreen
from game.ui.menus.load_list import LoadList
from game.ui.menus.picker import Picker
from game.ui.menus.title import Title
from game.ui.skirmish.screen import SkirmishScreen

_GAME_SCREENS: dict[str, Callable[[App, SavedGame], Screen]] = {
    "battle": BattleScreen,
    "skirmish": SkirmishScreen,
}

ROUTES = Routes(Title, Picker, LoadList, lambda app, game: _GAME_SCREENS[game.match.rules.name](app, game))
