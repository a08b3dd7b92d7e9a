"""What is heard, and when."""

import pygame
import pytest

from game import api
from game.ui.play import sound_scheduler
from game.ui.widgets.speaker import SOUNDS, Speaker
from tests.rules.battle.field import OPEN, Field, put
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def about_to_fight(**settings):
    field = Field(OPEN, {"a": put("orcs", "2,2")}, {"b": put("spearmen", "3,2"), "c": put("spearmen", "9,6")})
    desk, heard = Desk(field.match), []
    desk.app.change_settings(**settings)
    desk.app.speaker.play = heard.append
    desk.key("space")
    desk.click("3,2")
    desk.press(desk.where("3,2"))
    return desk, heard


def test_the_blow_is_heard_when_it_lands_and_only_once():
    desk, heard = about_to_fight()
    desk.app.update(0.1)
    assert heard == ["dice"]
    desk.app.update(0.2)
    desk.app.update(0.2)
    assert heard == ["dice", "steel"]


def test_what_is_skipped_is_not_heard():
    desk, heard = about_to_fight()
    desk.screen.session.playback.skip()
    desk.app.update(0.5)
    assert heard == []


def test_with_no_animation_an_action_is_over_at_once_and_makes_one_sound():
    desk, heard = about_to_fight(animation=False)
    assert desk.screen.session.playback.is_idle
    desk.app.update(0)
    assert heard == ["steel"]


def test_the_shadow_does_not_hear_the_company_creep():
    def steps_heard_by(players):
        desk, heard = Desk(match := api.new_game("long-dark", seed=2)), []
        for side, player in zip(match.scenario.sides, players, strict=True):
            desk.screen.session.set_player(side.id, player)
        desk.dismiss()
        desk.frame()
        desk.app.speaker.play = heard.append
        view = match.view()
        desk.screen.session.play(
            next(action for action in view.actions("company") if type(action).__name__ == "Creep")
        )
        desk.app.update(0.01)
        return "steps" in heard

    assert steps_heard_by(("human", "captain"))
    assert not steps_heard_by(("captain", "human"))


def test_every_sound_has_several_variants_that_play(monkeypatch):
    names = [path.stem.rpartition("-")[0] for path in SOUNDS.iterdir()]
    assert {name for name in names if names.count(name) > 1} == {*sound_scheduler.BY_PRIORITY, "page"}
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    speaker = Speaker(lambda: 60)
    speaker.open()
    speaker._loading.join()
    speaker.play("horn")
    assert pygame.mixer.get_busy()
    speaker.close()


def test_with_no_device_it_is_silent_and_says_so(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    speaker = Speaker(lambda: 60)
    speaker.open()
    speaker.play("horn")
    speaker.close()
    assert "No sound device" in speaker.error
