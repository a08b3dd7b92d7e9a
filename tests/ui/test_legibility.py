"""What a stranger to the game must be able to read, find and keep secret."""

import pytest

from game.content.scenarios import load_scenario
from game.rules.stances.position import STANCES
from game.saves.format import new_game
from game.ui.widgets import sprites
from game.ui.widgets.canvas import LEAST_LAYOUT, Canvas
from tests.rules.stances.ring import Ring
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


@pytest.fixture
def lettered(monkeypatch):
    """Every line of text that is drawn."""
    lines, text = [], Canvas.text

    def noting(canvas, words, *more, **options):
        lines.append(words)
        return text(canvas, words, *more, **options)

    monkeypatch.setattr(Canvas, "text", noting)
    return lines


def test_a_number_is_not_left_alone_on_the_last_line():
    Desk()
    width = sprites.text_width("Sam attacks Orc", "sans", 14) + 2
    assert sprites.wrap("Sam attacks Orc 1", "sans", 14, width) == ("Sam attacks", "Orc 1")


def test_option_cards_keep_their_whole_titles_in_the_least_layout(lettered):
    desk = Desk(new_game(load_scenario("arena"), seed=1).match, size=LEAST_LAYOUT)
    desk.click("Roll for initiative", "Move first", "Next figure")
    assert "Disbelieve" in lettered


@pytest.mark.parametrize("size", [LEAST_LAYOUT, (1280, 720)])
def test_each_of_nine_heroes_has_stance_buttons(size):
    desk = Desk(Ring("abcdefghi", "x").match, size=size)
    assert sum(name.startswith("I: ") for name in desk.buttons) == len(STANCES)
    desk.click("I: Forward")
    assert desk.match.position.stance("i") == "forward"


def test_between_two_people_the_builder_opens_only_when_the_other_looks_away():
    desk = Desk()
    desk.click("New game", "The Arena", "The East: Person", "The West: figures")
    assert desk.dialog == "The East, look away"
    assert "Remove Wizard" not in desk.buttons
    desk.click("They are not looking")
    assert "Remove Wizard" in desk.buttons


def test_an_autosave_is_headed_by_its_scenario(lettered):
    desk = Desk(new_game(load_scenario("arena"), seed=1).match)
    desk.click("Roll for initiative", "Menu", "Title screen", "Load")
    assert (
        lettered[lettered.index(next(line for line in lettered if line.startswith("Autosave · "))) - 1]
        == "The Arena"
    )


def test_f1_in_a_replay_opens_at_the_replay():
    desk = Desk(new_game(load_scenario("arena"), seed=1).match)
    desk.click("Roll for initiative")
    desk.key("r")
    desk.key("f1")
    assert desk.app.dialogs[-1].page.heading == "Replay"
