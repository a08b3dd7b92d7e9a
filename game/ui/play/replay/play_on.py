"""Play on from here: begins a new line of play at a moment of a replay, and keeps the old one."""

import secrets
from functools import partial

from game.ai.levels import HUMAN
from game.rules.refusals import Reason
from game.rules.rule_set import Side
from game.saves import play_by_file
from game.saves.autosaves import autosave
from game.saves.format import ELSEWHERE, NO_EXCHANGE, FileExchange, SavedGame
from game.saves.intentions import acted_on
from game.ui.app import App
from game.ui.play.curtains import agreement_curtain
from game.ui.play.replay import timeline
from game.ui.play.replay.player import ReplayPlayer
from game.ui.play.session import REPLAY
from game.ui.widgets.canvas import Call
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import Dialog, Message, question


def new_line(game: SavedGame, played: int) -> SavedGame:
    """The game after so many steps. Its own id keeps its autosaves and sent files apart from the old ones."""
    match, exchange = game.match.rewound(played), NO_EXCHANGE
    if ELSEWHERE in game.players:
        remote = match.scenario.sides[game.players.index(ELSEWHERE)]
        exchange = FileExchange(seen=play_by_file.last_decided(match, remote.id))
    intentions = acted_on(game.intentions, played)
    line = SavedGame(match, players=game.players, post=exchange, id=secrets.token_hex(4))
    entry = game.entry.marked("replayed") if game.entry and not game.entry.run else None
    return line._replace(intentions=intentions, entry=entry)


class PlayOn:
    def __init__(
        self, app: App, game: SavedGame, player: ReplayPlayer, drop_curtain: Call, *, is_practice: bool
    ) -> None:
        self._app, self._game, self._player = app, game, player
        self._drop_curtain, self._is_practice = drop_curtain, is_practice
        self._yet_to_agree: list[Side] = []

    @property
    def dialog(self) -> Dialog | None:
        """The question to whoever must agree next. It hides the replay, which holds one side's secrets."""
        if not self._yet_to_agree:
            return None
        moment = timeline.caption(self._player.frame)
        return agreement_curtain(self._yet_to_agree[0], moment, self._agree, self._refuse)

    def button(self) -> Button:
        why_not = self._why_not()
        tip = "Begin a new line of play at this moment. The old one is kept in the Load list."
        if self._player.is_at_end:
            tip = "Go on with the game as it stands."
        tip = Reason(why_not, REPLAY) if why_not else tip
        return Button("Play on from here", None if why_not else self._ask, "n", tip=tip, id="play_on")

    def _why_not(self) -> str:
        game = self._game
        if self._is_practice:
            return "Practice is never saved, so it has only one line. Restart it instead."
        if ELSEWHERE in game.players and not game.match.outcome:
            return "A game by file cannot go back until it is over: the other person is not here to agree."
        if game.entry and game.entry.run and not game.match.outcome and not self._player.is_at_end:
            return "A siege of a run cannot go back until it is over."
        if self._player.game_screen.session.match.outcome:
            return "Play has ended at this moment. Choose another."
        return ""

    def _ask(self) -> None:
        game, player = self._game, self._player
        player.seek(player.index)
        if player.is_at_end:
            self._app.play(game._replace(is_loaded=False))
        elif game.players.count(HUMAN) == 2 and game.match.has_secrets:
            seat = player.replay_frames.seat
            self._yet_to_agree = [game.match.scenario.sides[index] for index in (seat, 1 - seat)]
        else:
            text = (
                f"A new line of play begins at {timeline.caption(player.frame)}, with fresh dice. "
                "The game as it stands is kept in the Load list."
            )
            text += " The record counts the first line to end, and no feat in this one." if game.entry else ""
            self._app.show(question("Play on from here?", text, "Play on", self._begin))

    def _agree(self) -> None:
        del self._yet_to_agree[0]
        if not self._yet_to_agree:
            self._drop_curtain()  # should the new line fail to open, the replay must not be left on show
            self._begin()

    def _refuse(self) -> None:
        self._yet_to_agree = []
        self._drop_curtain()

    def _begin(self) -> None:
        app = self._app
        line = app.wait("Going back", partial(new_line, self._game, self._player.frame.played))
        try:
            line.match.rules.restore(line.match.scenario, line.match.position.copy().state)
        except ValueError as error:
            app.show(Message("Play cannot go on from here", f"The rules do not allow this moment: {error}."))
            return
        app.screen.save_changes()
        if not play_by_file.is_sent_file(self._game):
            app.wait("Saving", partial(autosave, self._game))
        app.wait("Saving", partial(autosave, line))
        app.play(line)
