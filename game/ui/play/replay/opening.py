"""Opens the replay of a game, choosing whose view it shows."""

from game.ai.levels import HUMAN
from game.saves.format import ELSEWHERE, SavedGame
from game.ui.app import App
from game.ui.play.replay.screen import ReplayScreen


def open_replay(app: App, game: SavedGame, seat: int | None, played: int) -> None:
    """Open it after `played` steps. With no seat, it is for whoever would be given the game's screen."""
    # Not by `App.go`, which would save the game that is being left.
    app.screen = ReplayScreen(app, game, _first_viewer(game) if seat is None else seat, played)


def _first_viewer(game: SavedGame) -> int:
    deciding = game.match.scenario.seat(game.match.view().side)
    people = [seat for seat in (deciding, 1 - deciding) if game.players[seat] == HUMAN]
    return people[0] if people else int(game.players[0] == ELSEWHERE)
