"""How fast a replay jumps to any moment, and whether saves survive the game being killed."""

import os
import tempfile
from random import Random
from statistics import median, quantiles
from time import process_time

import pygame
from games import CAPTAINS, play, scenarios
from reporting import Options, Table, main

from game.saves.format import SavedGame
from game.saves.settings import Settings
from game.ui.app import App
from game.ui.play.replay.screen import ReplayScreen
from game.ui.routes import ROUTES
from tests.saves.killing import kill_while_saving


def replay(options: Options) -> Table:
    yield "scenario", "steps", "opening the replay", "jumps", "median jump", "9 in 10 within"
    pygame.display.init()
    for scenario in scenarios(options.scenarios or ("balins-expedition",)):
        game = SavedGame(play(scenario, CAPTAINS, options.seed))
        app, surface = App(ROUTES, Settings()), pygame.Surface((1280, 720), depth=32)
        started = process_time()
        app.screen = screen = ReplayScreen(app, game, 0, 0)
        opening, player, costs = process_time() - started, screen.replay_player, []
        for index in Random(0).choices(range(player.replay_frames.last + 1), k=max(2, options.games or 200)):
            started = process_time()
            player.seek(index)
            app.draw(surface)
            costs.append(1000 * (process_time() - started))
        jumps = str(len(costs)), f"{median(costs):.0f} ms", f"{quantiles(costs, n=10)[-1]:.0f} ms"
        yield scenario.id, str(len(game.match.history)), f"{opening:.2f} s", *jumps


def kills(options: Options) -> Table:
    yield "kills", "inside a write", "after which every save opened"
    count = options.games or 1000
    tally = kill_while_saving(count)
    yield str(count), str(tally["drafts"]), str(tally["old"] + tally["new"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(DEEPING_HOME=home, SDL_VIDEODRIVER="dummy")
        main(__doc__, replay, kills)
