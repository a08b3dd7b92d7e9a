"""The player's folder of saves: naming, listing, renaming and deleting."""

import re
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from game.files import BadFile, home
from game.saves.format import About, SavedGame, read_about, read_game, write_game

QUICK_SAVE = "Quick save"
AUTOSAVE = "Autosave"


class Slot(NamedTuple):
    """A file in the folder, with what it says of itself or why it cannot be read."""

    path: Path
    about: About | None
    problem: str = ""


def folder() -> Path:
    return home() / "saves"


def path_for(name: str) -> Path:
    """A file name that is safe on every system, and that no other name shares."""
    letters = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:40]
    return folder() / f"{letters or 'save'}-{blake2b(name.encode(), digest_size=4).hexdigest()}.json"


def save(game: SavedGame) -> None:
    """Save under the game's name, over any save of that name."""
    write_game(path_for(game.name), game)


def autosave(game: SavedGame) -> None:
    """Each game has an autosave of its own, so that starting another loses nothing."""
    match = game.match
    write_game(path_for(f"{AUTOSAVE} {match.scenario.id} {match.dice.seed}"), game._replace(name=AUTOSAVE))


def slots() -> list[Slot]:
    """The newest first, and unreadable files last."""
    good, bad = [], []
    for path in sorted(folder().glob("*.json")):
        try:
            good.append((read_about(path), path))
        except BadFile as fault:
            bad.append(Slot(path, None, fault.problem))
    good.sort(key=lambda pair: pair[0].saved, reverse=True)
    return [Slot(path, about) for about, path in good] + bad


def latest() -> Slot | None:
    """What Continue opens: the newest save of an unfinished game."""
    return next((slot for slot in slots() if slot.about and not slot.about.is_over), None)


def rename(path: Path, name: str) -> None:
    target = path_for(name)
    if target == path:
        return
    if target.exists():
        raise BadFile(target, f"already holds a save called “{name}”. Choose another name.")
    write_game(target, read_game(path)._replace(name=name), read_about(path).saved)
    delete(path)


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadFile(
            path, f"cannot be deleted ({error.strerror}). Check that the folder can be written to."
        ) from error
