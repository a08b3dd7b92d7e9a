"""Kills a process in the middle of saving, and opens what it leaves. It needs `fork`.

`python -m tests.saves.killing KILLS` kills more often than the tests do.
"""

import os
import signal
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle
from random import Random

from game import api
from game.saves import save_folder
from game.saves.atomic_write import ABANDONED_AFTER
from game.saves.autosaves import autosave
from game.saves.format import SavedGame, read_game
from tests.saves.mutants import play

NAME = "Siege"


def save_until_killed(games, ready):
    try:
        for game in cycle(games):
            os.write(ready, b".")
            save_folder.save(game)
            autosave(game)
    finally:
        os._exit(1)


def kill_while_saving(kills):
    """Returns how often each of two games was found, and how many kills left a draft behind."""
    games = [SavedGame(api.new_game("deeping-wall"), NAME) for _ in range(2)]
    play(games[1].match, 40, 0)
    histories = [game.match.history for game in games]
    save_folder.save(games[0])
    autosave(games[0])
    rng, tally = Random(0), Counter()
    for _ in range(kills):
        listening, ready = os.pipe()
        if not (child := os.fork()):
            save_until_killed(rng.sample(games, 2), ready)
        os.close(ready)
        # One round of saving is timed, and the kill falls anywhere in the next two.
        os.read(listening, 1)
        began = time.monotonic()
        os.read(listening, 1)
        time.sleep(rng.random() * 2 * (time.monotonic() - began))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "the saving failed by itself"
        os.close(listening)

        slots = save_folder.slots()
        assert {slot.about.name for slot in slots if slot.is_resumable} == {save_folder.AUTOSAVE, NAME}
        found = {slot.path: histories.index(read_game(slot.path).match.history) for slot in slots}
        tally[("old", "new")[found[save_folder.path_for(NAME)]]] += 1
        tally["drafts"] += any(save_folder.folder().glob(f".*.{child}.part"))

    for draft in save_folder.folder().glob(".*"):
        os.utime(draft, (0, time.time() - ABANDONED_AFTER - 1))
    autosave(games[0])
    assert sorted(save_folder.folder().iterdir()) == sorted(slot.path for slot in save_folder.slots())
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DEEPING_HOME"] = folder
        print(dict(kill_while_saving(int(sys.argv[1]))))
