"""Gathers the licence of everything that is bundled into one text file."""

import re
import sys
import tomllib
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path, PurePath

LICENCES = Path(__file__).resolve().parent / "licences"
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|lgpl)[^/]*(?<!\.py)(?<!\.pyc)$", re.IGNORECASE)
_SHARED_LIBRARY = re.compile(r"\.(dll|dylib)$|^lib.*\.so\b")
_INDEX = tomllib.loads((LICENCES / "index.toml").read_text("utf-8"))


def write_notices(path: Path, modules: Iterable[str], binaries: Iterable[str]) -> None:
    names = {PurePath(binary).name.lower() for binary in binaries}
    for name in unknown_libraries(names):
        print(
            f"Warning: no licence is known for {name}. Add it to {LICENCES / 'index.toml'}.", file=sys.stderr
        )
    own = ("Deeping", (LICENCES.parents[1] / "LICENSE").read_text("utf-8"))
    parts = [own, *_of_packages(modules), *_of_libraries(names)]
    contents = "".join(f"  {title}\n" for title, _ in parts)
    texts = "".join(f"\n\n{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.strip()}\n" for title, text in parts)
    path.write_text(f"{_INDEX['preface']}\n{contents}{texts}", "utf-8")


def unknown_libraries(names: Iterable[str]) -> list[str]:
    patterns = [pattern for library in _INDEX["libraries"].values() for pattern in library.get("files", ())]
    return sorted(name for name in names if _SHARED_LIBRARY.search(name) and not _any_match([name], patterns))


def _of_packages(modules: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Python packages carry their own licences. PyInstaller's covers the launcher."""
    owners = metadata.packages_distributions()
    tops = {module.partition(".")[0] for module in modules} - {"game"} | {"PyInstaller"}
    for name in sorted({name for top in tops for name in owners.get(top, ())}, key=str.lower):
        package = metadata.distribution(name)
        files = [file for file in package.files or () if _LICENCE_FILE.match(file.name)]
        if not files:
            sys.exit(f"{name} is bundled, but carries no licence file.")
        texts = dict.fromkeys(file.read_text("utf-8") for file in files)
        yield f"{name} {package.version}", "\n\n".join(texts)


def _of_libraries(names: set[str]) -> Iterator[tuple[str, str]]:
    """Native libraries do not, so their licences are kept here."""
    for title, library in _INDEX["libraries"].items():
        if library.get("always") or _any_match(names, library.get("files", [])):
            text = (LICENCES / library["text"]).read_text("utf-8") if "text" in library else ""
            yield title, f"{library.get('note', '')}\n\n{text}"


def _any_match(names: Iterable[str], patterns: list[str]) -> bool:
    return any(fnmatch(name.removeprefix("lib"), pattern) for name in names for pattern in patterns)
