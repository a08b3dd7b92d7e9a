"""The record, names and a run, by mouse."""

import pytest

from game.rules.rule_set import Concede
from game.saves.record_file import RECORD
from game.ui.widgets.canvas import LEAST_LAYOUT
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


@pytest.fixture(autouse=True)
def no_maps(monkeypatch):
    for module in ("menus.scenario_card", "battle.run.page"):
        monkeypatch.setattr(f"game.ui.{module}.draw_map", lambda *arguments: None)


def concede(desk, seat):
    desk.screen.session.play(Concede(desk.match.scenario.sides[seat].id))
    desk.settle()
    return desk.app.dialog.news.text


def test_two_people_give_their_names_and_a_rematch_keeps_their_tally():
    desk = Desk(size=LEAST_LAYOUT)
    desk.click("New game", "Rohan: Person", "Names…")
    desk.type(" Ann ")
    assert "Keep a tally" not in desk.buttons
    desk.click("Rohan: name")
    desk.type("{Ben}\0")
    desk.click("Keep a tally", "Begin")
    assert concede(desk, 1) == "The tally: Ann 1, {Ben} 0."
    desk.click("Rematch, swap sides")
    assert concede(desk, 0) == "The tally: {Ben} 0, Ann 2."


def test_a_run_goes_on_after_closing_in_mid_siege_and_ends_in_the_record():
    desk = Desk(size=LEAST_LAYOUT)
    desk.click("New game", "Begin a run…", "Gondor", "Raise the army", "Begin the siege", "Menu")
    desk.click(f"{desk.match.scenario.sides[0].name}: Recruit")
    assert (desk.dialog, desk.screen.session.game.players) == (
        "This is a siege of a run",
        ("captain", "human"),
    )
    desk.screen.saving.quick_save()

    desk = Desk(size=LEAST_LAYOUT)
    desk.click("Your run", "Go on with the siege")
    assert concede(desk, 0).startswith("Siege 1 of 5 is won")
    desk.click("Back to the run", "Choose replacements…", "Clear", "Take this army")
    run = RECORD.read().run
    assert sum(run.army.values()) == len(run.veterans) > 0
    desk.click("Give up the run", "Give it up", "Another run")
    assert [(run.wins, run.is_over) for run in RECORD.read().runs] == [(1, True)]
