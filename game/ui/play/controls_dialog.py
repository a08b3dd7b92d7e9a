"""The dialog that lists the mouse and keyboard controls."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, Scroll
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.keys import local_keys
from game.ui.widgets.theme import BODY, STRONG

_ROW = 24
_SHARED_CONTROLS = (
    ("Pan", "Drag the map or the minimap; two fingers on a trackpad; W, A, S, D"),
    ("Zoom", "Mouse wheel; Ctrl+scroll or pinch; + and −"),
    ("Undo", "Ctrl+Z, until a die is rolled or the turn passes"),
    ("Redo", "Ctrl+Y, or Ctrl+Shift+Z"),
    ("The enemy’s last turn", "E, in a battle or a skirmish"),
    ("Skip animation", "Click the map, or Space"),
    ("Hint", "H. P hides and shows a plan, there and in a replay."),
    ("Map tools", "L for sight, T for the enemy’s reach, O for the order of battle"),
    ("Replay", "R; then Space plays, comma and full stop step, [ and ] go by turns"),
    ("Rules", "F1; or click a refusal, or a line of the odds"),
    ("Reload the scenario", "Ctrl+R, after editing its files"),
    ("Save", "Ctrl+S; F5 for a quick save. Each turn is saved by itself."),
    ("Full screen", "F11, or Alt+Enter"),
    ("Point by keyboard", "Arrow keys: hex by hex on a map, and else from button to button"),
    ("Click, right-click", "Space, Backspace. Shift+Space is Shift+click."),
    ("Map to buttons, and back", "J, or F6. Among buttons, Tab and Shift+Tab move too."),
    ("Hop between pieces", "Comma and full stop"),
    ("Enclose several", "Shift+arrows"),
    ("Point within a hex", "Ctrl+arrows, for a pile or a tunnel"),
    ("Scroll", "Page Up and Page Down"),
)


class ControlsDialog(Dialog):
    width = 760

    def __init__(self, rows: Sequence[tuple[str, str]]) -> None:
        """A rule set's own controls, and then those of every game."""
        super().__init__("Controls", [Button("Close", None, "return escape", True)])
        self.rows = [*rows, *_SHARED_CONTROLS]
        self._scroll = Scroll()

    def body_height(self, canvas: Canvas, width: float) -> float:
        return min(_ROW * len(self.rows), canvas.rect.h - 200)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        with self._scroll.area(canvas, rect, _ROW * len(self.rows)) as top:
            for index, (what, how) in enumerate(self.rows):
                y = top + (index + 0.5) * _ROW
                canvas.text(what, (rect.x, y), STRONG)
                canvas.text(local_keys(how), (rect.x + 190, y), BODY, width=rect.w - 190)
