"""The replay screen: a game's own screen, with a timeline in place of the controls that give orders."""

from functools import partial

from pygame import FRect

from game.ai.levels import HUMAN
from game.rules.board import mid_sentence
from game.saves.format import ELSEWHERE, SavedGame
from game.ui.app import App, ManualTopic, Screen
from game.ui.play.curtains import opened_save_curtain
from game.ui.play.game_screen import BAR_HEIGHT, PANEL_WIDTH
from game.ui.play.map_screen import MapScreen
from game.ui.play.panel_card import PAD
from game.ui.play.replay import timeline
from game.ui.play.replay.play_on import PlayOn
from game.ui.play.replay.player import ReplayPlayer
from game.ui.play.session import REPLAY
from game.ui.play.settings_dialog import speed_choice
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, button, button_row, choice
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.theme import HEADING, SMALL, STRONG

_STRIP = 96
_ROW = 30
_LEAST_CHRONICLE = 110  # the height that a plan must leave for it
_BUTTONS_WIDTH, _SPEED_WIDTH = 470, 180


class ReplayScreen(Screen):
    """Leaves the screen that it was opened from untouched, and returns to it."""

    heading = "Replay"

    def __init__(self, app: App, game: SavedGame, seat: int, played: int) -> None:
        super().__init__(app)
        self.game, self.came_from = game, app.screen
        self.replay_player = ReplayPlayer(app, game, seat, played)
        people, match = game.players.count(HUMAN), game.match
        may_be_overlooked = people == 2 or (people == 1 and game.is_loaded)
        is_at_risk = may_be_overlooked and not match.outcome
        self._needs_curtain = is_at_risk and app.wait("Preparing the replay", lambda: match.has_secrets)
        self._is_hidden = self._needs_curtain
        is_practice = not (game.is_loaded or ELSEWHERE in game.players or app.screen.game_in_play)
        self.play_on = PlayOn(app, game, self.replay_player, self._hide, is_practice=is_practice)

    @property
    def privacy_dialog(self) -> Dialog | None:
        if self.play_on.dialog or not self._is_hidden:
            return self.play_on.dialog
        side = self.game.match.scenario.sides[self.replay_player.replay_frames.seat]
        return opened_save_curtain(self.game, side, self.dismiss_privacy_dialog, self._go_back)

    def dismiss_privacy_dialog(self) -> None:
        self._is_hidden = False

    def _hide(self) -> None:
        """The other person has been at the screen."""
        self._is_hidden = self._needs_curtain

    @property
    def game_in_play(self) -> SavedGame | None:
        return self.came_from.game_in_play

    @property
    def manual_topic(self) -> ManualTopic:
        return ManualTopic(rule=REPLAY)

    def save_changes(self) -> None:
        self.came_from.save_changes()

    def update(self, seconds: float) -> bool:
        return self.replay_player.update(seconds)

    def exit_button(self) -> Button:
        return Button("Back", self._go_back, "escape r", True)

    def _go_back(self) -> None:
        self.app.screen = self.came_from

    def draw(self, canvas: Canvas) -> None:
        game_screen, whole = self.replay_player.game_screen, canvas.rect
        panel = FRect(whole.w - PANEL_WIDTH, 0, PANEL_WIDTH, whole.h)
        field = FRect(0, BAR_HEIGHT, panel.x, whole.h - BAR_HEIGHT - _STRIP)
        canvas.fill(whole, theme.BACK)
        with canvas.clipped(field):
            game_screen.draw_field(canvas, field)
            game_screen.staging.draw(canvas, field)
        game_screen.draw_bar(canvas, FRect(0, 0, field.w, BAR_HEIGHT))
        for edge in (field.move_to(h=1, top=field.top - 1), field.move_to(h=1, top=field.bottom)):
            canvas.fill(edge, theme.DULL_GOLD)
        canvas.fill(FRect(panel.x, field.top - 1, 1, whole.h), theme.DULL_GOLD)
        self._draw_panel(canvas, panel.inflate(-2 * PAD, 0))
        self._draw_strip(canvas, FRect(16, field.bottom + 6, field.w - 32, _STRIP - 16))

    def _draw_panel(self, canvas: Canvas, rect: FRect) -> None:
        game_screen = self.replay_player.game_screen
        canvas.text(self.heading, (rect.x, BAR_HEIGHT / 2), HEADING, width=rect.w / 2 - 4)
        button(canvas, FRect(rect.centerx, 9, rect.w / 2, _ROW), self.exit_button())
        last_row = FRect(rect.x, rect.bottom - 10 - _ROW, rect.w, _ROW)
        button(canvas, last_row, self.play_on.button())
        foot = last_row.move(0, -_ROW - 6)
        room = FRect(rect.x, BAR_HEIGHT, rect.w, foot.top - BAR_HEIGHT - 8)
        room = game_screen.draw_panel(canvas, game_screen.draw_overview(canvas, room))
        room = game_screen.draw_plan(canvas, room, _LEAST_CHRONICLE)
        game_screen.chronicle.draw(
            canvas, room, game_screen.session, game_screen.show_hex, game_screen.victory_text
        )
        if isinstance(game_screen, MapScreen) and game_screen.wants_minimap:
            game_screen.map.outline_view_on_minimap(canvas)
        self._draw_viewer(canvas, foot)

    def _draw_viewer(self, canvas: Canvas, rect: FRect) -> None:
        match, seat = self.game.match, self.replay_player.replay_frames.seat
        names = [side.name for side in match.scenario.sides]
        if not match.outcome:
            words = f"As seen by {mid_sentence(names[seat])}"
            canvas.text(words, rect.center, SMALL, "center", rect.w)
            return
        views = dict(enumerate((name, f"Show what was known to {mid_sentence(name)}.") for name in names))
        choice(canvas, rect, "View", views, seat, self.replay_player.view_as)
        canvas.bind("v", partial(self.replay_player.view_as, 1 - seat))

    def _draw_strip(self, canvas: Canvas, rect: FRect) -> None:
        player = self.replay_player
        track = timeline.Timeline(canvas, rect.move_to(h=timeline.HEIGHT), player.replay_frames)
        track.draw(player.index, player.seek)
        row = rect.move_to(h=_ROW, bottom=rect.bottom)
        speed = row.move_to(w=_SPEED_WIDTH, right=row.right)
        buttons = row.move_to(w=_BUTTONS_WIDTH)
        button_row(canvas, buttons, self._buttons())
        speed_choice(canvas, speed, self.app)
        room = speed.left - buttons.right - 24
        words = timeline.caption(player.frame)
        words = words if canvas.width(words, STRONG) < room else words.rpartition(" · ")[2]
        canvas.text(words, (buttons.right + 12 + room / 2, row.centery), STRONG, "center", room)

    def _buttons(self) -> list[Button]:
        player = self.replay_player
        frames, index = player.replay_frames, player.index

        def go(label: str, to: int, keys: str, tip: str) -> Button:
            return Button(label, partial(player.seek, to) if to != index else None, keys, tip=tip)

        run = player.run_or_pause if frames.last else None
        return [
            go("Start", 0, "home", "To the beginning."),
            go("« Turn", frames.turn_before(index), "[", "Back a turn."),
            go("← Step", max(0, index - 1), ",", "Back one step."),
            Button("Pause" if player.is_running else "Play", run, "space", True),
            Button(
                "Step →",
                None if player.is_at_end else player.step,
                ".",
                tip="Show the next step.",
            ),
            go("Turn »", frames.turn_after(index), "]", "On to the next turn."),
            go("End", frames.last, "end", "To the latest step."),
        ]
