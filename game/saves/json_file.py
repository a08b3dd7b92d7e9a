"""Reads and writes a small JSON file in the player's folder, such as the settings."""

import os
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from game.files import BadFile, home, read_bytes, read_text
from game.saves.atomic_write import write_atomically
from game.spelling import explain, is_unknown_word

T = TypeVar("T")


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
        try:
            return msgspec.json.decode(read_text(self.path), type=self.shape)
        except msgspec.DecodeError as error:
            cause = explain(error, self.shape) if isinstance(error, msgspec.ValidationError) else f"{error}."
            if isinstance(error, msgspec.ValidationError) and is_unknown_word(error):
                cause += " If a later release wrote it, update the game."
            problem = f"is not a {self.name} file: {cause} The game goes on without it, and will keep a copy."
            raise BadFile(self.path, problem) from error

    def write(self, content: T) -> None:
        """A broken file is never overwritten without a copy being kept beside it."""
        try:
            self.read()
        except BadFile:
            write_atomically(self.path.with_suffix(".broken.json"), read_bytes(self.path))
        write_atomically(self.path, msgspec.json.format(msgspec.json.encode(content)) + b"\n")
