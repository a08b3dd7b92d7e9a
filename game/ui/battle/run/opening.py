"""Chooses the page for a run as the record now has it."""

from contextlib import suppress
from functools import partial

from game.content.battle.armies.lists import people_ids
from game.record import runs
from game.rules.refusals import Refusal
from game.ui.app import App, Screen
from game.ui.battle.run.first_page import FirstPage
from game.ui.battle.run.last_page import LastPage
from game.ui.battle.run.page import RunPage
from game.ui.menus.record_page import read_record
from game.ui.widgets.dialogs import question


def run_screen(app: App, id: str = "") -> Screen:
    record, reopen = read_record(app), partial(app.go, run_screen)
    run = next((run for run in record.runs if run.id == id), record.run)
    if run and run.people in people_ids():
        with suppress(Refusal):  # an army that cannot be set up
            return (
                LastPage(app, run, reopen)
                if run.is_over
                else RunPage(app, run, partial(_reopen, app, run.id))
            )
    if stranger := record.run:
        text = "This game cannot raise its army. If a later release began it, update the game."
        give_up = partial(runs.store, stranger, runs.given_up(stranger))
        app.show(question("Your run cannot go on", text, "Give it up", give_up))
    return FirstPage(app, record, reopen)


def _reopen(app: App, id: str) -> None:
    app.go(partial(run_screen, id=id))
