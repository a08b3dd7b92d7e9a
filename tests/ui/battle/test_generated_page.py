"""The page of generated battles, by mouse."""

import pytest

from game.content.battle.generator.recipe import Recipe
from game.ui.battle import generated_page
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

SMALL = Recipe(5, "hold", "small")


@pytest.fixture
def desk():
    desk = Desk()
    desk.app.go(lambda app: generated_page.GeneratedPage(app, SMALL))
    desk.settle()
    return desk


def test_three_clicks_from_the_title_begin_the_battle_that_was_shown(monkeypatch):
    monkeypatch.setattr(generated_page, "randrange", lambda _: 5)
    desk = Desk()
    desk.click("New game", "A new siege…")
    shown = desk.screen.draft.scenario
    desk.click("Begin")
    assert desk.match.scenario == shown


def test_another_is_dealt_and_the_one_before_comes_back_and_is_kept(desk, home):
    first = desk.screen.draft.scenario
    desk.click("Deal another")
    assert desk.screen.draft.scenario.board != first.board
    desk.click("The one before", "Keep as files…")
    desk.type("Mine")
    desk.click("Keep")
    kept = desk.screen.list.chosen
    assert kept.listed.path == home / "scenarios" / "mine" / "mine.toml"
    assert (kept.scenario.board, kept.scenario.units) == (first.board, first.units)


def test_a_mistyped_code_is_refused_and_can_be_mended(desk):
    wanted = Recipe(12, "field", "small")
    desk.click("Enter a code…")
    desk.type(wanted.code[:-1])
    desk.click("Deal it")
    assert "too short" in desk.app.dialog.fault and desk.screen.recipe == SMALL
    desk.type(wanted.code[-1])
    desk.click("Deal it")
    assert desk.dialog is None and desk.screen.recipe == wanted
