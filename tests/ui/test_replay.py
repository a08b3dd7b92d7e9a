"""The replay, by mouse and keys."""

from functools import cache

import pygame
import pytest

from game import api
from game.rules.board import mid_sentence
from game.rules.expedition.events import HeroesChanged, Spotted
from game.rules.inner_match import innermost
from game.rules.match import Match
from game.rules.refusals import Refusal
from game.rules.rule_set import Concede
from game.saves import save_folder
from game.saves.format import SavedGame, read_game
from game.ui.menus.load_list import LoadList
from game.ui.play.replay.frames import CHECKPOINT, ReplayFrames, record
from game.ui.play.replay.screen import ReplayScreen
from tests.saves.released import RELEASED
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


@cache
def _played(scenario, steps):
    match, player = api.new_game(scenario, seed=3), api.computer("captain", 3)
    while match.decision and len(match.history) < steps:
        match.play(player.choose(match.view()))
    return match


def played(scenario, steps):
    return _played(scenario, steps).copy()


def resumed(match, history):
    return Match.resume(match.rules, match.opening, match.dice, history, 0)


def files(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def told(desk):
    session = desk.screen.replay_player.game_screen.session
    return session.chronicle(session.playback.steps_shown)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_save_replays_to_its_present(path):
    match = read_game(path).match
    last = record(match)[-1]
    assert last.segment.after(last.steps).position.state == innermost(match)[0].position.state


def test_every_frame_is_what_was_played_in_parts_and_fights():
    match, player = api.new_game("long-dark", seed=3), api.computer("captain", 3)
    states = {}
    while len(match.history) < 6 * CHECKPOINT and match.decision:
        match.play(player.choose(match.view()))
        states[len(match.history)] = (match.position.inner or match.position).state
    replay_frames = ReplayFrames(frames := record(match), 0)
    assert replay_frames.spans, "no fight was met"
    for number, frame in {frame.played: frame for frame in frames[1:]}.items():
        assert frame.segment.after(frame.steps).position.state == states[number]


def test_a_replay_stays_in_a_fight_of_which_the_expedition_takes_note():
    match = read_game(next(path for path in RELEASED if "battlefield" in path.stem)).match
    frames = len(record(match))
    match.history[-1] += (HeroesChanged(match.scenario.company, match.position.party.heroes),)
    assert len(record(match)) == frames
    assert record(match)[-1].segment.rules.name == "skirmish"


def test_buttons_keys_and_dragging_move_the_field_and_the_chronicle(home):
    match = played("deeping-wall", 60)
    desk = Desk(match)
    game_screen, kept = desk.screen, files(home)
    desk.click("Menu", "Replay")
    replay_player = desk.screen.replay_player
    assert replay_player.game_screen.shown.state == match.opening.state
    assert not {"Undo", "Hint", "Menu", "End turn"} & {*desk.buttons}
    desk.click("Step →")
    desk.key(".")
    desk.key(",")
    assert replay_player.index == 1
    desk.click("Turn »")
    assert replay_player.frame.turn == 1
    assert replay_player.replay_frames.frames[replay_player.index - 1].turn == 0
    x, y = desk.where("Timeline")
    desk.drag((x - 200, y), (x, y))
    assert replay_player.index == 30
    assert told(desk) == match.chronicle(game_screen.session.viewer, steps=30)
    desk.key("end")
    assert replay_player.game_screen.shown.state == match.position.state
    with pytest.raises(Refusal, match="replay"):
        replay_player.game_screen.session.play(Concede(game_screen.session.viewer))
    desk.key("f5")
    desk.click("Map", "Back")
    assert desk.screen is game_screen
    assert (len(match.history), files(home)) == (60, kept)


def test_play_animates_and_pause_holds():
    desk = Desk(played("second-hall", 15))
    desk.key("r")
    replay_player = desk.screen.replay_player
    desk.click("Play")
    desk.until(lambda: replay_player.game_screen.session.playback.animation)
    desk.frame(0)
    desk.click("Pause")
    held = replay_player.index
    for _ in range(5):
        desk.frame(2)
    assert 0 < replay_player.index == held < replay_player.replay_frames.last
    desk.key("space")
    desk.until(lambda: not replay_player.is_running)
    assert replay_player.is_at_end


def test_the_load_list_replays_a_campaign_on_the_screen_of_each_part(home):
    save_folder.save(SavedGame(played("balins-expedition", 12), "Tale", ("human", "captain")))
    desk, kept = Desk(), files(home)
    desk.click("Load", "Replay")
    assert type(desk.screen.replay_player.game_screen).__name__ == "CampaignScreen"
    desk.click("End")
    assert type(desk.screen.replay_player.game_screen).__name__ == "BattleScreen"
    desk.click("Back")
    assert isinstance(desk.screen, LoadList)
    assert files(home) == kept


def test_from_inside_a_part_it_opens_where_that_part_began():
    desk = Desk(played("balins-expedition", 12))
    desk.key("r")
    frame = desk.screen.replay_player.frame
    assert (frame.segment.rules.name, frame.steps) == ("battle", 0)


def test_the_other_sides_hidden_steps_leave_no_trace():
    match = played("long-dark", 30)
    company = match.scenario.company
    hidden = [step for step in match.history if not match.events_seen_by(step, company)]
    assert hidden
    # As if the Shadow had taken three times as many steps in the dark.
    idle = (Spotted(match.scenario.shadow, match.scenario.start, is_passing=True),)
    padded = [padded_step for step in match.history for padded_step in (step, *[idle] * 2 * (step in hidden))]
    pictures = []
    for history in (match.history, padded):
        desk = Desk()
        game = SavedGame(resumed(match, history), players=("human", "captain"))
        desk.app.routes.replay(desk.app, game, None, 0)
        desk.frame()
        desk.click("Timeline")
        assert not any(name.startswith("View") for name in desk.buttons)
        pictures.append(
            (
                desk.screen.replay_player.replay_frames.last,
                told(desk),
                pygame.image.tobytes(desk.surface, "RGB"),
            )
        )
    assert pictures[0] == pictures[1]


def test_two_people_at_one_screen_get_a_curtain_and_after_the_end_either_view():
    match = played("long-dark", 30)
    desk = Desk(match)
    desk.key("return")
    desk.key("r")
    assert (desk.dialog, desk.buttons) == (
        f"For {mid_sentence(match.scenario.side(match.decision.side).name)}",
        ["Not mine", "Lift the curtain"],
    )

    match.play(Concede(match.scenario.shadow))
    desk = Desk(match)
    desk.click("Replay", "Timeline")
    assert isinstance(desk.screen, ReplayScreen)
    for side in match.scenario.sides:
        desk.click(f"View: {side.name}")
        state = desk.screen.replay_player.game_screen.shown.state
        assert (state.horde is None, state.party is None) == (
            side.id == match.scenario.company,
            side.id == match.scenario.shadow,
        )
