"""Play on from here: a new line of play from a moment of a replay."""

import pytest

from game.rules.rule_set import Concede
from game.saves import save_folder
from game.saves.format import ELSEWHERE, SavedGame, read_game
from game.ui.play.replay.play_on import new_line
from game.ui.play.replay.screen import ReplayScreen
from tests.ui.desk import Desk
from tests.ui.test_replay import played

pytestmark = pytest.mark.usefixtures("unpainted")
PLAY_ON = "Play on from here"


def histories_on_disk():
    return sorted((read_game(slot.path).match.history for slot in save_folder.slots()), key=len)


def replay_at(match, players, steps):
    desk = Desk(match, players)
    desk.dismiss()
    desk.app.routes.replay(desk.app, desk.screen.session.game, None, steps)
    desk.dismiss()
    desk.frame()
    return desk


@pytest.mark.parametrize("scenario", ["deeping-wall", "balins-expedition"])
def test_the_new_line_has_unused_dice_and_both_lines_are_on_disk(scenario):
    match = played(scenario, 30)
    desk = replay_at(match, ("human", "human"), 12)
    desk.click(PLAY_ON, "Play on")
    line = desk.screen.session.root_match
    assert (line.history, line.dice) == (match.history[:12], match.dice)
    assert desk.screen.session.match.rules.name == "battle"
    assert histories_on_disk() == [line.history, match.history]


def test_from_the_load_list_a_finished_game_goes_on_from_any_moment_but_its_end():
    match = played("deeping-wall", 20)
    match.play(Concede("rohan"))
    save_folder.save(SavedGame(match, "Lost"))
    desk = Desk()
    desk.click("Load", "Replay", "End")
    assert PLAY_ON not in desk.buttons
    assert "ended" in desk.tip(PLAY_ON)
    desk.click("← Step", PLAY_ON, "Play on")
    assert desk.screen.session.can_act
    assert histories_on_disk()[0] == match.history[:20]
    assert histories_on_disk()[-1] == match.history


def test_with_secrets_both_people_agree_unseen_and_then_the_curtain_falls():
    match = played("long-dark", 30)
    desk = replay_at(match, ("human", "human"), 10)
    desk.click(PLAY_ON)
    first = desk.dialog
    assert desk.app.screen.privacy_dialog
    desk.key("return")
    assert desk.app.screen.privacy_dialog
    assert {first, desk.dialog} == {f"{side.name}: do you agree?" for side in match.scenario.sides}
    desk.key("escape")
    assert isinstance(desk.screen, ReplayScreen)
    assert histories_on_disk() == []
    desk.click("Lift the curtain", PLAY_ON)
    desk.key("return")
    desk.key("return")
    assert len(desk.screen.session.root_match.history) <= 10
    assert desk.buttons == ["Lift the curtain"]


def test_a_game_by_file_goes_back_only_once_it_is_over():
    match, players = played("deeping-wall", 20), ("human", ELSEWHERE)
    desk = replay_at(match, players, 5)
    assert PLAY_ON not in desk.buttons
    assert "by file" in desk.tip(PLAY_ON)
    match.play(Concede("rohan"))
    assert PLAY_ON in replay_at(match, players, 5).buttons
    old = SavedGame(match, players=players)
    line = new_line(old, 5)
    assert line.identity != old.identity
    assert (line.players, line.post.number) == (players, 0)
