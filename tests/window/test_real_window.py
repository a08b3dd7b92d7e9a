"""One game in a real window, by real clicks."""

import os
import shutil

import pytest

from game.saves import shelf
from game.saves.format import read_game
from tests.window.driver import ROOT, Window, virtual_screen

DEEDS = ["moved", "ladder_raised", "fought"]
# A scenario of its own, so that rebalancing the bundled ones cannot move what is clicked.
SCENARIO = """
order = 0
rules = "battle"
title = "A Short Siege"
map = "wall-example.tmx"
turns = 3
[[sides]]
id = "orcs"
name = "Isengard"
break_point = 50
[[sides]]
id = "men"
name = "Rohan"
break_point = 50
[[forces]]
side = "orcs"
type = "uruk-hai"
at = ["5,1"]
ladder = true
[[forces]]
side = "men"
type = "spearmen"
at = ["5,3", "0,5"]  # one is out of harm's way, so that Rohan has a turn whatever the die
"""


@pytest.fixture
def window(tmp_path):
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        why = f"a real window needs {' and '.join(missing)} (Debian: apt-get install xvfb xdotool)"
        assert not os.environ.get("CI"), why
        pytest.skip(why)
    with virtual_screen((1280, 720)) as display:
        window = Window(display, tmp_path)
        yield window
        window.kill()


def test_from_the_title_to_an_assault_and_back_by_continue(window, home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "short.toml").write_text(SCENARIO, encoding="utf-8")
    for name in ("wall-example.tmx", "tiles-y.png"):
        shutil.copy(ROOT / "tests" / "fixtures" / name, home / "scenarios")

    window.launch()
    for name in ("New game", "A Short Siege", "Rohan: Person", "Begin", "Accept set-up"):
        seen = window.click(name)
    assert seen["decision"] == ["orcs", "move"]

    for name in ("5,1", "5,2", "5,3", "To Melee", "5,3"):  # select, move, raise, and ask the odds
        window.click(name)
    assert window.click("Attack")["dialog"] == "Rohan to play"
    for name in ("Ready", "Menu", "Save…"):
        window.click(name)
    window.type("Night")
    before = window.click("Save")
    window.click("Menu")
    assert window.quit_by("Quit") == 0

    history = read_game(shelf.path_for("Night")).match.history
    kinds = [event.kind for step in history for event in step]
    assert [kind for kind in kinds if kind in DEEDS] == DEEDS

    window.launch()
    after = window.click("Continue")
    assert (after["steps"], after["decision"]) == (len(history), before["decision"])
