"""Screens for a received play-by-file game: ask which side is the opener's, then replay the other's moves."""

from functools import partial

from game.rules.board import mid_sentence
from game.rules.rule_set import Side
from game.saves import play_by_file
from game.saves.autosaves import autosave
from game.saves.format import SavedGame
from game.ui.app import App, Screen
from game.ui.menus.page import page
from game.ui.play.replay.screen import ReplayScreen
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, badge, button_row
from game.ui.widgets.dialogs import question
from game.ui.widgets.theme import BODY, PROSE, SMALL, TITLE

_WIDTH = 680
_BADGE = 72
_SECONDS_TO_LOOK = 1.0


class ReceivedFileScreen(Screen):
    """Shows nothing of the game until the opener has said which side is theirs."""

    def __init__(self, app: App, file: SavedGame) -> None:
        super().__init__(app)
        self.file = file
        self.is_own = play_by_file.path_of(file).exists()
        answer = play_by_file.file_to_send(play_by_file.received(file))
        self.is_answered = play_by_file.path_of(answer).exists()

    @property
    def warning(self) -> str:
        name = mid_sentence(play_by_file.recipient(self.file).name)
        if self.is_own:
            return f"You sent this file yourself. Opening it as {name} shows you their secrets."
        if self.is_answered:
            return "You have answered this file already. Opening it takes you back to before your answer."
        return f"Open it as {name} only if that side is yours, since it shows their secrets."

    def draw(self, canvas: Canvas) -> None:
        app, file = self.app, self.file
        scenario, side = file.match.scenario, play_by_file.recipient(file)
        sender = scenario.side(scenario.enemy(side.id))
        room = page(canvas, "A game by file", _WIDTH, lambda: app.go(app.routes.title))
        card = room.move_to(h=340, centery=room.centery - 30)
        canvas.box(card, theme.CARD, radius=8)
        inside = card.inflate(-48, -48)
        badge(canvas, side, (inside.centerx, inside.y + _BADGE / 2), _BADGE)
        y = inside.y + _BADGE
        canvas.text(f"For {mid_sentence(side.name)}", (inside.centerx, y + 28), TITLE, "center", inside.w)
        source = f"{scenario.title}: file {file.post.number}, from {mid_sentence(sender.name)}"
        canvas.text(source, (inside.centerx, y + 60), PROSE, "center", inside.w)
        style = BODY.in_(theme.ORANGE) if self.is_own or self.is_answered else BODY
        y = canvas.paragraph(self.warning, (inside.x, y + 90), style, inside.w, centred=True)
        if any(stand_in.seat != play_by_file.own_seat(file) for stand_in in file.post.stand_ins):
            words = "The sender has left their next decisions to the captain, so that you can play on."
            canvas.paragraph(words, (inside.x, y + 8), SMALL, inside.w, centred=True)
        wait = partial(app.play, play_by_file.taken_back(file))
        as_sender = self._side_button(sender, wait, self.is_own)
        buttons = [as_sender, self._side_button(side, self._open, not self.is_own)]
        button_row(canvas, inside.move_to(h=42, bottom=inside.bottom), buttons)

    def _side_button(self, side: Side, call: Call, is_likely: bool) -> Button:
        """The side that the opener is unlikely to play is asked about twice."""
        name = mid_sentence(side.name)
        if is_likely:
            return Button(f"I play {name}", call, "return", True)
        text = f"This shows what only {name} may know. If that is not your side, it spoils the game."
        confirm = question("Is it yours?", text, "It is mine", call)
        return Button(f"I play {name}", partial(self.app.show, confirm))

    def _open(self) -> None:
        self.app.go(lambda app: OpponentMovesReplay(app, self.file))
        self.app.wait("Saving", partial(autosave, play_by_file.received(self.file)))


class OpponentMovesReplay(ReplayScreen):
    """Replays what has happened since the opener last sent the game, and then opens the game."""

    heading = "Their move"

    def __init__(self, app: App, file: SavedGame) -> None:
        super().__init__(app, play_by_file.received(file), play_by_file.own_seat(file), file.post.seen)
        self.replay_player.run_after(_SECONDS_TO_LOOK)

    def exit_button(self) -> Button:
        return Button("To the game", partial(self.app.play, self.game), "return escape", True)

    def update(self, seconds: float) -> bool:
        was_running = self.replay_player.is_running
        is_moving = super().update(seconds)
        if was_running and not self.replay_player.is_running:
            self.app.play(self.game)
        return is_moving
