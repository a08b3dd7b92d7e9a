"""The real game, which also writes down where things are after each frame, so that a test can aim the mouse.

Run as `python -m tests.window.probe REPORT [ARGUMENTS...]`.
"""

import json
import signal
import sys
from pathlib import Path

import pygame

from game.cli import main
from game.ui.app import App
from game.ui.play.game_screen import GameScreen
from game.ui.play.map_screen import MapScreen

MODIFIERS = (pygame.K_LSHIFT, pygame.K_LCTRL)


def describe(app):
    canvas, screen = app.canvas, app.screen
    seen = {
        "screen": type(screen).__name__,
        "dialog": app.dialog and app.dialog.title,
        "hit_areas": [
            (hit_area.name, canvas.pixels(hit_area.rect).center)
            for hit_area in canvas.hit_areas
            if hit_area.click
        ],
        "size": canvas.surface.size,
        "is_still": True,
    }
    if isinstance(screen, GameScreen):
        session, decision = screen.session, screen.session.match.decision
        seen |= {
            "decision": decision and [decision.side, decision.name],
            "steps": len(session.match.history),
            "toast": screen.toast.text,
            "hint": screen.advice and screen.advice.reason,
            "is_still": bool(app.dialog) or ((session.can_act or not decision) and session.playback.is_idle),
        }
    if isinstance(screen, MapScreen):
        camera, board = screen.map.camera, screen.map.board
        pixels = {board.name(hex): camera.to_screen(screen.map.point(hex)) for hex in board.terrain}
        seen |= {
            "hexes": {
                name: [*map(round, at)] for name, at in pixels.items() if camera.viewport.collidepoint(at)
            },
            "is_still": bool(app.dialog) or (seen["is_still"] and not camera.is_gliding),
            "centre": [*camera.centre],
            "radius": camera.radius,
            "is_painted": screen.map.is_finished,
        }
    return seen


def watch(report):
    handle, draw = App.handle, App.draw
    inputs, text = 0, ""

    def counting_handle(app, event):
        nonlocal inputs, text
        handle(app, event)
        text += event.text if event.type == pygame.TEXTINPUT else ""
        is_key = event.type == pygame.KEYUP and event.key not in MODIFIERS
        inputs += is_key or event.type == pygame.MOUSEBUTTONUP

    def reporting_draw(app, surface):
        draw(app, surface)
        draft = report.with_suffix(".draft")
        draft.write_text(json.dumps(describe(app) | {"inputs": inputs, "text": text}), encoding="utf-8")
        draft.replace(report)

    App.handle, App.draw = counting_handle, reporting_draw


if __name__ == "__main__":
    for number in (signal.SIGINT, signal.SIGHUP):  # as in a terminal, even if the tests run in the background
        signal.signal(number, signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL)
    watch(Path(sys.argv.pop(1)))
    main()
