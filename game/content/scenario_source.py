"""Opens the files that a scenario names: its map, its data files and other scenarios."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from os.path import abspath, isfile, realpath
from pathlib import Path
from typing import TypeVar

from game.content.errors import ContentError, Problem, quoted
from game.content.file_lookup import FileLookup
from game.content.installed_packs import CURE, LEADS_OUT, may_reach, pack_folder
from game.content.lenient_decode import LenientDecoder
from game.content.tiled import LoadedMap, load_map
from game.content.toml_file import TomlFile
from game.files import MAPS, BadFile
from game.rules.rule_set import Scenario

DEEPEST = 4
MOST_FILES = 64
_LONGEST_NAME = 200
T = TypeVar("T")
Built = TypeVar("Built")


@dataclass(frozen=True)
class ScenarioSource:
    """Names are relative to the scenario's folder, or failing that to the game's own `maps`.

    Errors in a named file are reported under that file's name.
    """

    path: Path
    read: Callable[["ScenarioSource"], Scenario]
    named_by: tuple[str, ...] = ()
    # Shared by a scenario and all its parts, so that each file is read once.
    named: set[Path] = field(default_factory=set)
    maps: dict[Path, LoadedMap] = field(default_factory=dict)
    scenarios: dict[Path, Scenario] = field(default_factory=dict)
    emblems: dict[Path, bytes] = field(default_factory=dict)
    lookup: FileLookup = field(default_factory=FileLookup)

    @property
    def files(self) -> frozenset[Path]:
        """All that has been read. A scenario of a player's needs no copy of the game's own that it names."""
        own = [path for path in self.named if _is_bundled(self.path) or not _is_bundled(path)]
        of_maps = (file for path in own if path in self.maps for file in self.maps[path].files)
        return frozenset(Path(abspath(path)) for path in (self.path, *own, *of_maps, *self.emblems))  # noqa: PTH100

    def resolve(self, name: str) -> Path:
        path = self.locate(name)
        self.named.add(path)
        if len(self.named) > MOST_FILES:
            raise _bad_name(name, f"is past the {MOST_FILES} files that a scenario may name. Name fewer.")
        return path

    def locate(self, name: str) -> Path:
        """As `resolve`, without counting it among the files that are named."""
        plain = name.replace("\\", "/")
        # To Windows, two slashes lead to another computer.
        if not plain or "\0" in plain or plain.startswith("//"):
            raise _bad_name(
                name, "is not the name of a file here. Give its path from this scenario's folder."
            )
        if not may_reach(pack_folder(self.path), self.path.parent, plain):
            raise _bad_name(name, f"{LEADS_OUT}. {CURE}")
        path = self._find(plain) or self.path.parent / plain
        if not isfile(path) and self._find(f"{plain}.toml"):  # noqa: PTH113
            raise _bad_name(name, f"is not a file. Did you mean {quoted(f'{name}.toml')}?")
        return path

    def _find(self, name: str) -> Path | None:
        pack = pack_folder(self.path)
        typed = (folder / name for folder in (self.path.parent, MAPS) if may_reach(pack, folder, name))
        # `Path.is_file` raises on a long name.
        spellings = (spelling for path in typed for spelling in (path, self.lookup.find(path)))
        return next(filter(isfile, spellings), None)

    def map(self, name: str) -> LoadedMap:
        if (path := self.resolve(name)) not in self.maps:
            is_bundled = _is_bundled(path) and isfile(path)  # noqa: PTH113
            self.maps[path] = (
                _bundled_map(path.resolve(), path.stat().st_mtime_ns) if is_bundled else load_map(path)
            )
        return self.maps[path]

    def read_data(self, schema_type: type[T], name: str, build: Callable[[T], Built]) -> Built:
        """What `build` makes of a TOML data file. Schema errors hide none of those that `build` finds."""
        file, decoder, problems = TomlFile.read(self.resolve(name)), None, list[Problem]()
        try:
            decoder = LenientDecoder(schema_type, file.table)
            problems += decoder.problems
            if decoder.value is not None:
                built = build(decoder.value)
                if not problems:
                    return built
        except ContentError as error:
            problems += decoder.without_knock_ons(error.problems) if decoder else error.problems
        raise BadFile(file.path, *file.messages(problems))

    @contextmanager
    def errors_in(self, name: str) -> Iterator[None]:
        """Turn a named file's `BadFile` into a `ContentError` of this file, so that reading can go on."""
        try:
            yield
        except BadFile as bad_file:
            lead = name if Path(bad_file.path) == self.resolve(name) else Path(bad_file.path).name
            raise ContentError(
                *(Problem(f"{lead[-_LONGEST_NAME:]}: {problem}") for problem in bad_file.problems)
            ) from bad_file

    def scenario(self, name: str) -> Scenario:
        path, chain = self.resolve(name), (*self.named_by, realpath(self.path))
        if realpath(path) in chain:
            raise _bad_name(name, "leads back to this scenario. Name another file.")
        if len(chain) >= DEEPEST:
            raise _bad_name(name, f"lies more than {DEEPEST} scenarios deep. Name it from the outermost.")
        if path not in self.scenarios:
            self.scenarios[path] = self.read(replace(self, path=path, named_by=chain))
        return self.scenarios[path]


def _is_bundled(path: Path) -> bool:
    return Path(realpath(path)).is_relative_to(MAPS)


@lru_cache(MOST_FILES)
def _bundled_map(path: Path, modified: int) -> LoadedMap:
    """Several scenarios share the game's own maps. One that has been edited is read again."""
    return load_map(path)


def _bad_name(name: str, words: str) -> ContentError:
    return ContentError(Problem(f"{quoted(name)} {words}", about=name))
