"""Record what the game does and shows, to prove that a refactoring changes none of it.

python -m tests.snapshots BEFORE         # on the commit before
python -m tests.snapshots AFTER BEFORE   # records again, and lists the files that differ

DEEPING_SCENARIOS, a list of ids with spaces between, limits it to those.
"""

import json
import os
import random
import sys
import tempfile
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "DEEPING_HOME": tempfile.mkdtemp()}

import pygame
from click.testing import CliRunner

from game import api
from game.cli import deeping
from tests.ui.desk import Desk

# The players, and the most actions that they take.
GAMES = (("random", "random", 300), ("captain", "captain", 1500), ("general", "recruit", 60))
PICTURED_AFTER = (0, 25, 70)


def command(*arguments):
    return CliRunner().invoke(deeping, [*map(str, arguments)], catch_exceptions=False).output


def answers(view, earlier, lots):
    """What a view says of some actions, legal and not."""
    actions = view.actions(lots.choice([None, *view.actors()]))
    yield repr((view.decision, view.actors(), actions[:40]))
    for action in lots.sample(actions, min(3, len(actions))) + lots.sample(earlier, min(4, len(earlier))):
        refusal = view.why_not(action)
        odds = None if refusal else view.odds(action)
        factors = odds and [(factor.cause, factor.effect) for factor in odds.factors]
        yield repr((action, refusal and str(refusal), odds and (*odds[:3], factors, odds.faces)))


def record_game(folder, scenario, seed):
    *names, most = GAMES[seed]
    match, lots, earlier, lines = api.new_game(scenario, seed), random.Random(seed), [], []
    players = [api.computer(name, seed) for name in names]
    while match.decision and len(match.history) < most:
        view = match.view()
        if len(match.history) % (1 if seed == 0 else 5) == 0:
            lines += answers(view, earlier[-30:], lots)
        if names[0] == "captain" and len(match.history) in PICTURED_AFTER:
            record_screens(folder / f"{scenario}-{len(match.history)}", match.copy())
        earlier.append(players[match.scenario.seat(view.side)].choose(view))
        match.play(earlier[-1])
    lines += (repr(tuple(entry)) for side in match.scenario.sides for entry in match.chronicle(side.id))
    (folder / f"{scenario}-{seed}.txt").write_text("\n".join(lines), encoding="utf-8")
    api.save(match, path := folder / f"{scenario}-{seed}.json")
    save = json.loads(path.read_bytes())
    del save["about"]["saved"]
    path.write_text(json.dumps(save, indent=0), encoding="utf-8")
    if match.outcome and names[0] == "captain":
        desk = opened(match)
        desk.screen.flow.show_ending()
        desk.frame()
        picture(desk, folder / f"{scenario}-ending")
        desk.key("l")
        picture(desk, folder / f"{scenario}-luck")


def opened(match):
    desk = Desk()
    desk.app.in_hurry = False
    api.save(match, path := Path(os.environ["DEEPING_HOME"]) / "game.json")
    desk.app.open(path)
    for _ in range(2):
        desk.dismiss()
        desk.frame()
    return desk


def record_screens(stem, match):
    desk = opened(match)
    picture(desk, stem)
    desk.key("h")
    desk.until(lambda: desk.screen.advice or desk.dialog)
    desk.key("t")
    picture(desk, f"{stem}-hint")


def record_menus(folder):
    desk = Desk()
    desk.app.in_hurry = False
    desk.click("Lessons")
    picture(desk, folder / "lessons")
    for number, name in enumerate([name for name in desk.buttons if name.startswith("Begin ")]):
        desk.click(name)
        for step in range(6):
            picture(desk, folder / f"lesson-{number}-{step}")
            if "Lesson: Skip" not in desk.buttons:
                break
            desk.click("Lesson: Skip")
        desk.click(next(name for name in desk.buttons if name.endswith("Leave")))
    desk.click("Back", "New game")
    picture(desk, folder / "picker")


def picture(desk, stem):
    for _ in range(4):
        desk.frame(1)
    pygame.image.save(desk.surface, f"{stem}.bmp")


def record(folder):
    folder.mkdir(parents=True, exist_ok=True)
    pygame.display.init()
    listed = command("list", "--json")
    printed = [listed, *(command(name, "--help") for name in sorted(deeping.commands))]
    for scenario in (row["id"] for row in json.loads(listed)):
        printed += command("inspect", scenario), command("check", scenario).replace(str(Path.cwd()), "")
        for seed in range(len(GAMES) * (scenario in os.environ.get("DEEPING_SCENARIOS", scenario).split())):
            record_game(folder, scenario, seed)
    (folder / "commands.txt").write_text("\n".join(printed), encoding="utf-8")
    record_menus(folder)


if __name__ == "__main__":
    after, *before = map(Path, sys.argv[1:])
    record(after)
    for path in sorted(after.iterdir()) if before else ():
        if not (old := before[0] / path.name).exists() or old.read_bytes() != path.read_bytes():
            print("differs:", path.name)
