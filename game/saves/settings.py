"""The player's settings, kept between runs."""

from pathlib import Path
from typing import Literal

import msgspec

from game.files import BadFile, home, read_bytes, read_text
from game.saves.disk import write_whole


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1] = 1
    handover: bool = True  # a pause between two people's turns
    speed: Literal[1, 2, 4] = 1  # of animation


def settings_path() -> Path:
    return home() / "settings.json"


def read_settings() -> Settings:
    path = settings_path()
    if not path.exists():
        return Settings()
    try:
        return msgspec.json.decode(read_text(path), type=Settings)
    except msgspec.DecodeError as error:
        raise BadFile(path, f"is not a settings file: {error}. The usual settings apply.") from error


def write_settings(settings: Settings) -> None:
    """A broken file is never overwritten without a copy being kept beside it."""
    try:
        read_settings()
    except BadFile:
        write_whole(settings_path().with_suffix(".broken.json"), read_bytes(settings_path()))
    write_whole(settings_path(), msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
