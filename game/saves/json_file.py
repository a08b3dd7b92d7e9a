"""Reads and writes a small JSON file in the player's folder, such as the settings."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from game.files import BadFile, home, read_bytes, read_text
from game.saves.atomic_write import write_atomically
from game.spelling import explain, is_unknown_word

T = TypeVar("T")
_SET_ASIDE = "The game goes on without it, and will keep a copy."


class _Version(msgspec.Struct):
    format: int = 1


class JsonFile(Generic[T]):
    """Until the file is first written, it reads as its type's defaults."""

    def __init__(self, name: str, shape: type[T]) -> None:
        self.name, self.shape = name, shape

    @property
    def path(self) -> Path:
        return home() / f"{self.name}.json"

    def read(self) -> T:
        if not os.path.exists(self.path):  # noqa: PTH110 (`Path.exists` raises in a locked folder)
            return self.shape()
        text = read_text(self.path)
        try:
            return msgspec.json.decode(text, type=self.shape)
        except msgspec.DecodeError as error:
            self._refuse_later_format(text)
            cause = explain(error, self.shape) if isinstance(error, msgspec.ValidationError) else f"{error}."
            if isinstance(error, msgspec.ValidationError) and is_unknown_word(error):
                cause += " If a later release wrote it, update the game."
            article = "an" if self.name[0] in "aeiou" else "a"
            raise BadFile(self.path, f"is not {article} {self.name} file: {cause} {_SET_ASIDE}") from error

    def write(self, content: T) -> None:
        """A broken file is never overwritten without a copy being kept beside it."""
        try:
            self.read()
        except BadFile:
            self._set_aside()
        write_atomically(self.path, msgspec.json.format(msgspec.json.encode(content)) + b"\n")

    def _refuse_later_format(self, text: str) -> None:
        with suppress(msgspec.DecodeError, RecursionError):
            found, known = msgspec.json.decode(text, type=_Version).format, getattr(self.shape(), "format", 1)
            if found > known:
                cause = f"is in {self.name} format {found}, and this game reads up to {known}."
                raise BadFile(self.path, f"{cause} To use it, update the game. {_SET_ASIDE}")

    def _set_aside(self) -> None:
        """Under the first free name, so that no earlier copy is lost."""
        names = (f"{self.name}.broken{f'-{number}' if number > 1 else ''}.json" for number in count(1))
        free = next(path for path in map(self.path.with_name, names) if not os.path.lexists(path))
        write_atomically(free, read_bytes(self.path))
