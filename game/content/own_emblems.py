"""Reads the picture files that a scenario gives as emblems and badges."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from game.content.errors import ContentError, Problem, quoted
from game.content.installed_packs import pack_folder
from game.content.scenario_source import ScenarioSource
from game.content.tiled import LoadedMap
from game.content.tiled.image_limits import BadPicture, check_emblem
from game.content.tiled.images import check_whole
from game.files import BadFile, read_bytes
from game.rules.emblems import MOST_EMBLEMS, emblem_name

EMBLEM_KEYS = ("badge", "emblem")


def is_file_name(emblem: str) -> bool:
    """No emblem of the game's has a dot in its name."""
    return "." in emblem


class OwnEmblems:
    """Puts each picture in the source's `emblems`, and its name where the name of its file stood."""

    def __init__(self, source: ScenarioSource) -> None:
        self._source = source
        self._names: dict[str, str] = {}
        self._faults: dict[str, str] = {}

    @property
    def warnings(self) -> Iterator[Problem]:
        for file, fault in self._faults.items():
            cure = "Use a PNG or JPEG in this scenario's folder."
            yield Problem(f"the emblem {quoted(file)} {fault}, so a banner is drawn. {cure}", about=file)

    def in_table(self, value: Any, key: object = None) -> Any:
        if isinstance(value, dict):
            return {inner: self.in_table(entry, inner) for inner, entry in value.items()}
        if isinstance(value, list):
            return [self.in_table(item) for item in value]
        return (
            self._name(value)
            if key in EMBLEM_KEYS and isinstance(value, str) and is_file_name(value)
            else value
        )

    def in_map(self, loaded: LoadedMap) -> LoadedMap:
        units = tuple(replace(unit, properties=self.in_table(unit.properties)) for unit in loaded.units)
        return replace(loaded, units=units) if units else loaded

    def _name(self, file: str) -> str:
        if file not in self._names:
            self._names[file] = file
            try:
                self._names[file] = self._read(file)
            except BadPicture as fault:
                self._faults[file] = str(fault)
        return self._names[file]

    def _read(self, file: str) -> str:
        source = self._source
        if len(self._names) > MOST_EMBLEMS:
            raise BadPicture(f"is past the limit of {MOST_EMBLEMS} emblems")
        try:
            path = source.locate(file)
            folder = pack_folder(source.path) or source.path.parent.resolve()
            if not path.resolve().is_relative_to(folder):
                raise BadPicture("lies outside the scenario's folder")
            picture = read_bytes(path)
        except (ContentError, BadFile, OSError, RuntimeError) as error:
            raise BadPicture("is missing or cannot be read") from error
        check_emblem(picture)
        check_whole(picture)
        if len({*source.emblems.values(), picture}) > MOST_EMBLEMS:
            raise BadPicture(f"is past the limit of {MOST_EMBLEMS} emblems")
        source.emblems[path] = picture
        return emblem_name(picture)
