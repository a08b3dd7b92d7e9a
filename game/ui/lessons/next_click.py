"""`NextClick`: where a lesson asks for the next click. Each rule set's `lesson.py` works it out."""

from typing import NamedTuple

from game.rules.hexes import Hex
from game.ui.widgets.controls import Button


class NextClick(NamedTuple):
    target: Hex | str  # a hex, or the id of a hit area
    words: str
    is_last: bool = True  # this click gives the order
    needs_deselect: bool = False  # with something selected, the click would mean something else


def press(id: str, label: str, is_last: bool = True) -> NextClick:
    return NextClick(id, f"Click {label}", is_last)


def press_button(button: Button) -> NextClick:
    return press(button.id, button.label)


def select(target: Hex | str, name: str) -> NextClick:
    return NextClick(target, f"Click {name}", is_last=False, needs_deselect=True)
