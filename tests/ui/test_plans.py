"""The computer's plan: in a hint, as it is recorded, and in the replay."""

import time
from functools import cache

import pygame
import pytest

from game import api
from game.ai.player import Advice, Adviser
from game.rules.battle.turn import EndPhase
from game.rules.hexes import Hex
from game.rules.inner_match import innermost
from game.rules.intention import Intention, Thrust
from game.rules.rule_set import Concede
from game.saves.format import SavedGame, read_game, write_game
from game.saves.intentions import recorded
from game.ui.play import thrust_marks
from game.ui.play.playback import Animation
from game.ui.play.replay.play_on import new_line
from game.ui.play.session import Session
from game.ui.widgets.canvas import LEAST_LAYOUT
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")
KINDS = ("attack", "feint", "hold", "withdraw")
PLAN = Intention(
    ("Take the gate with twelve units, storming the wall by the culvert and feinting by the tower.",) * 4,
    tuple(Thrust(kind, Hex(3 + 2 * index, 1), Hex(2 * index, 8)) for index, kind in enumerate(KINDS)),
)


class Idler(Adviser):
    """Ends each phase, and has a plan in the Move phase."""

    def advise(self, view):
        return Advice(EndPhase(), "", PLAN if view.state.phase == "move" else None)


def new_session(game):
    return Session(game, lambda position, coming: Animation())


def run(session, until):
    while not until():
        session.playback.unread.clear()
        session.update(10)
        time.sleep(0.001)


@cache
def _idled():
    match, intentions = api.new_game("deeping-wall"), []
    while match.position.state.turn < 3:
        if (advice := Idler().advise(match.view())).intention:
            intentions.append(recorded(len(match.history), match.scenario.seat(match.decision.side), PLAN))
        match.play(advice.action)
    return SavedGame(match, intentions=tuple(intentions))


def idled(is_over=True):
    """Two turns in which both sides had plans."""
    game = _idled()._replace(match=_idled().match.copy())
    if is_over:
        game.match.play(Concede("rohan"))
    return game


def replay(game, played):
    desk = Desk(size=LEAST_LAYOUT)
    desk.app.routes.replay(desk.app, game, 0, played)
    desk.frame()
    return desk


def title(desk):
    plan = desk.screen.replay_player.game_screen.plan
    return plan and plan.title


def map_picture(desk):
    return pygame.image.tobytes(desk.surface.subsurface((0, 50, 700, 400)), "RGB")


def test_a_hint_shows_its_plan_beside_the_map_until_it_is_followed():
    desk = Desk(idled(is_over=False).match, size=LEAST_LAYOUT)
    desk.key("h")
    desk.until(lambda: desk.screen.advice)
    assert desk.screen.plan.intention.sentences
    desk.screen.deselect()
    desk.screen.show_advice(Advice(EndPhase(), "Because.", PLAN))
    desk.frame()
    areas = {area.name: area.rect for area in desk.app.canvas.hit_areas}
    card = areas.pop("See the whole plan")
    assert desk.app.canvas.rect.contains(card)
    assert not [name for name, rect in areas.items() if name and rect.colliderect(card)]
    desk.click("Follow the hint")
    assert desk.screen.plan is None
    assert "Plan" not in desk.buttons


@pytest.mark.parametrize("scenario", ["deeping-wall", "balins-expedition"])
def test_a_plan_is_recorded_at_its_step_and_seat_in_the_whole_game(scenario, monkeypatch):
    monkeypatch.setattr("game.ui.play.session.computer", lambda level, seed: Idler())
    match = api.new_game(scenario)
    while innermost(match)[0].rules.name != "battle":
        match.play(match.view().actions()[0])
    session = new_session(SavedGame(match, players=("recruit", "recruit")))
    run(session, lambda: len(session.game.intentions) == 2)
    session.play(Concede(session.match.decision.side))
    game = session.game
    assert {entry.seat for entry in game.intentions} == {0, 1}
    for entry in game.intentions:
        then = match.rewound(entry.step)
        assert then.scenario.seat(then.decision.side) == entry.seat
        assert innermost(then)[0].position.state.phase == "move"

    if not match.outcome:
        match.play(Concede(match.decision.side))
    last = game.intentions[-1]
    inner = innermost(match.rewound(last.step))[0]
    assert title(replay(game, last.step)).startswith(inner.scenario.side(inner.decision.side).name)


def test_undo_takes_a_plan_away_redo_brings_it_back_and_another_order_ends_it():
    match = _idled().match.rewound(_idled().intentions[0].step)
    view = match.view()
    first, other = view.actions(view.actors()[0])[:2]
    plans = (recorded(len(match.history), 0, PLAN),)
    match.play(first)
    session = new_session(SavedGame(match, intentions=plans))
    session.undo()
    assert session.game.intentions == ()
    session.redo()
    assert session.game.intentions == plans
    session.undo()
    session.play(other)
    assert session.game.intentions == ()


def test_play_on_keeps_only_the_plans_already_acted_on():
    game = idled()
    assert new_line(game, game.intentions[2].step).intentions == game.intentions[:2]


def test_a_save_made_while_the_computer_thinks_or_is_shown_goes_on_the_same(tmp_path):
    match = _idled().match.rewound(_idled().intentions[0].step)
    session = Session(SavedGame(match, players=("recruit", "human")), lambda position, coming: Animation(1))
    saves = {}
    while not session.can_act:
        session.playback.unread.clear()
        session.update(0.5)
        if session.is_computer_playing and len(match.history) not in saves:
            path = saves[len(match.history)] = tmp_path / f"{len(saves)}.json"
            write_game(path, session.game)
    assert len(saves) == 2, "one before the computer's turn, and one after the whole of it"
    for path in saves.values():
        loaded = new_session(read_game(path))
        run(loaded, lambda loaded=loaded: loaded.can_act)
        assert (loaded.match.history, loaded.match.dice.rolled) == (match.history, match.dice.rolled)
        assert loaded.game.intentions == session.game.intentions != ()


def test_the_replay_has_the_plan_of_each_side_and_turn():
    game = idled()
    desk = replay(game, 0)
    titles = [title(desk)]
    while not desk.screen.replay_player.is_at_end:
        desk.screen.replay_player.step()
        titles.append(title(desk))
    expected = [f"{side}’s plan, turn {turn}" for turn in (1, 2) for side in ("Isengard", "Rohan")]
    assert list(dict.fromkeys(titles)) == [None, *expected]
    assert [titles[entry.step] for entry in game.intentions] == expected
    assert titles[-1] is None


def test_the_replay_of_a_game_that_goes_on_shows_no_plan():
    game = idled(is_over=False)
    desk = replay(game, game.intentions[0].step)
    assert title(desk) is None
    assert "Plan" not in desk.buttons


def test_thrusts_are_painted_once_and_hidden_by_mouse_or_key(unpainted, monkeypatch):
    game = idled()
    desk = replay(game, game.intentions[0].step)
    shown = map_picture(desk)
    monkeypatch.delattr(thrust_marks, "_painted")
    desk.click("Plan")
    assert map_picture(desk) != shown
    desk.key("p")
    assert map_picture(desk) == shown


def test_a_plan_of_odd_text_and_hexes_off_the_map_draws_nothing_there(unpainted):
    game = idled()
    step = game.intentions[0].step
    words = ("\0{0}%s", "", "夜" * 400, "\n" * 400)
    odd = Intention(words, tuple(Thrust(kind, Hex(3, 3), Hex(10**30, -9)) for kind in KINDS))
    desks = [replay(game._replace(intentions=plans), step) for plans in ((recorded(step, 0, odd),), ())]
    assert [title(desk) for desk in desks] == ["Isengard’s plan, turn 1", None]
    assert map_picture(desks[0]) == map_picture(desks[1])
