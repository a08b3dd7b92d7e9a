"""Unpacks a pack: into a temporary folder, to play it as it is, or among the player's scenarios."""

import atexit
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import NamedTuple

from game.content.installed_packs import MARKER
from game.content.name_matching import fold
from game.content.new_scenario import id_for, write_folder
from game.content.packs.archive import Files, read_archive
from game.content.scenario_files import own_folder, scenario_files, scenarios_among
from game.content.scenarios import read_scenario
from game.files import BadFile, read_bytes

MOST_SCENARIOS = 12


class Unpacked(NamedTuple):
    folder: Path
    scenarios: list[Path]  # without their parts

    @property
    def names(self) -> list[str]:
        return [path.relative_to(self.folder).as_posix() for path in self.scenarios]


def scenario_in(pack: Path) -> Path:
    """The file of a pack's one scenario, which lasts as long as the program runs."""
    found = unpack(read_archive(pack), pack)
    if len(found.scenarios) > 1:
        cure = "Install it, and then name one."
        raise BadFile(pack, f"holds several scenarios ({', '.join(found.names)}). {cure}")
    return found.scenarios[0]


def unpack(files: Files, pack: Path) -> Unpacked:
    """Into a temporary folder of the pack's name, so that messages about its files name it."""
    try:
        temporary = Path(mkdtemp(prefix="deeping-")).resolve()
    except OSError as error:
        raise BadFile(pack, f"cannot be unpacked ({error.strerror}). Make room for it.") from error
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    folder = temporary / pack.name
    write_folder(folder, {MARKER: b"", **files})
    with reported_as_pack(pack, folder):
        scenarios = scenarios_among(
            [folder / name for name in sorted(files) if name.lower().endswith(".toml")]
        )
    if not scenarios:
        raise BadFile(pack, "holds no scenario. Make a pack with `deeping pack`, or zip a scenario's folder.")
    if len(scenarios) > MOST_SCENARIOS:
        raise BadFile(pack, f"holds more than {MOST_SCENARIOS} scenarios, the limit. Pack each by itself.")
    return Unpacked(folder, scenarios)


@contextmanager
def reported_as_pack(pack: Path, folder: Path) -> Iterator[None]:
    """Report the problems of a file in the folder as the pack's own."""
    try:
        yield
    except BadFile as fault:
        path = Path(fault.path)
        name = path.relative_to(folder).as_posix() if path.is_relative_to(folder) else path.name
        raise BadFile(pack, *(f"{name}: {problem}" for problem in fault.problems)) from fault


class Installed(NamedTuple):
    path: Path  # of its first scenario
    title: str
    is_new: bool


def install(pack: Path) -> Installed:
    """Only if it opens, and over nothing: where its name is taken, it gets a number."""
    files = read_archive(pack)
    found = unpack(files, pack)
    with reported_as_pack(pack, found.folder):
        titles = [read_scenario(path).scenario.title for path in found.scenarios]
    taken = set(map(fold, scenario_files()))
    for number in count(1):
        suffix = f"-{number}" if number > 1 else ""
        paths = {name: PurePosixPath(name) for name in found.names}
        names = {name: str(path.with_stem(path.stem + suffix)) for name, path in paths.items()}
        renamed = {names.get(name, name): content for name, content in files.items()}
        folder, first = own_folder() / (id_for(found.scenarios[0].stem) + suffix), names[found.names[0]]
        if _holds(folder, renamed):
            return Installed(folder / first, titles[0], False)
        is_free = taken.isdisjoint(fold(path.stem + suffix) for path in paths.values())
        is_whole = len({name.casefold() for name in renamed}) == len(files)
        if is_free and is_whole and not (folder.is_symlink() or folder.exists()):
            break
    write_folder(folder, {MARKER: "\n".join(names.values()).encode(), **renamed})
    return Installed(folder / first, titles[0], True)


def _holds(folder: Path, files: Files) -> bool:
    with suppress(BadFile):
        return all(read_bytes(folder / name) == content for name, content in files.items())
    return False
