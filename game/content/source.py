"""A scenario's own file, and the way from it to the files that it names."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from game.content.forms import Slip, fill, read_toml
from game.content.tiled import LoadedMap, load_map
from game.files import BadFile
from game.rules.ruleset import Scenario

DEEPEST = 4
T = TypeVar("T")


@dataclass(frozen=True)
class Source:
    """Names are relative to the scenario's folder. What is wrong in a named file is told as that file's."""

    path: Path
    read: Callable[["Source"], Scenario]
    named_by: tuple[Path, ...] = ()

    def beside(self, name: str) -> Path:
        return self.path.parent / name.replace("\\", "/")

    def map(self, name: str) -> LoadedMap:
        return load_map(self.beside(name))

    def table(self, name: str) -> dict[str, Any]:
        return read_toml(self.beside(name))

    def form(self, form: type[T], name: str) -> T:
        try:
            return fill(form, self.table(name))
        except Slip as slip:
            raise BadFile(self.beside(name), str(slip)) from slip

    def scenario(self, name: str) -> Scenario:
        path, chain = self.beside(name), (*self.named_by, self.path.resolve())
        if path.resolve() in chain:
            raise Slip(f"{name!r} leads back to this scenario. Name another file.")
        if len(chain) >= DEEPEST:
            raise Slip(f"{name!r} lies more than {DEEPEST} scenarios deep. Name it from the outermost.")
        return self.read(replace(self, path=path, named_by=chain))
