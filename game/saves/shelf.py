"""The player's folder of saves: naming, listing, rotating, renaming and deleting."""

import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from math import inf
from pathlib import Path
from typing import NamedTuple

from game.files import BadFile, home
from game.saves.disk import clear_drafts
from game.saves.format import About, SavedGame, read_about, read_game, write_game

QUICK_SAVE = "Quick save"
AUTOSAVE = "Autosave"
AUTOSAVES_OF_A_GAME = 3
MOST_AUTOSAVES = 60
# What the autosaves of one game share in their file names, and then each one's number, if it has one.
_AUTOSAVE_FILE = re.compile(r"(autosave-[a-z0-9-]+-[0-9a-f]{8})(?:\.([0-9]{1,9}))?\.json")


class Slot(NamedTuple):
    """A file in the folder, with what it says of itself or why it cannot be read."""

    path: Path
    about: About | None
    problem: str = ""
    later: int = 0  # of an autosave, how many later ones its game has

    @property
    def is_resumable(self) -> bool:
        """Whether it is where an unfinished game was left."""
        return self.about is not None and not self.about.is_over and not self.later


def folder() -> Path:
    return home() / "saves"


def path_for(name: str) -> Path:
    """A file name that is safe on every system, and that no other name shares."""
    return folder() / f"{plain(name)}-{digest(name)}.json"


def plain(name: str) -> str:
    """As much of a name as is safe in a file's."""
    return "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:40] or "save"


def digest(name: str) -> str:
    return blake2b(name.encode(), digest_size=4).hexdigest()


def save(game: SavedGame) -> None:
    """Save under the game's name, over any save of that name."""
    write_game(path_for(game.name), game)


def autosave(game: SavedGame) -> None:
    """Each game has autosaves of its own, so that starting another loses nothing."""
    match = game.match
    series = path_for(f"{AUTOSAVE} {match.scenario.id} {match.dice.seed}").stem
    number = 1 + max((_place(path)[1] for path in _files(f"{series}.*.json")), default=0)
    write_game(folder() / f"{series}.{number}.json", game._replace(name=AUTOSAVE))
    _rotate()


def slots() -> list[Slot]:
    """The newest first, and unreadable files last."""
    found = [_slot(path) for path in _files("*.json")]
    seen = Counter[str]()
    later = {}
    for series, _, path in sorted(
        ((*_place(it.path), it.path) for it in found if _rotates(it)), reverse=True
    ):
        later[path] = seen[series]
        seen[series] += 1
    marked = [slot._replace(later=later.get(slot.path, 0)) for slot in found]
    return sorted(marked, key=lambda it: (-it.about.saved.timestamp() if it.about else inf, it.later))


def latest() -> Slot | None:
    """What Continue opens: the newest save of an unfinished game."""
    return next((slot for slot in slots() if slot.is_resumable), None)


def rename(path: Path, name: str) -> None:
    target = path_for(name)
    if target == path:
        return
    if is_taken(name):
        raise BadFile(target, f"already holds a save called “{name}”. Choose another name.")
    write_game(target, read_game(path)._replace(name=name), read_about(path).saved)
    delete(path)


def is_taken(name: str) -> bool:
    return bool(_files(path_for(name).name))


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadFile(
            path, f"cannot be deleted ({error.strerror}). Check that the folder can be written to."
        ) from error


def _rotate() -> None:
    """Drop each game's oldest autosaves, and then the oldest of all, but never where a game was left."""
    autosaves = [slot for slot in slots() if _rotates(slot)]
    spare = [it for it in autosaves if not it.is_resumable and it.later < AUTOSAVES_OF_A_GAME]
    room = max(0, MOST_AUTOSAVES - sum(it.is_resumable for it in autosaves))
    kept = {it.path for it in spare[:room]}
    # The earlier of a finished game's autosaves go first, or one of them would pass for its latest.
    for slot in reversed(autosaves[1:]):
        if not slot.is_resumable and slot.path not in kept:
            with suppress(BadFile):
                delete(slot.path)
    clear_drafts(folder())
    clear_drafts(home())


def _rotates(slot: Slot) -> bool:
    """Only what the game itself wrote as an autosave, and can still read, is ever dropped."""
    return slot.about is not None and slot.about.name == AUTOSAVE and bool(_place(slot.path)[0])


def _place(path: Path) -> tuple[str, int]:
    """The series that a file's name puts it in, if any, and its number there."""
    parts = _AUTOSAVE_FILE.fullmatch(path.name)
    return (parts[1], int(parts[2] or 0)) if parts else ("", 0)


def _files(pattern: str) -> list[Path]:
    try:
        return sorted(folder().glob(pattern))
    except OSError:
        return []


def _slot(path: Path) -> Slot:
    try:
        found = path.stat()
    except OSError as error:
        return Slot(path, None, f"cannot be read ({error.strerror}). Delete it, or restore what it links to.")
    return _read_slot(path, (found.st_ino, found.st_size, found.st_mtime_ns, found.st_mode))


@lru_cache(maxsize=4096)
def _read_slot(path: Path, stamp: tuple[int, ...]) -> Slot:
    """A file is read again only when its stamp changes."""
    try:
        return Slot(path, read_about(path))
    except BadFile as fault:
        return Slot(path, None, fault.problem)
