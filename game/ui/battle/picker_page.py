"""The picker's way to generated battles."""

from functools import partial

from game.ui.app import App, Screen
from game.ui.widgets.controls import Button


def page_button(app: App) -> Button:
    tip = "A fortress, a hold or a field that nobody has seen before, or a friend’s by its code."
    return Button("A new siege…", partial(app.go, _open), tip=tip)


def _open(app: App) -> Screen:
    from game.ui.battle.generated_page import GeneratedPage  # late, so that the picker opens fast

    return GeneratedPage(app)
