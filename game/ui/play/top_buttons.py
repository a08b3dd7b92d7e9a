"""The buttons above the side panel."""

from functools import partial
from typing import TYPE_CHECKING, Any

from game.ui.widgets.controls import Button

if TYPE_CHECKING:
    from game.ui.play.game_screen import GameScreen

_REDO_KEYS = "ctrl+y shift+ctrl+z"


def top_buttons(screen: "GameScreen[Any]") -> list[Button]:
    session, match = screen.session, screen.session.match
    is_deciding = session.deciding_human == session.viewer
    can_undo, can_redo = match.undoable and is_deciding, match.undone and is_deciding
    undo_tip = "Take back the last order." if can_undo else match.why_no_undo
    undo = partial(screen.attempt, session.undo) if can_undo else None
    redo_tip = "Give again the order that you took back." if can_redo else match.why_no_redo
    redo = partial(screen.attempt, session.redo) if can_redo else None
    # Bound even while the button is greyed, or Ctrl+Shift+Z would be taken for Ctrl+Z.
    screen.app.canvas.bind(_REDO_KEYS, partial(screen.toast.show, match.why_no_redo))
    hint = screen.on_hint if session.can_act else None
    return [
        Button("Undo", undo, "ctrl+z", tip=undo_tip, id="undo"),
        Button("Redo", redo, _REDO_KEYS, tip=redo_tip, id="redo"),
        Button("Hint", hint, "h", tip="What would the captain do?", id="hint"),
        Button("Menu", screen.on_menu, "escape", tip="Save, load, players and settings."),
    ]
