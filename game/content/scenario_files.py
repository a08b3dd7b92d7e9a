"""Lists the bundled and the player's scenario files, with their titles, without reading any map."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.content.installed_packs import MARKER, pack_folder
from game.content.name_matching import fold
from game.content.toml_file import TomlFile
from game.files import MAPS, BadFile, home, read_text

_LAST = 100


class ScenarioFile(NamedTuple):
    path: Path
    title: str
    is_own: bool
    rules: str = ""
    summary: str = ""
    order: int = _LAST
    names: frozenset[str] = frozenset()  # the other .toml files that it mentions
    is_part: bool = False  # another scenario names it, so it need not open by itself
    fault: BadFile | None = None


def own_folder() -> Path:
    return home() / "scenarios"


def id_of(path: Path) -> str:
    """A file's name as text that a save can hold. On Linux a name may have bytes that are not letters."""
    return os.fsencode(path.stem).decode(errors="replace")


def scenario_files() -> dict[str, Path]:
    """The bundled scenarios and then the player's own, by id. A bundled id is never displaced."""
    files: dict[str, Path] = {}
    for path in (*_bundled(), *_own()):
        files.setdefault(id_of(path), path)
    return files


def list_files() -> list[ScenarioFile]:
    """The bundled scenarios in their order, and then the player's own in theirs."""
    found = [_read_header(path, False) for path in _bundled()] + [_read_header(path, True) for path in _own()]
    parts, files = _parts([file for file in found if file.is_own]), scenario_files()
    listed = []
    for file in sorted(found, key=lambda file: (file.is_own, file.order)):
        if (first := files[id_of(file.path)]) != file.path:
            file = file._replace(fault=BadFile(file.path, f"has the same name as {first}. Rename it."))
        if file.is_own and file.path.name.casefold() in parts:
            file = file._replace(is_part=True)
        if file.rules or not file.is_part:
            listed.append(file)
    return listed


def scenarios_among(paths: list[Path]) -> list[Path]:
    """Those of some .toml files that are scenarios, and are not parts of another."""
    found = [_read_header(path, True) for path in paths]
    parts = _parts([file._replace(names=file.names - {file.path.name.casefold()}) for file in found])
    whole = [file for file in found if file.path.name.casefold() not in parts]
    scenarios = [file.path for file in whole if file.rules]
    if not scenarios and (fault := next((file.fault for file in whole if file.fault), None)):
        raise fault
    return scenarios


def _bundled() -> list[Path]:
    return sorted(MAPS.glob("*.toml"))


def _own() -> list[Path]:
    """Files that begin with a dot are left by editors and by macOS, and are skipped."""
    return sorted(own_folder().rglob("[!.]*.[tT][oO][mM][lL]"), key=lambda path: (_claim(path), path))


def _claim(path: Path) -> int:
    """Of files with one id the lowest has it: the player's own, then a pack's scenario, then its parts."""
    if (pack := pack_folder(path)) is None:
        return 0
    with suppress(BadFile):
        return 1 if path.resolve().relative_to(pack).as_posix() in read_text(pack / MARKER).split("\n") else 2
    return 2


def _read_header(path: Path, is_own: bool) -> ScenarioFile:
    try:
        file = TomlFile.read(path)
    except BadFile as fault:
        return ScenarioFile(path, path.name, is_own, fault=fault)
    title, rules, summary = (str(file.table.get(key, ""))[:200] for key in ("title", "rules", "summary"))
    order = order if isinstance(order := file.table.get("order"), int) else _LAST
    names = (text.replace("\\", "/").rpartition("/")[2].casefold() for text in file.texts)
    mentioned = frozenset(name for name in names if name.endswith(".toml"))
    return ScenarioFile(path, title or path.name, is_own, fold(rules), summary, order, mentioned)


def _parts(files: list[ScenarioFile]) -> set[str]:
    """The names that can be reached from a file that no other names, so that a loop hides nothing."""
    named = {name for file in files for name in file.names}
    parts: set[str] = set()
    parents = [file for file in files if file.path.name.casefold() not in named]
    while fresh := {name for file in parents for name in file.names} - parts:
        parts |= fresh
        parents = [file for file in files if file.path.name.casefold() in fresh]
    return parts
