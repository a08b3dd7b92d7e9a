"""Opening the replay of a game, for someone who has a right to that side's view."""

from typing import Any

from game.ai.roster import HUMAN
from game.rules.match import Match
from game.saves.format import ELSEWHERE, SavedGame
from game.ui.app import App
from game.ui.replay.screen import Replay
from game.ui.table.dialogs import Curtain


def open_replay(app: App, game: SavedGame, seat: int | None, played: int) -> None:
    """Open it after `played` steps. With no seat, it is for whoever would be given the game's screen."""
    match = game.match
    seat = _first_viewer(game) if seat is None else seat
    # Not by `App.go`, which would save the game that is being left.
    app.screen = Replay(app, game, seat, played)
    if game.players.count(HUMAN) == 2 and not match.outcome and has_secrets(match):
        curtain = Curtain(match.scenario, match.scenario.sides[seat].id)
        curtain.title = Replay.heading
        app.show(curtain)


def has_secrets(match: Match[Any]) -> bool:
    """Whether the two sides know, or ever knew, different things."""
    first, second = (match.view(side.id) for side in match.scenario.sides)
    return (first.state, first.scenario) != (second.state, second.scenario) or any(
        match.witnessed(step, first.side) != match.witnessed(step, second.side) for step in match.history
    )


def _first_viewer(game: SavedGame) -> int:
    deciding = game.match.scenario.seat(game.match.view().side)
    people = [seat for seat in (deciding, 1 - deciding) if game.players[seat] == HUMAN]
    return people[0] if people else int(game.players[0] == ELSEWHERE)
