"""The picker's way to a single fight at any place in Moria."""

from functools import partial

from game.ui.app import App, Screen
from game.ui.widgets.controls import Button


def page_button(app: App) -> Button:
    tip = "Point at a place on the great map, choose the forces, and fight there."
    return Button("Fight anywhere in Moria…", partial(app.go, _open), tip=tip)


def _open(app: App) -> Screen:
    from game.ui.expedition.single_fight.place_choice import (
        PlaceChoice,
    )  # late, so that the picker opens fast

    return PlaceChoice(app)
