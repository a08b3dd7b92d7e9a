"""The buttons above the side panel."""

from functools import partial
from typing import TYPE_CHECKING, Any

from game.ui.widgets.controls import Button

if TYPE_CHECKING:
    from game.ui.play.game_screen import GameScreen


def top_buttons(screen: "GameScreen[Any]") -> list[Button]:
    session, match = screen.session, screen.session.match
    can_undo = match.undoable and session.deciding_human == session.viewer
    undo_tip = "Take back the last order." if can_undo else match.why_no_undo
    undo = partial(screen.attempt, session.undo) if can_undo else None
    hint = screen.on_hint if session.can_act else None
    return [
        Button("Undo", undo, "ctrl+z", tip=undo_tip, id="undo"),
        Button("Hint", hint, "h", tip="What would the captain do?", id="hint"),
        Button("Menu", screen.on_menu, "escape", tip="Save, load, players and settings."),
    ]
