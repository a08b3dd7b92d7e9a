"""Opening a file that was sent: whose it is, and then what the other person did."""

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

    def __init__(self, app: App, letter: SavedGame) -> None:
        super().__init__(app)
        self.letter = letter
        self.is_own = play_by_file.path_of(letter).exists()
        self.is_answered = play_by_file.path_of(
            play_by_file.file_to_send(play_by_file.received(letter))
        ).exists()

    @property
    def warning(self) -> str:
        name = mid_sentence(play_by_file.recipient(self.letter).name)
        if self.is_own:
            return f"You sent this file yourself. Opening it as {name} shows you their secrets."
        if self.is_answered:
            return "You have answered this file already. Opening it takes you back to before your answer."
        return f"Open it as {name} only if that side is yours, since it shows their secrets."

    def draw(self, canvas: Canvas) -> None:
        app, letter = self.app, self.letter
        scenario, side = letter.match.scenario, play_by_file.recipient(letter)
        sender = scenario.side(scenario.enemy(side.id))
        room = page(canvas, "A game by file", _WIDTH, lambda: app.go(app.routes.title))
        card = room.move_to(h=340, centery=room.centery - 30)
        canvas.box(card, theme.CARD, radius=8)
        inside = card.inflate(-48, -48)
        badge(canvas, side, (inside.centerx, inside.y + _BADGE / 2), _BADGE)
        y = inside.y + _BADGE
        canvas.text(f"For {mid_sentence(side.name)}", (inside.centerx, y + 28), TITLE, "center", inside.w)
        source = f"{scenario.title}: file {letter.post.number}, from {mid_sentence(sender.name)}"
        canvas.text(source, (inside.centerx, y + 60), PROSE, "center", inside.w)
        style = BODY.in_(theme.ORANGE) if self.is_own or self.is_answered else BODY
        y = canvas.paragraph(self.warning, (inside.x, y + 90), style, inside.w, centred=True)
        if any(it.seat != play_by_file.own_seat(letter) for it in letter.post.stand_ins):
            words = "The sender has left their next decisions to the captain, so that you can play on."
            canvas.paragraph(words, (inside.x, y + 8), SMALL, inside.w, centred=True)
        wait = partial(app.play, play_by_file.taken_back(letter))
        buttons = [self._claim(sender, wait, self.is_own), self._claim(side, self._open, not self.is_own)]
        button_row(canvas, inside.move_to(h=42, bottom=inside.bottom), buttons)

    def _claim(self, side: Side, call: Call, is_likely: bool) -> Button:
        """The side that the opener is unlikely to play is asked about twice."""
        name = mid_sentence(side.name)
        if is_likely:
            return Button(f"I play {name}", call, "return", True)
        text = f"This shows what only {name} may know. If that is not your side, it spoils the game."
        return Button(
            f"I play {name}", partial(self.app.show, question("Is it yours?", text, "It is mine", call))
        )

    def _open(self) -> None:
        self.app.go(lambda app: OpponentMovesReplay(app, self.letter))
        autosave(play_by_file.received(self.letter))


class OpponentMovesReplay(ReplayScreen):
    """Runs through what has happened since the opener last sent the game, and then goes on to it."""

    heading = "Their move"

    def __init__(self, app: App, letter: SavedGame) -> None:
        super().__init__(app, play_by_file.received(letter), play_by_file.own_seat(letter), letter.post.seen)
        self.replay_player.run_after(_SECONDS_TO_LOOK)

    def way_out(self) -> Button:
        return Button("To the game", partial(self.app.play, self.game), "return escape", True)

    def update(self, seconds: float) -> bool:
        was_running = self.replay_player.is_running
        is_moving = super().update(seconds)
        if was_running and not self.replay_player.is_running:
            self.app.play(self.game)
        return is_moving
