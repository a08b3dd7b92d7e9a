"""The caches of the side panel and of the counters show what drawing afresh would."""

from itertools import count
from random import Random

import pygame
import pytest
from pygame import Vector2

from game import api
from game.ui.battle import pieces
from game.ui.map import layers
from game.ui.map.layers import RecordedLayers
from game.ui.map.paint.painting import Painting
from tests.ui.desk import Desk

REHEARSE = RecordedLayers.rehearse  # which other tests go without


def shown(desk):
    canvas = desk.app.canvas
    return (
        pygame.image.tobytes(desk.surface, "RGB"),
        [(area.name, area.rect) for area in canvas.hit_areas],
        set(canvas.keys),
    )


def test_the_panel_is_reused_while_panning_and_is_as_if_drawn_afresh(monkeypatch, unpainted):
    monkeypatch.setattr(layers, "perf_counter", lambda: 0)  # no stretched counters, however busy the machine
    desk = Desk(api.new_game("deeping-wall"))
    pane, drawn = desk.screen.map, []
    while not pane.is_finished:
        desk.frame()
    pane.camera.zoom(4, Vector2(400, 400))
    draw_panel = desk.screen.draw_panel
    monkeypatch.setattr(desk.screen, "draw_panel", lambda *args: drawn.append(1) or draw_panel(*args))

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
        desk.dismiss()


def test_the_panel_is_reused_while_the_pointer_wanders_and_is_as_if_drawn_afresh(monkeypatch, unpainted):
    desk = Desk(match := api.new_game("deeping-wall"))
    while match.decision.name != "move":
        desk.screen.session.play(api.EndPhase())
    desk.settle()
    desk.key("tab")
    screen, drawn, draw_panel, draw_orders = desk.screen, [], desk.screen.draw_panel, desk.screen.draw_orders
    desk.until(lambda: not screen.map.camera.is_gliding)
    while not screen.map.is_finished:
        desk.frame()
    monkeypatch.setattr(screen, "draw_panel", lambda *args: drawn.append("panel") or draw_panel(*args))
    monkeypatch.setattr(screen, "draw_orders", lambda *args: drawn.append("orders") or draw_orders(*args))
    start = screen.map.camera.to_screen(screen.map.point(screen.controller.selected[0].hex))
    points = [tuple(start + Vector2(3, 6) * step) for step in range(-3, 22)]

    def wander():
        desk.point(points[0])
        return [desk.point(point) or shown(desk) for point in points]

    reused = wander()
    assert 1 < drawn.count("orders") < len(points) / 2
    assert drawn.count("panel") <= 2
    monkeypatch.setattr(screen, "panel_cache_key", lambda canvas: None)
    assert wander() == reused


def test_counters_kept_on_the_land_are_as_if_drawn_afresh(monkeypatch):
    desk = Desk(api.new_game("deeping-wall"))
    pane, drawn, draw_forces = desk.screen.map, [], pieces.draw_forces
    monkeypatch.setattr(
        pieces, "draw_forces", lambda *args, **options: drawn.append(1) or draw_forces(*args, **options)
    )
    changes = (
        lambda: pane.camera.zoom(4, Vector2(400, 400)),
        lambda: desk.send(pygame.KEYDOWN, key=pygame.K_TAB, mod=0),
        lambda: desk.screen.shown.remove(next(iter(desk.screen.shown.state.units))),
        lambda: pane.camera.zoom(-9, Vector2(400, 400)),
    )

    def on_the_map():
        while not pane.is_finished:
            desk.frame()
        return pygame.image.tobytes(desk.surface.subsurface(pane.camera.viewport), "RGB")

    for change in changes:
        change()
        drawn.clear()
        for step in [(31, 17)] * 14 + [(-90, -45)] * 3:
            pane.camera.pan(Vector2(step))
            desk.frame()
        assert 0 < len(drawn) < 17
        kept = on_the_map()
        pane._layers, pane._painting = RecordedLayers(in_hurry=False), Painting(pane.board)
        desk.frame()
        assert on_the_map() == kept


def test_on_a_slow_machine_stretched_counters_stand_in_for_a_few_frames(monkeypatch, unpainted):
    monkeypatch.setattr(layers, "perf_counter", count().__next__)
    desk = Desk(api.new_game("deeping-wall"))
    pane = desk.screen.map
    pane._layers = RecordedLayers(in_hurry=True)
    desk.frame()
    pane.camera.zoom(1, Vector2(400, 400))
    desk.frame()
    assert not pane.is_finished
    for _ in range(20):
        desk.frame()
    assert pane.is_finished


def test_at_rest_the_counters_of_the_next_zoom_are_made_ahead(monkeypatch, unpainted):
    monkeypatch.setattr(RecordedLayers, "rehearse", REHEARSE)
    monkeypatch.setattr(layers, "perf_counter", lambda: 0)
    pieces._stack_picture.cache_clear()
    pieces._stacks_kept.cache_clear()
    desk = Desk(api.new_game("deeping-wall"))
    before = shown(desk)
    while desk.screen.update(0):
        desk.frame()
    assert shown(desk) == before
    made = pieces._stack_picture.cache_info().misses
    desk.screen.map.camera.zoom(1, Vector2(400, 400))
    desk.frame()
    assert desk.screen.map.is_finished
    assert pieces._stack_picture.cache_info().misses == made > 0


@pytest.mark.parametrize("scenario", ["deeping-wall", "mazarbul", "long-dark"])
def test_whatever_is_clicked_the_screen_is_as_if_drawn_afresh(scenario):
    rng, desk = Random(1), Desk(api.new_game(scenario, seed=1), ("human", "captain"))
    desk.app.in_hurry = desk.screen.map._in_hurry = False
    for step in range(40):
        desk.dismiss()
        screen, at = desk.screen, (rng.randrange(1280), rng.randrange(50, 720))
        if not hasattr(screen, "map"):
            break
        if step % 2:
            own = [hex for hex, side in screen.dots() if side == screen.session.viewer]
            at = tuple(
                screen.map.camera.to_screen(screen.map.point(rng.choice(own)))
                + Vector2(0, 40 * rng.randint(-1, 1))
            )
            desk.press(at)
        elif step % 6 == 0:
            desk.key(rng.choice(["t", "space", "return", "tab"]))
        desk.settle()
        desk.until(lambda screen=screen: desk.app.dialog or not screen.update(1) or desk.frame())
        desk.point((at[0] + 30, at[1]))
        desk.frame(0)
        kept = shown(desk)
        screen.map._layers, desk.app._intact = RecordedLayers(in_hurry=False), None
        desk.app.draw(desk.surface)
        assert shown(desk) == kept, step
    assert step > 12


def test_pointing_draws_again_only_the_land_that_was_drawn_over():
    desk = Desk(api.new_game("deeping-wall"))
    while not desk.screen.map.is_finished:
        desk.frame()
    desk.point(at := desk.where("9,4"))
    desk.frame()
    corner = Vector2(desk.screen.map.camera.viewport.bottomright) - (5, 5)
    desk.surface.set_at(corner, "magenta")
    desk.point((at[0] + 1, at[1]))
    assert desk.surface.get_at(corner) == pygame.Color("magenta")
    desk.screen.map.camera.zoom(1, Vector2(at))
    desk.frame()
    assert desk.surface.get_at(corner) != pygame.Color("magenta")


def test_a_reused_order_bar_keeps_its_refusal_and_fingers_on_a_trackpad_are_only_pointing(unpainted):
    desk = Desk(api.new_game("deeping-wall"))
    desk.key("tab")
    desk.until(lambda: not desk.screen.map.camera.is_gliding)
    screen = desk.screen
    enemy = next(hex for hex, side in screen.dots() if side != screen.session.viewer)
    desk.point(tuple(screen.map.camera.to_screen(screen.map.point(enemy))))
    key, refusals = screen.layer_key(), []
    for _ in range(3):
        desk.send(pygame.FINGERMOTION)
        desk.frame(0)
        refusals.append(desk.app.canvas.refusal)
    assert all(refusals) and screen.layer_key() == key
