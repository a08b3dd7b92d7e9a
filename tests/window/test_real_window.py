"""One game in a real window, by real clicks."""

import shutil

from game.saves import save_folder
from game.saves.format import read_game
from tests.window.driver import ROOT

EXPECTED_EVENTS = ["moved", "ladder_raised", "fought"]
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


def test_from_the_title_to_an_assault_and_back_by_continue(window, home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "short.toml").write_text(SCENARIO, encoding="utf-8")
    for name in ("wall-example.tmx", "tiles-y.png"):
        shutil.copy(ROOT / "tests" / "fixtures" / name, home / "scenarios")

    window.launch()
    window.click("New game")
    window.point("Helm's Deep")
    for _ in range(4):
        window.send("click", 5)  # the wheel, down to the player's own
    for name in ("A Short Siege", "Rohan: Person", "Begin", "Accept set-up"):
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

    history = read_game(save_folder.path_for("Night")).match.history
    kinds = [event.kind for step in history for event in step]
    assert [kind for kind in kinds if kind in EXPECTED_EVENTS] == EXPECTED_EVENTS

    window.launch()
    after = window.click("Continue")
    assert (after["steps"], after["decision"]) == (len(history), before["decision"])
