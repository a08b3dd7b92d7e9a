"""The menu of a game in progress: saving, who plays, settings and conceding."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.rules.nesting import GiveUpPart
from game.rules.rule_set import Concede
from game.ui.play.play_by_file import change_player
from game.ui.play.player_choice import player_choice
from game.ui.play.reloading import reload_button
from game.ui.play.saving import SaveCommands
from game.ui.play.settings_dialog import settings_button
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, button_row
from game.ui.widgets.dialogs import BUTTON_HEIGHT, Dialog, question
from game.ui.widgets.theme import BODY

_ROW = BUTTON_HEIGHT + 8
_CHOICE = 36


class GameMenu(Dialog):
    width = 640

    def __init__(self, saving: SaveCommands, reference_buttons: Sequence[Button]) -> None:
        app, session = saving.app, saving.session
        self.app, self.session = app, session
        leave = Button("Title screen", lambda: app.go(app.routes.title), tip="The game is saved first.")
        stop = Button("Quit", app.quit, tip="The game is saved first.")
        super().__init__("Menu", [stop, leave, Button("Resume", None, "escape", True)])

        side = session.match.scenario.side(session.viewer)
        text = f"{side.name} gives up, and the {'whole game' if session.is_nested else 'game'} ends."
        text += " So does your run." if session.entry and session.entry.run else ""
        concede = question("Concede?", text, "Concede", partial(session.play, Concede(side.id)), "Fight on")
        can_concede = not session.match.outcome and side.id in session.human_sides
        files = [
            Button("Save…", saving.ask_name, "ctrl+s"),
            Button("Quick save", saving.quick_save, "f5"),
            Button("Load…", lambda: app.go(app.routes.load_list)),
            reload_button(app, session),
        ]
        give_up = Button("Concede", partial(app.show, concede) if can_concede else None)
        self.rows = [files, [*reference_buttons, settings_button(app, "s"), give_up]]
        if session.is_nested and not session.match.outcome:
            tip = "The captain plays out the rest of this part, and the story goes on. The record notes it."
            self.rows.append([Button("Leave this to the computer", session.delegate, tip=tip)])
            if session.root_match.rules.inner_kind == "part":
                self.rows[-1].append(self._give_up_part())

    def _give_up_part(self) -> Button:
        label, session, whole = "Give up this part", self.session, self.session.root_match
        if not session.can_act:
            return Button(label, None, tip="Wait until it is your decision.")
        part, seat = whole.position.part, session.seat_of(session.viewer)
        text = f"{part.title} counts as lost, and the tale goes on from that, which may end it. "
        text += "Those who have fallen stay fallen."
        if part.is_deadly and not seat:
            text += " All of your company in this part who have not got out will fall too."
        give_up = partial(session.play, GiveUpPart())
        return Button(
            label, partial(self.app.show, question(f"{label}?", text, "Give it up", give_up, "Fight on"))
        )

    def body_height(self, canvas: Canvas, width: float) -> float:
        return _ROW * len(self.rows) + 2 * _CHOICE + 6

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        y = rect.y
        for row in self.rows:
            buttons = [self.closing(spec) if spec.call else spec for spec in row]
            button_row(canvas, FRect(rect.x, y, rect.w, BUTTON_HEIGHT), buttons)
            y += _ROW
        cell = FRect(rect.x + 150, y + 12, rect.w - 150, 28)
        for side in self.session.match.scenario.sides:
            canvas.text(side.name, (rect.x, cell.centery), BODY, width=140)
            change = partial(change_player, self.app, self.session, side.id)
            player_choice(canvas, cell, side, self.session.players[side.id], change)
            cell = cell.move(0, _CHOICE)
