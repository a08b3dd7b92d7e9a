"""Play-by-file dialogs: sending the file, and taking over a side that is played elsewhere."""

from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from game.record.counting import why_uncounted
from game.rules.board import mid_sentence
from game.rules.rule_set import Side
from game.saves import play_by_file
from game.saves.format import ELSEWHERE
from game.ui.app import App
from game.ui.play.session import Session
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, tick_box
from game.ui.widgets.dialogs import Dialog, Message, question
from game.ui.widgets.file_box import FileBox
from game.ui.widgets.theme import BODY, SMALL

_STAND_IN = 58


def remote_side(session: Session[Any]) -> Side:
    """The side that is played elsewhere, by its name in the whole game."""
    return session.root_match.scenario.sides[1 - play_by_file.own_seat(session.game)]


def waiting_prompt(session: Session[Any]) -> str:
    name = mid_sentence(remote_side(session).name)
    return f"Waiting for {name}. Drop their file on this window when it comes."


class SendFileDialog(Dialog):
    """Creating the dialog writes the file."""

    width = 680

    def __init__(self, session: Session[Any]) -> None:
        name = mid_sentence(remote_side(session).name)
        super().__init__(f"Send this to {name}", [Button("Done", None, "return escape", True)])
        self.session = session
        self.path = self._write()
        self.file = FileBox(self.path)
        self.text = "Send this file by mail, chat or a shared folder, so that they can see how it ended."
        if not session.root_match.outcome:
            self.text = (
                "It is their decision. Send them this file by mail, chat or a shared folder, and drop their "
                "answer on this window. Your game is saved, so you may close it meanwhile."
            )
        self._stand_in_period = None if session.match.outcome else session.stand_in_period

    def body_height(self, canvas: Canvas, width: float) -> float:
        stand_in = _STAND_IN if self._stand_in_period else 0
        return canvas.height(self.text, BODY, width) + 12 + self.file.height(canvas, width) + stand_in

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        y = self.file.draw(
            canvas, rect.move_to(y=canvas.paragraph(self.text, rect.topleft, BODY, rect.w) + 12)
        )
        if self._stand_in_period:
            y, is_ticked = y + 40, self.session.has_stand_in(self.session.viewer)
            label = f"Let the captain play my side for the rest of this {self._stand_in_period}"
            tick_box(canvas, (rect.x, y), label, is_ticked, partial(self._set_stand_in, not is_ticked))
            why = "Decisions pass often here. This lets them play on without sending a file for each."
            canvas.text(why, (rect.x + 26, y + 24), SMALL, width=rect.w - 26)

    def _write(self) -> Path:
        return self.session.wait("Writing the file", partial(play_by_file.send, self.session.game))

    def _set_stand_in(self, is_wanted: bool) -> None:
        self.session.set_stand_in(is_wanted)
        self.session.save_changes()
        self._write()
        self.file.status = "The file has been written again. Send it as it is now."


def change_player(app: App, session: Session[Any], side: str, player: str) -> None:
    """Change who plays a side, asking first if that takes it from a person elsewhere or out of the record."""
    change = partial(session.set_player, side, player)
    other, entry = session.match.scenario.enemy(side), session.entry
    if player == session.players[side]:
        return
    if session.players[side] == ELSEWHERE or player == session.players[other] == ELSEWHERE:
        name = mid_sentence(remote_side(session).name)
        text = f"A person elsewhere plays {name}. This takes the side from them, and may show its secrets."
        app.show(question("Take their side?", text, "Take it", change))
    elif not entry or why_uncounted(entry) or session.root_match.outcome:
        change()
    elif entry.run:
        app.show(Message("This is a siege of a run", "It is played to its end by those who began it."))
    else:
        text = "Once its players are changed, this game does not count for the record."
        app.show(question("Change the player?", text, "Change", change))
