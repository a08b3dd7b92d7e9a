"""Stores which lessons the player has finished."""

from contextlib import suppress
from typing import Literal

import msgspec

from game.files import BadFile
from game.saves.json_file import JsonFile


class Progress(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1] = 1
    finished: tuple[str, ...] = ()


_PROGRESS = JsonFile("lessons", Progress)


def finished() -> tuple[str, ...]:
    """A broken file reads as no lessons finished. A copy of it is kept when the next is written."""
    with suppress(BadFile):
        return _PROGRESS.read().finished
    return ()


def mark_finished(lesson: str) -> None:
    _PROGRESS.write(Progress(finished=tuple(sorted({*finished(), lesson}))))
