import re
from pathlib import Path

import pytest

from game.content.tiled import load_board
from game.rules.battle.melee_targets import obliged
from game.saves import save_folder
from game.ui.battle.wall_examples import example_game, unit_by_letter, wall
from tests.ui.lessons.learner import at_lesson

EXAMPLES = wall().examples


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.title)
def test_each_caption_is_what_the_rules_give(example):
    view = example_game(example.side, example.phase).match.view()
    battle = view.position
    assert not re.search(r"\d", example.say), "figures belong in `figures`, where they are checked"
    for letter, figures in example.figures.items():
        assert view.odds(example.attack(battle, letter)).detail == figures
    for letter, cause in example.barred.items():
        assert cause in view.why_not(example.attack(battle, letter))
    if example.phase == "melee":
        assert {unit_by_letter(battle, own).id in obliged(battle) for own in example.by} == {example.must}


def test_the_board_is_that_of_the_worked_examples():
    ours = example_game("attackers", "fire").match.scenario.board
    theirs = load_board(Path(__file__).parents[2] / "fixtures" / "wall-example.tmx")
    assert ours.hexsides == theirs.hexsides
    assert {hex: name.replace("court", "clear") for hex, name in ours.terrain.items()} == theirs.terrain


@pytest.mark.usefixtures("unpainted")
def test_an_example_can_be_tried_from_both_sides_and_reset():
    desk = at_lesson("Wall Examples")
    desk.click("Melee example: C", "At B: no")
    assert "ladder" in desk.match.view().why_not(desk.screen.controller.proposal)
    desk.click("At F: 4 against 2", "Attack")
    assert desk.match.dice.rolled == 1
    desk.click("Reset", "Side: Defenders", "Phase: Move", "4,5", "5,5")
    assert [unit.name for unit in desk.match.position.army("defenders") if unit.has_moved] == ["G"]
    desk.click("Reset")
    assert (desk.match.history, desk.match.decision.side) == ([], "attackers")
    desk.click("Leave")
    assert save_folder.slots() == []
