"""Times the opening of a scenario at 1920x1080, in the commit whose folder it is run in.

It prints the seconds until the land is sharp, those until the minimap is too, and the frames that were rough.
"""

import os
import sys
from time import perf_counter
from typing import Any

import pygame

from game.content.scenarios import load_scenario
from game.saves.format import new_game
from game.saves.settings import Settings
from game.ui.app import App
from game.ui.routes import ROUTES


def time_opening(scenario: str) -> tuple[float, float, int]:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    sys.setswitchinterval(0.0005)  # as both main loops do
    app: Any = App(ROUTES, Settings(handover=False))
    surface, clock = pygame.Surface((1920, 1080), depth=32), pygame.Clock()
    app.draw(surface)
    began, land, rough_frames = perf_counter(), 0.0, 0
    app.play(new_game(load_scenario(scenario), players=("human", "captain"), seed=1))
    app.draw(surface)
    pane = app.screen.map
    sharp, stale = (
        ("is_sharp", "needs_redraw") if hasattr(pane, "is_sharp") else ("_is_land_painted", "is_stale")
    )
    while True:
        land = land or getattr(pane, sharp) * (perf_counter() - began)
        if pane.is_finished:
            return land, perf_counter() - began, rough_frames
        rough_frames += not land
        clock.tick(60)
        app.update(1 / 60)
        if getattr(app, stale):
            app.draw(surface)


if __name__ == "__main__":
    print(*time_opening(sys.argv[1]))
