"""Which screen serves which purpose. Each is imported only when needed, so that the game starts fast."""

from pkgutil import resolve_name

from game.rules.inner import innermost
from game.saves.format import SavedGame
from game.saves.post import is_letter
from game.ui.app import App, Routes, Screen

_GAME_SCREENS = {
    "battle": "BattleScreen",
    "skirmish": "SkirmishScreen",
    "stances": "StanceScreen",
    "expedition": "ExpeditionScreen",
    "campaign": "CampaignScreen",
}


def _open(name: str, *arguments: object) -> Screen:
    screen: Screen = resolve_name(f"game.ui.{name}")(*arguments)
    return screen


def _game_screen(app: App, game: SavedGame) -> Screen:
    if is_letter(game):
        return _open("post.envelope:Envelope", app, game)
    rules = innermost(game.match)[0].rules.name
    return _open(f"{rules}.screen:{_GAME_SCREENS[rules]}", app, game)


ROUTES = Routes(
    lambda app: _open("menus.title:Title", app),
    lambda app: _open("menus.picker:Picker", app),
    lambda app: _open("menus.load_list:LoadList", app),
    lambda app: _open("lessons.contents:Contents", app),
    lambda app, id: _open("lessons.tables:open_lesson", app, id),
    _game_screen,
    lambda *arguments: resolve_name("game.ui.replay.opening:open_replay")(*arguments),
    lambda subject, words: resolve_name("game.ui.reference.reader:Reader")(subject, words),
)
