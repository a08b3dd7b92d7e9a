import pygame
from pygame import Vector2

from game import api
from tests.ui.desk import Desk


def shown(desk):
    canvas = desk.app.canvas
    return (
        pygame.image.tobytes(desk.surface, "RGB"),
        [(it.name, it.rect) for it in canvas.spots],
        set(canvas.keys),
    )


def test_the_panel_is_reused_while_panning_and_is_as_if_drawn_afresh(monkeypatch, unpainted):
    desk = Desk(api.new_game("deeping-wall"))
    pane, drawn = desk.screen.map, []
    while not pane.is_finished:
        desk.frame()
    pane.camera.zoom(4, Vector2(400, 400))
    draw_panel = desk.screen.draw_panel
    monkeypatch.setattr(desk.screen, "draw_panel", lambda *it: drawn.append(1) or draw_panel(*it))

    def pan():
        pane.camera.pan(Vector2(5, 3))
        desk.frame()

    for _ in range(2):
        drawn.clear()
        for _ in range(4):
            pan()
        reused = shown(desk)
        assert len(drawn) < 4
        desk.frame()
        assert shown(desk) == reused
        pan()
        desk.send(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
        desk.app.dialogs.clear()
