"""Which screen serves which purpose, and which rule set."""

from importlib import import_module

from game.rules.inner import innermost
from game.saves.format import SavedGame
from game.ui.app import App, Routes, Screen
from game.ui.menus.load_list import LoadList
from game.ui.menus.picker import Picker
from game.ui.menus.title import Title

_GAME_SCREENS = {
    "battle": "BattleScreen",
    "skirmish": "SkirmishScreen",
    "stances": "StanceScreen",
    "expedition": "ExpeditionScreen",
    "campaign": "CampaignScreen",
}


def _game_screen(app: App, game: SavedGame) -> Screen:
    """A rule set's screen is imported only when needed, so that the game starts fast."""
    rules = innermost(game.match)[0].rules.name
    screen: Screen = getattr(import_module(f"game.ui.{rules}.screen"), _GAME_SCREENS[rules])(app, game)
    return screen


ROUTES = Routes(Title, Picker, LoadList, _game_screen)
