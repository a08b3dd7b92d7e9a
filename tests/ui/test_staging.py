"""Great moments, story cards and the ending, on the whole program."""

import pygame
import pytest
from msgspec.structs import replace

from game import api
from game.rules.battle.combat_results import Destroyed
from game.rules.battle.culvert import CulvertBreached
from game.rules.battle.deployment import Arrived
from game.rules.battle.gates import GateBreached
from game.rules.battle.turn import TurnBegan
from game.rules.match import Match
from game.rules.rule_set import Concede, Ended, Outcome, StoryTold
from game.rules.skirmish.events import Lost
from game.rules.story import epilogue_for
from game.rules.story_entries import Epilogue, StoryEntry
from game.saves.format import SavedGame
from game.ui.play.playback import Animation
from game.ui.play.retrospect import Retrospect
from game.ui.skirmish.animations import animate
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")
TALE = StoryEntry(id="tale", title="A tale", text="Five words to be read.", trigger="turn", number=99)
SEQUEL = replace(TALE, id="sequel", title="Its sequel")


def siege(**changes):
    match = api.new_game("helms-deep", 1)
    scenario = replace(match.scenario, **{"story": (TALE, SEQUEL), "epilogues": (), **changes})
    return Match.begin(match.rules, scenario, 77)


def unit(match, name):
    return next(unit for unit in match.scenario.units if unit.name == name)


def great_events(match):
    gate, bearer = match.position.state.gates[0], unit(match, "Uruk fire-bearers")
    culvert = next(hex for hex, kind in match.scenario.board.terrain.items() if kind == "culvert")
    return {
        "blast": CulvertBreached(
            match.scenario.units[0].id if bearer.arrives else bearer.id, culvert, 3, 0, "E"
        ),
        "gate": GateBreached(gate.outer, gate.inner),
        "fall": Destroyed((unit(match, "Théoden").id,)),
        "dawn": TurnBegan(match.scenario.dawn, "isengard"),
        "arrival": Arrived(unit(match, "Gandalf").id, unit(match, "Gandalf").hex),
    }


def show(desk, *events):
    desk.screen.session.playback.add(0, events)
    desk.frame(0)


@pytest.mark.parametrize(
    ("name", "sound"),
    [("blast", "blast"), ("gate", "crash"), ("fall", "drums"), ("dawn", "horn"), ("arrival", "horn")],
)
def test_a_great_moment_is_brief_heard_in_view_and_skipped_by_space(name, sound):
    desk, heard = Desk(siege()), []
    desk.app.speaker.play, pane, playback = heard.append, desk.screen.map, desk.screen.session.playback
    pane.camera.look_at(pygame.Vector2(pane.camera.bounds.bottomright))
    show(desk, great_events(desk.match)[name])
    animation = playback.animation
    for _ in range(4):
        desk.frame(animation.seconds / 8)
    assert animation.is_great and 1 <= animation.seconds <= 2.5 and heard == [sound]
    assert name == "dawn" or pane.camera.seen.collidepoint(pane.point(animation.focus))
    desk.send(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
    assert playback.is_idle


def test_at_the_highest_speed_a_great_moment_still_lasts_a_second():
    desk = Desk(siege())
    desk.app.change_settings(speed=4)
    show(desk, great_events(desk.match)["fall"])
    desk.frame(1)
    assert desk.screen.session.playback.animation.is_great
    desk.frame(0.2)
    assert desk.screen.session.playback.is_idle


@pytest.mark.parametrize("name", ["fall", "story"])
def test_after_a_staging_in_a_persons_own_turn_the_camera_is_where_they_left_it(name):
    desk = Desk(siege())
    camera, king = desk.screen.map.camera, unit(desk.match, "Théoden")
    camera.look_at(pygame.Vector2(camera.bounds.bottomright))
    desk.frame(0)
    left = camera.origin
    show(desk, great_events(desk.match)["fall"] if name == "fall" else StoryTold("tale", king.hex))
    desk.frame(0.3)
    desk.frame(0.1)
    assert camera.origin != left
    for _ in range(4):
        desk.frame(2)
    assert desk.screen.session.can_act and camera.origin == left


def test_a_persons_own_order_near_the_edge_of_the_view_does_not_move_the_camera():
    desk = Desk(siege())
    pane, man = desk.screen.map, unit(desk.match, "Gamling")
    pane.camera.look_at(pane.point(man.hex) - pygame.Vector2(pane.camera.seen.w / 2 - 1.5, 0))
    desk.frame(0)
    left = pane.camera.origin
    desk.screen.session.playback.animation = Animation(1, focus=man.hex, events=0)
    for _ in range(3):
        desk.frame(0.2)
    assert pane.camera.origin == left


def test_in_a_skirmish_heroes_and_monsters_have_a_staged_fall_and_a_lone_soldier_has_not():
    def staged(scenario):
        position = api.new_game(scenario, 1).position.copy()
        for figure in position.scenario.figures:
            position.state.figures.setdefault(figure.id, figure)
        falls = {one.name: Lost(one.id, one.hex, "dead") for one in position.scenario.figures}
        return {name: animate(position, [fall]).is_great for name, fall in falls.items()}

    mazarbul = staged("mazarbul")
    assert all(mazarbul[name] for name in ("Boromir", "Pippin", "Orc chieftain", "Cave-troll"))
    arena = staged("arena")
    assert "Halberdier" in arena and not any(arena.values())


def test_the_smoke_clears_from_a_wall_that_is_already_breached():
    desk = Desk(siege())
    show(desk, blast := great_events(desk.match)["blast"])
    assert not desk.screen.shown.state.breached
    desk.frame(1)
    assert desk.screen.shown.state.breached == (blast.culvert,) and not desk.screen.session.can_act


@pytest.mark.parametrize("how", ["animated", "at once", "skipped"])
def test_each_card_waits_for_a_person_and_leaves_its_place_in_sight(how):
    desk = Desk(siege(), size=(1088, 612), reads_story=True)
    desk.app.change_settings(animation=how != "at once")
    hexes = sorted(desk.match.scenario.board.terrain, key=lambda hex: desk.screen.map.point(hex).y)
    show(desk, StoryTold("tale", hexes[0]), StoryTold("sequel", hexes[-1]))
    if how == "skipped":
        desk.screen.session.playback.skip()
    for title, hex, key in (("A tale", hexes[0], "space"), ("Its sequel", hexes[-1], "return")):
        for _ in range(3):
            desk.frame(60)
        card = next(area.rect for area in desk.app.canvas.hit_areas if area.name == title)
        view = desk.screen.map.view
        place = view.units(view.centre(hex))
        assert desk.dialog == title and view.rect.collidepoint(place) and not card.collidepoint(place)
        desk.key(key)
    assert desk.dialog is None and desk.screen.session.can_act


def test_a_doubled_click_that_skips_does_not_close_the_card():
    desk = Desk(siege(), reads_story=True)
    show(desk, great_events(desk.match)["gate"], StoryTold("tale"))
    middle = desk.where("Map")
    for _ in range(2):
        desk.press(middle)
        desk.frame(0.1)
    assert desk.dialog == "A tale"
    desk.frame(1)
    desk.press(middle)
    assert desk.dialog is None


def told_game():
    match = siege()
    return Match.resume(match.rules, match.opening, match.dice, [(StoryTold("tale"),)], 0)


def test_a_card_is_read_again_from_the_chronicle():
    desk = Desk(told_game(), reads_story=True)
    assert desk.dialog is None
    desk.click("Read again: A tale")
    assert desk.dialog == "A tale"


def test_in_a_replay_a_card_goes_on_by_itself_even_with_no_animation():
    desk = Desk(told_game(), reads_story=True)
    desk.app.change_settings(animation=False)
    desk.key("r")
    desk.key(".")
    assert "Continue" in desk.buttons and desk.dialog is None
    desk.frame(10)
    assert "Continue" not in desk.buttons


def test_in_a_fast_replay_a_card_stays_long_enough_to_be_read():
    desk = Desk(told_game(), reads_story=True)
    desk.app.change_settings(speed=4)
    desk.key("r")
    desk.key(".")
    desk.frame(2)
    assert "Continue" in desk.buttons


def test_between_two_computers_a_card_does_not_wait_and_can_be_skipped():
    desk = Desk(reads_story=True)
    desk.app.play(SavedGame(siege(), players=("random", "random")))
    desk.frame(0)
    show(desk, StoryTold("tale"), StoryTold("sequel"))
    assert "A tale" in desk.buttons and desk.dialog is None
    desk.send(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
    desk.frame(0)
    assert "Its sequel" in desk.buttons
    desk.frame(10)
    desk.screen.session.stop_thinking()
    assert "Continue" not in desk.buttons


def test_no_card_is_shown_for_a_game_left_to_the_computer():
    desk = Desk(siege(story=(replace(TALE, number=1),)), reads_story=True)
    desk.screen.session.delegate()
    desk.until(lambda: desk.match.position.state.told)
    desk.frame(0)
    desk.screen.session.stop_thinking()
    assert desk.dialog is None


def finished_game():
    match = siege()
    events = great_events(match)
    history = [
        (TurnBegan(2, "isengard"),),
        (events["blast"],),
        (TurnBegan(6, "isengard"),),
        (events["fall"],),
    ]
    history += [(events["dawn"],), (events["arrival"],), (Ended(Outcome("rohan", "clear", "It is over.")),)]
    return Match.resume(match.rules, match.opening, match.dice, history, 0)


def test_with_no_epilogue_one_is_composed_of_what_happened():
    match = finished_game()
    retrospect = Retrospect(match, match.outcome)
    assert [(loss.name, loss.when[:7]) for loss in retrospect.fallen] == [("Théoden", "Turn 6,")]
    assert [(point.step, point.title) for point in retrospect.turning_points] == [
        (1, "The Culvert gives way"),
        (3, "Théoden falls"),
        (5, "Gandalf comes"),
    ]
    assert "On turn 11 Gandalf came." in retrospect.text and "Rohan had lost Théoden." in retrospect.text


def test_the_epilogue_that_fits_is_shown():
    match = api.new_game("helms-deep", 1)
    match.play(Concede("rohan"))
    retrospect = Retrospect(match, match.outcome)
    shown = next(one for one in match.scenario.epilogues if one.title == retrospect.title)
    assert (shown.winner, shown.degree) == ("isengard", "conceded")


def test_a_conceded_game_does_not_get_the_epilogue_of_one_fought_out():
    match = siege(epilogues=(Epilogue(title="Stormed", text="It took all night.", winner="isengard"),))
    match.play(Concede("rohan"))
    retrospect = Retrospect(match, match.outcome)
    assert retrospect.text == "Before a blow was struck, Rohan had yielded the field to Isengard."


def test_the_loss_of_the_caves_is_told_however_late_and_rohans_epilogue_remembers_it():
    position = api.new_game("helms-deep", 1).position.copy()
    caves = position.scenario.story_by_id["caves"]
    assert not (caves.until_turn or caves.unless)
    position.state.told, position.state.outcome = ("caves",), Outcome("rohan", "clear", "")
    assert epilogue_for(position).told == ("caves",)


def test_a_turning_point_plays_in_the_replay_and_leads_back_to_the_ending():
    desk = Desk(finished_game(), size=(1088, 612))
    assert all(desk.app.canvas.rect.contains(area.rect) for area in desk.app.canvas.hit_areas)
    desk.click("Turning point 2")
    player = desk.app.screen.replay_player
    assert player.frame.played == 4 and player.game_screen.session.playback.animation.is_great
    desk.key("escape")
    assert desk.dialog == "Victory for Rohan"


def test_a_rematch_swaps_the_players_and_has_new_dice():
    desk = Desk(finished_game(), players=("recruit", "human"))
    desk.press(desk.where("Rematch, swap sides"))
    game = desk.screen.session.game
    assert game.players == ("human", "recruit") and game.match.dice.seed != 77 and not game.match.history
