"""The Settings dialog, and scrolling by wheel and by trackpad."""

import pygame
import pytest

from game import api
from game.saves.settings import SETTINGS, Settings
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def test_the_first_released_settings_still_open():
    SETTINGS.path.parent.mkdir(parents=True, exist_ok=True)
    SETTINGS.path.write_text('{"format": 1, "handover": false, "speed": 4}', encoding="utf-8")
    assert SETTINGS.read() == Settings(handover=False, speed=4)


def test_each_change_is_remembered_and_a_change_of_volume_is_heard():
    desk, heard = Desk(), []
    desk.app.speaker.play = heard.append
    desk.click("Settings", "Speed: None", "Scrolling a map: Pans", "Volume: 20%", "Interface scale: 200%")
    assert SETTINGS.read() == Settings(handover=False, animation=False, scrolling="pan", volume=20, scale=200)
    assert desk.app.canvas.scale == pytest.approx(720 / 612)
    assert heard == ["steel"]


@pytest.mark.parametrize(
    ("setting", "notches", "mods", "pans"),
    [
        ("auto", (0, 1), 0, False),
        ("auto", (0, 1.4), 0, True),
        ("auto", (1, 1), 0, True),
        ("auto", (0, 1.4), pygame.KMOD_LGUI, False),
        ("zoom", (0, 1.4), 0, False),
        ("pan", (0, 1), 0, True),
        ("pan", (0, 1), pygame.KMOD_LCTRL, False),
    ],
)
def test_two_fingers_pan_and_a_wheel_zooms(monkeypatch, setting, notches, mods, pans):
    monkeypatch.setattr(pygame.key, "get_mods", lambda: mods)
    desk = Desk(api.new_game("deeping-wall"))
    desk.app.change_settings(scrolling=setting)
    camera = desk.screen.map.camera
    desk.point(camera.viewport.center)
    radius, top = camera.radius, camera.centre.y
    desk.send(pygame.MOUSEWHEEL, precise_x=notches[0], precise_y=notches[1])
    assert (camera.radius == radius and camera.centre.y < top) if pans else camera.radius > radius
