"""Knows the folder of an unpacked pack by a file in it, and keeps that pack's files from reaching out."""

import os
import re
from pathlib import Path, PureWindowsPath

from game.files import MAPS

# It lists the pack's scenarios, as against their parts and data files. No pack can bring one of its own.
MARKER = ".deeping-pack"
LEADS_OUT = "leads out of its pack"
CURE = f"Put the file in the pack, or to make the folder your own, delete its {MARKER} file."


def pack_folder(path: Path) -> Path | None:
    """The folder of the pack that a file came in, if it came in one."""
    folders = Path(os.path.realpath(path)).parents
    return next((folder for folder in folders if os.path.lexists(folder / MARKER)), None)


def may_reach(pack: Path | None, folder: Path, name: str) -> bool:
    """Whether a file of a pack may name another from a folder: only one of the pack's or the game's own."""
    if pack is None:
        return True
    typed = PureWindowsPath(name)
    if typed.anchor or re.search("[\0\ud800-\udfff]", name):  # the last are not text
        return False
    path = folder / typed.as_posix()
    # Through a link, ".." leads to one place for the system and to another for whoever tidies the path.
    places = (Path(os.path.realpath(spelling)) for spelling in (path, os.path.normpath(path)))
    return all(place.is_relative_to(pack) or place.is_relative_to(MAPS) for place in places)
