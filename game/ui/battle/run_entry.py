"""The way to a run, from the picker, the title and a siege's ending."""

from functools import partial

from game.record.runs import verdict, who
from game.saves.record_file import PlayerRecord
from game.ui.app import App, Screen
from game.ui.widgets.controls import Button


def run_button(app: App, record: PlayerRecord) -> Button:
    go = partial(app.go, open_run)
    if run := record.run:
        return Button("Your run", go, tip=f"{who(run)}. {verdict(run)}.")
    return Button(
        "Begin a run…", go, tip="Five ever harder sieges, in which the survivors go on as veterans."
    )


def open_run(app: App, id: str = "") -> Screen:
    """The run with that id, or else the one in hand, or else the page that begins one."""
    from game.ui.battle.run.opening import run_screen  # late, so that the picker opens fast

    return run_screen(app, id)
