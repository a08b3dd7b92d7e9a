"""Our own saves, each changed in one place. A mutant must be refused clearly, or else draw and play on.

`python -m tests.saves.mutants SECONDS [FIRST_SEED [SCENARIO...]]` tries many more than the tests do.
"""

import json
import os
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from copy import deepcopy
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

import pygame

from game import api
from game.files import MAPS, BadFile
from game.saves.format import SavedGame, decode, encode
from game.saves.settings import Settings
from game.ui.app import App
from game.ui.map.paint.board_painter import BoardPainter
from game.ui.map.paint.painting import Painting
from game.ui.map.thumbnail import Thumbnail
from game.ui.play.minimap_dots import public_dots
from game.ui.play.replay.screen import ReplayScreen
from game.ui.routes import ROUTES

SCENARIOS = sorted(path.stem for path in MAPS.glob("*.toml"))
PATH = Path("mutant.json")
NUMBERS = (0, -1, 1, 2, 7, -50, 99, 5000, 10**9, -(10**9), 10**30)
WORDS = ("", " ", "stranger", "../x", "{0}%s", "\0", "\u200b", "夜" * 900, "x" * 20_000)
ACTIONS = 8


def play(match, actions, seed):
    player = api.computer("random", seed)
    for _ in range(actions):
        if match.decision:
            match.play(player.choose(match.view()))


@cache
def original(scenario, actions):
    match = api.new_game(scenario, seed=actions)
    play(match, actions, actions)
    return encode(SavedGame(match))


def places(holder, kind=()):
    """Every value inside some JSON, as the keys that lead to values like it, its holder and its key."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        is_one_of_many = isinstance(holder, list) or (isinstance(value, dict) and value.get("id") == key)
        inner = kind if is_one_of_many else (*kind, key)
        yield (inner, type(value)), holder, key
        if isinstance(value, dict | list):
            yield from places(value, inner)


def mutate(part, rng):
    """Each kind of value is as likely to be changed as any other, however many there are of it."""
    kinds = defaultdict(list)
    for kind, holder, key in places(part):
        kinds[kind].append((holder, key))
    kind = rng.choice(list(kinds))
    holder, key = rng.choice(kinds[kind])
    old, luck = holder[key], rng.random()
    if luck < 0.12:
        del holder[key]
        return f"{kind[0]} deleted"
    if luck < 0.3:
        other, other_key = rng.choice(kinds[kind])
        new = other[other_key]
    elif isinstance(old, bool):
        new = not old
    elif isinstance(old, int):
        new = rng.choice((*NUMBERS, old + 1, old - 1))
    elif isinstance(old, str):
        others = [holder[at] for (_, type), found in kinds.items() if type is str for holder, at in found[:1]]
        new = rng.choice((*WORDS, *rng.choices(others, k=4), old.rpartition(" ")[0]))
    elif isinstance(old, list):
        new = rng.choice(([], old[::-1], old + old[:1], old[1:], None))
    elif isinstance(old, dict) and luck < 0.9:
        # A key at its default is left out of a save, so one is borrowed from a fellow that has it.
        absent = [pair for holder, at in kinds[kind] for pair in holder[at].items() if pair[0] not in old]
        new = dict(rng.sample(absent, min(1, len(absent)))) | old
    else:
        new = rng.choice(({}, None))
    holder[key] = deepcopy(new)
    return f"{kind[0]}: {old!r:.60} became {new!r:.60}"


def mutant(scenario, seed, stages):
    """The text of a changed save, and what was changed."""
    rng = Random(f"{scenario} {seed}")
    file = json.loads(original(scenario, rng.choice(stages)))
    part = rng.choice(("file", "history", "scenario", "state", "state"))
    if part == "state":
        # With no history to contradict it, a changed state must be caught for what it is.
        file |= {"opening": file["state"], "history": [], "undoable": 0}
    change = mutate(file if part == "file" else {part: file[part]}, rng)
    if part == "state" and isinstance(file["state"], dict) and (scene := file["state"].get("scene")):
        file |= {"opening": file["state"] | {"scene": None}, "history": [[scene]]}
    return json.dumps(file), change


def is_accepted(text, seed, paints=False):
    """Whether it loads. If so it is drawn, replayed, played on and saved again, none of which may fail."""
    try:
        game = decode(text, PATH)
    except BadFile as fault:
        assert str(fault).startswith(f"{PATH}: ") and fault.problem.endswith(".") and len(fault.problem) < 600
        return False
    pygame.display.init()
    surface, match = pygame.Surface((1280, 720), depth=32), game.match

    def draw():
        app = App(ROUTES, Settings())
        app.play(game._replace(players=("human", "human")))
        app.draw(surface)
        if (pane := getattr(app.screen, "map", None)) and (dots := public_dots(game)[1]):
            at = pane.camera.to_screen(pane.point(Random(seed).choice(dots)[0]))
            if pane.camera.viewport.collidepoint(at):
                for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                    app.handle(pygame.Event(kind, pos=at, button=1))
                app.draw(surface)

    def replay():
        app = App(ROUTES, Settings())
        app.screen = screen = ReplayScreen(app, game, seed % 2, 0)
        for index in Random(seed).choices(range(screen.replay_player.replay_frames.last + 1), k=2):
            screen.replay_player.seek(index)
            app.draw(surface)

    if paints:
        BoardPainter(match.scenario.board).picture((64, 64))
    with (
        patch.object(Painting, "draw", lambda *args, **options: True),
        patch.object(Thumbnail, "picture", lambda thumbnail, hurry: None),
    ):
        draw()
        replay()
        if match.undoable:
            match.undo()
        play(match, ACTIONS, seed)
        if match.decision:
            match.play(api.computer("recruit", seed).choose(match.view()))
        draw()
        match.chronicle(match.scenario.sides[0].id)
    encode(game)
    return True


def main(seconds, first=1000, *scenarios):
    tally, scenarios = Counter(), scenarios or SCENARIOS
    for seed in count(int(first)):
        if time.process_time() > float(seconds):
            break
        scenario = scenarios[seed % len(scenarios)]
        text, change = mutant(scenario, seed, (0, 15, 40, 90, 160, 250))
        try:
            tally[
                "played on" if is_accepted(text, seed, "'board'" in change and seed % 8 == 0) else "refused"
            ] += 1
        except Exception as error:
            tally["failed"] += 1
            where = traceback.extract_tb(error.__traceback__)[-1]
            print(
                f"{scenario} {seed} {change}\n  {error!r:.100} at {where.filename}:{where.lineno}", flush=True
            )
    print(dict(tally))
    return bool(tally["failed"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DEEPING_HOME": folder, "SDL_VIDEODRIVER": "dummy"}
        sys.exit(main(*sys.argv[1:]))
