"""How long the replay takes to open a save, and to show a moment of it chosen at random.

python benchmarks/scrubbing.py SAVE
"""

import os
import random
from pathlib import Path
from statistics import median, quantiles
from time import process_time

import pygame
from measuring import command

from game.saves.format import read_game
from game.saves.settings import Settings
from game.ui.app import App
from game.ui.play.replay.screen import ReplayScreen
from game.ui.routes import ROUTES

JUMPS = 200


def main(path: Path) -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    game, app, surface = read_game(path), App(ROUTES, Settings()), pygame.Surface((1280, 720), depth=32)
    began = process_time()
    app.screen = replay = ReplayScreen(app, game, 0, 0)
    print(f"{len(game.match.history)} steps opened in {process_time() - began:.2f} s")
    costs = []
    for index in random.Random(0).choices(range(replay.replay_player.replay_frames.last + 1), k=JUMPS):
        began = process_time()
        replay.replay_player.seek(index)
        app.draw(surface)
        costs.append(1000 * (process_time() - began))
    most = quantiles(costs, n=10)[-1]
    print(f"A jump and its frame: median {median(costs):.0f} ms, 9 in 10 within {most:.0f} ms")


if __name__ == "__main__":
    parser = command(__doc__)
    parser.add_argument("save", type=Path)
    main(parser.parse_args().save)
