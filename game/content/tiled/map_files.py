"""Finds and parses a map's files, in XML or JSON, within the limits."""

import json
import os
import re
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from game.content.errors import MapError
from game.content.file_lookup import FileLookup
from game.content.installed_packs import CURE, LEADS_OUT, may_reach, pack_folder
from game.content.tiled import limits
from game.content.tiled.from_json import to_element
from game.files import BadFile, read_bytes

# A brace or bracket, after any byte order mark and spaces, in UTF-8 or UTF-16.
_JSON = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*+[{\[]")


class Parsed(NamedTuple):
    root: Element
    folder: Path
    cost: dict[limits.Limit, int]


class MapFiles:
    """The files of one map. Each is read once, and all draw on one budget."""

    def __init__(self, map: Path) -> None:
        self.budget = limits.Budget()
        self.pack = pack_folder(map)
        self.used: set[Path] = set()  # those that were read, and could be made sense of
        self._parsed: dict[tuple[Path, str], Parsed | MapError] = {}
        self._finder = FileLookup()

    def parse(self, path: Path, tag: str, where: str) -> Parsed:
        """A file that must hold a `tag`: "map", "tileset" or "template"."""
        if (path, tag) not in self._parsed:
            self.budget.spend(limits.FILES, tag == "template", where)
            try:
                self._parsed[path, tag] = self._read(path, tag, where)
                self.used.add(path)
            except MapError as error:
                self._parsed[path, tag] = error
        found = self._parsed[path, tag]
        if isinstance(found, MapError):
            raise found.with_traceback(None)
        return found

    def charge(self, cost: dict[limits.Limit, int], where: str) -> None:
        for limit, amount in cost.items():
            self.budget.spend(limit, amount, where)

    def find(self, folder: Path, name: str, where: str) -> Path:
        """The file that a name means on any system, whatever its slashes, letter case and accents' coding."""
        typed = PureWindowsPath(name)
        if typed.drive.startswith("\\\\") or (typed.drive and os.name != "nt"):
            raise MapError(
                where,
                "it is on a network share or on another computer's drive",
                "Copy it to the map's folder, and point Tiled at the copy.",
            )
        if not may_reach(self.pack, folder, name):
            raise MapError(where, f"it {LEADS_OUT}", CURE)
        return self._finder.find(folder / typed.as_posix())

    def _read(self, path: Path, tag: str, where: str) -> Parsed:
        try:
            data = read_bytes(path)
        except BadFile as error:
            cause, _, cure = error.problem.rpartition(". ")
            raise MapError(where, cause, cure) from error
        cure = f"Save the {tag} again from Tiled, or restore it from a copy."
        if not data.strip():
            raise MapError(where, "is empty", cure)
        is_json = _JSON.match(data)
        cost = {
            limits.BYTES: len(data),
            limits.ITEMS: sum(map(data.count, b"{[:" if is_json else b"<=")),
            limits.COMMAS: data.count(b",") if is_json else 0,
        }
        self.charge(cost, where)
        try:
            root = to_element(json.loads(data, parse_float=str), tag) if is_json else _parse_xml(data)
        except RecursionError:
            raise MapError(where, "is nested too deeply to be a Tiled file", cure) from None
        except (expat.ExpatError, LookupError, ValueError) as error:
            kind = "Tiled's JSON" if is_json else "well-formed XML"
            raise MapError(where, f"is not {kind} ({str(error)[:200]})", cure) from error
        if root.tag != tag:
            raise MapError(where, f"holds a <{root.tag[:40]}>, not a Tiled {tag}", f"Name a {tag}'s file.")
        return Parsed(root, path.parent, cost)


def _parse_xml(data: bytes) -> Element:
    """Tiled uses no namespaces or declarations, by either of which a small file could swell to gigabytes."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.AttlistDeclHandler = parser.ElementDeclHandler = _refuse_declaration
    parser.Parse(data, True)
    return builder.close()


def _refuse_declaration(*_: object) -> NoReturn:
    raise ValueError("it declares XML entities, elements or attributes, which Tiled never does")
