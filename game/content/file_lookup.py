"""Finds the file that a path means, when it was typed on another operating system."""

import os
from pathlib import Path

from game.content.name_matching import fold


class FileLookup:
    """Ignores letter case and the encoding of accents. Each folder is listed once."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, str]] = {}

    def find(self, typed: Path) -> Path:
        """The path as it is spelt here, so far as it exists."""
        path = Path(os.path.normpath(typed))
        if os.path.lexists(path):
            return path
        found = Path(path.anchor)
        for count, part in enumerate(parts := path.parts[bool(path.anchor) :]):
            spelt = part if os.path.lexists(found / part) else self._listing(found).get(fold(part))
            if spelt is None:
                return found.joinpath(*parts[count:])
            found /= spelt
        return found

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = {fold(entry.name): entry.name for entry in sorted(folder.iterdir())}
            except OSError:
                self._listings[folder] = {}
        return self._listings[folder]
