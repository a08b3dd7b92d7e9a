"""The player's folder of saves: naming, listing, renaming and deleting."""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from math import inf
from pathlib import Path
from typing import NamedTuple

from game.files import BadFile, home
from game.saves.atomic_write import retry_while_locked
from game.saves.format import SavedGame, SaveSummary, digest, read_game, read_summary, write_game

QUICK_SAVE = "Quick save"
AUTOSAVE = "Autosave"
_AUTOSAVE_FILE = re.compile(
    r"(autosave-[a-z0-9-]+-[0-9a-f]{8})(?:\.([0-9]{1,9}))?(?:\.([0-9a-f]{12}))?\.json"
)

_last_saved = datetime.min.replace(tzinfo=UTC)


class AutosaveId(NamedTuple):
    """The parts of an autosave's file name: its series, its number there, and a hash of its history."""

    series: str = ""
    number: int = 0
    fingerprint: str = ""


class Slot(NamedTuple):
    """A file in the folder, with its summary or the reason why it cannot be read."""

    path: Path
    about: SaveSummary | None
    problem: str = ""
    later: int = 0  # of an autosave, how many later ones its line of play has

    @property
    def autosave_id(self) -> AutosaveId:
        """Empty, unless the game itself wrote the file as an autosave and can still read it."""
        parts = self.about and self.about.name == AUTOSAVE and _AUTOSAVE_FILE.fullmatch(self.path.name)
        return AutosaveId(parts[1], int(parts[2] or 0), parts[3] or "") if parts else AutosaveId()

    @property
    def is_resumable(self) -> bool:
        """Whether it is where an unfinished game was left."""
        return self.about is not None and not self.about.is_over and not self.later


def folder() -> Path:
    return home() / "saves"


def path_for(name: str) -> Path:
    """A file name that is safe on every system, and that no other name shares."""
    return folder() / f"{slug(name)}-{digest(name)}.json"


def slug(name: str) -> str:
    """A name cut down to what is safe in a file name."""
    return "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:40] or "save"


def save(game: SavedGame) -> None:
    """Save under the game's name, over any save of that name."""
    write(path_for(game.name).name, game)


def quick_save(game: SavedGame) -> None:
    """Each game has a slot of its own."""
    scenario = slug(game.match.scenario.id)
    write(f"quick-save-{scenario}-{game.identity}.json", game._replace(name=QUICK_SAVE))


def write(file_name: str, game: SavedGame) -> None:
    """Each save is dated after the last, since the clock of Windows ticks only every 16 ms."""
    global _last_saved
    _last_saved = max(datetime.now(UTC), _last_saved + timedelta(microseconds=1))
    write_game(folder() / file_name, game, _last_saved)


def slots() -> list[Slot]:
    """The newest first, and unreadable files last."""
    found = [_slot(path) for path in _files("*.json")]
    seen = Counter[str]()
    later = {}
    autosaves = [(slot.autosave_id, slot.path) for slot in found if slot.autosave_id.series]
    for id, path in sorted(autosaves, reverse=True):
        later[path] = seen[id.series]
        seen[id.series] += 1
    marked = [slot._replace(later=later.get(slot.path, 0)) for slot in found]
    return sorted(marked, key=lambda slot: (-slot.about.saved.timestamp() if slot.about else inf, slot.later))


def latest() -> Slot | None:
    """What Continue opens: the newest save of an unfinished game."""
    return next((slot for slot in slots() if slot.is_resumable), None)


def rename(path: Path, name: str) -> None:
    target = path_for(name)
    if target == path:
        return
    if is_taken(name):
        raise BadFile(target, f"already holds a save called “{name}”. Choose another name.")
    write_game(target, read_game(path)._replace(name=name), read_summary(path).saved)
    delete(path)


def is_taken(name: str) -> bool:
    return bool(_files(path_for(name).name))


def delete(path: Path) -> None:
    try:
        retry_while_locked(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        cure = "Check that the folder can be written to."
        raise BadFile(path, f"cannot be deleted ({error.strerror}). {cure}") from error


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
        return Slot(path, read_summary(path))
    except BadFile as fault:
        return Slot(path, None, fault.problem)
