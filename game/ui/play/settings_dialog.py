"""The Settings dialog."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_args

from pygame import FRect, Vector2

from game.saves.settings import Scale, Scrolling
from game.ui.app import App
from game.ui.play.controls_dialog import ControlsDialog
from game.ui.widgets import theme
from game.ui.widgets.canvas import LEAST_LAYOUT, Canvas, most_scale
from game.ui.widgets.controls import Button, choice, tick_box
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.keys import local_keys
from game.ui.widgets.theme import BODY, SMALL

_ROW, _REMARK, _LABELS = 38, 20, 130
_SPEEDS = {
    1: ("1×", "Animate at full length."),
    2: ("2×", "Twice as fast."),
    4: ("4×", "Four times as fast."),
    0: ("None", "Nothing moves. The chronicle tells what happened."),
}
_SCALES: dict[str | int, tuple[str, str]] = {
    "auto": ("Auto", "Follows the size of the window."),
    **{percent: (f"{percent}%", "") for percent in get_args(Scale) if isinstance(percent, int)},
    "largest": ("Largest", "As large as the window allows."),
}
_SCROLLING: dict[Scrolling, tuple[str, str]] = {
    "auto": ("Auto", "A mouse wheel zooms, and two fingers on a trackpad pan."),
    "zoom": ("Zooms", "For a smooth wheel that is taken for a trackpad."),
    "pan": ("Pans", "For a trackpad that is taken for a wheel."),
}
_VOLUMES = {0: ("Off", "")} | {percent: (f"{percent}%", "") for percent in range(20, 101, 20)}


def speed_choice(canvas: Canvas, rect: FRect, app: App) -> None:
    def choose(speed: int) -> None:
        app.change_settings(animation=bool(speed), speed=speed or app.settings.speed)

    choice(canvas, rect, "Speed", _SPEEDS, app.settings.speed * app.settings.animation, choose)


def settings_button(app: App, keys: str = "") -> Button:
    return Button("Settings", lambda: app.show(SettingsDialog(app)), keys)


class SettingsDialog(Dialog):
    """Each change shows at once, and is remembered."""

    width = 660

    def __init__(self, app: App) -> None:
        keys = Button("Keys", self._show_keys, "k", tip="How to do everything by keyboard.")
        super().__init__("Settings", [keys, Button("Done", None, "return escape", True)])
        self.app = app

    def body_height(self, canvas: Canvas, width: float) -> float:
        return 4 * _ROW + 3 * _REMARK + 3 * 32

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        app, settings = self.app, self.app.settings
        cell = FRect(rect.x + _LABELS, rect.y, rect.w - _LABELS, 28)

        def row(label: str, draw: Callable[[FRect], None], remark: str = "") -> None:
            canvas.text(label, (rect.x, cell.centery), BODY)
            draw(cell.copy())
            canvas.text(remark, (cell.x, cell.bottom + 12), SMALL, width=cell.w)
            cell.y += _ROW + _REMARK * bool(remark)

        def one_of(label: str, key: str, options: Mapping[Any, tuple[str, str]], remark: str) -> None:
            chosen, choose = getattr(settings, key), partial(self._change, key)
            row(label, lambda cell: choice(canvas, cell, label, options, chosen, choose), remark)

        one_of("Interface scale", "scale", _SCALES, self._about_scale(canvas))
        row("Animation", partial(speed_choice, canvas, app=app))
        one_of("Scrolling a map", "scrolling", _SCROLLING, local_keys("Ctrl+scroll always zooms."))
        one_of("Volume", "volume", _VOLUMES, app.speaker.error or "Each change plays a sample.")
        for label, key in (("Full screen (F11)", "full_screen"), ("Colour-blind palette", "colour_blind")):
            is_on = getattr(settings, key)
            tick_box(canvas, cell.midleft, label, is_on, partial(self._change, key, not is_on))
            cell.y += 32
        for index, colour in enumerate(theme.swatches()):
            canvas.box(FRect(cell.x + 180 + 24 * index, cell.y - 27, 20, 18), colour, theme.FAINT, 4)
        handover_box(canvas, app, *cell.midleft)

    def _about_scale(self, canvas: Canvas) -> str:
        wanted, density = self.app.settings.scale, self.app.pointer.density
        size, now = Vector2(canvas.surface.size) / density, f"{canvas.scale / density:.0%}"
        if isinstance(wanted, int) and wanted / 100 > most_scale(size):
            wide, tall = (-(-length * wanted // 100) for length in LEAST_LAYOUT)
            return f"This window holds it to {now}. {wanted}% needs a window of {wide}×{tall}."
        return f"Now {now}. This window allows up to {most_scale(size):.0%}."

    def _change(self, key: str, value: object) -> None:
        self.app.change_settings(**{key: value})
        if key == "volume":
            self.app.speaker.play("steel")

    def _show_keys(self) -> None:
        self.app.show(SettingsDialog(self.app))
        self.app.show(ControlsDialog(()))


def handover_box(canvas: Canvas, app: App, x: float, y: float) -> None:
    is_on = app.settings.handover
    label = "Pause between two people’s turns"
    tick_box(canvas, (x, y), label, is_on, lambda: app.change_settings(handover=not is_on))
