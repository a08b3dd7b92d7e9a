"""Writes a starter scenario for `deeping new`: its TOML file, map, tileset and Tiled project."""

import json
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import Template
from typing import get_args
from unicodedata import category, normalize

from game.content.errors import quoted
from game.content.listing import templates
from game.content.scenario_files import own_folder, scenario_files
from game.files import ASSETS, MAPS, BadFile, read_bytes, read_text
from game.rules.board import HexsideKind

LONGEST_TITLE = 80
_LONGEST_ID = 40
_TAKEN = "is there already, and is left as it is. Choose another name."
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
# For each class of object, its colour in Tiled and its properties with their defaults.
_CLASSES: dict[str, tuple[str, dict[str, str | int]]] = {
    **{
        kind: (colour, {})
        for kind, colour in zip(get_args(HexsideKind), ("c000c0", "ff7a00", "ffe000", "ffb000"), strict=True)
    },
    "area": ("4aa3ff", {}),
    "place": ("ff4040", {}),
    "label": ("202020", {"size": 2}),
    "unit": ("b060ff", {"side": "", "area": "", "turn": 0, "ladder": False}),
}


def id_for(name: str) -> str:
    """A file name that is safe on every system.

    >>> id_for("Éomer’s Wall: ../2"), id_for("NUL"), id_for("?")
    ('éomers-wall-2', 'nul-scenario', 'scenario')
    """
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", normalize("NFKC", name).lower()))
    id = "-".join(words)[:_LONGEST_ID].rstrip("-")
    return f"{id}-scenario" if _DEVICE.fullmatch(id) else id or "scenario"


def write_scenario(name: str, rules: str) -> Path:
    """Write a rule set's template, as `write_files` does."""
    return write_files(name, partial(_template_texts, rules))


def _template_texts(rules: str, id: str, title: str) -> dict[str, str]:
    template, texts = templates()[rules], {}
    for file, ending in ((f"{rules}.toml", ".toml"), *template.files):
        text = Template(read_text(ASSETS / "templates" / file))
        texts[id + ending] = text.substitute(id=id, title=json.dumps(title, ensure_ascii=False))
    for number, part in enumerate(template.parts, 1):
        texts |= _template_texts(part, f"{id}-{part}", f"{title[: LONGEST_TITLE - 8]}, part {number}")
    return texts


def write_files(name: str, texts: Callable[[str, str], dict[str, str]]) -> Path:
    """Make a folder among the player's scenarios, and return the scenario file in it. Replaces nothing.

    `texts` is given the id and the title, and returns the text of each file by its name.
    """
    title, id = " ".join(name.split()), id_for(name)
    if not 0 < len(title) <= LONGEST_TITLE or any(category(letter) in ("Cc", "Cs") for letter in title):
        cure = f"Give 1 to {LONGEST_TITLE} printable letters."
        raise BadFile(quoted(name), f"cannot be a scenario's name. {cure}")
    files = {
        f"{id}.tiled-project": json.dumps(_project(), indent=4).encode(),
        **{file: read_bytes(MAPS / file) for file in ("terrain.tsx", "terrain.png")},
        **{file: text.encode() for file, text in texts(id, title).items()},
    }
    if taken := next(
        (path for other, path in scenario_files().items() if f"{other.lower()}.toml" in files), None
    ):
        raise BadFile(taken, _TAKEN)
    write_folder(own_folder() / id, files)
    return own_folder() / id / f"{id}.toml"


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """A new folder with all the files, by their paths in it, or else nothing."""
    try:
        folder.mkdir(parents=True)
        try:
            for name, content in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with (folder / name).open("xb") as file:
                    file.write(content)
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    except OSError as error:
        if isinstance(error, FileExistsError) and error.filename == str(folder):
            raise BadFile(folder, _TAKEN) from error
        cure = "Make room, or check that the folder can be written to."
        raise BadFile(folder, f"cannot be written ({error.strerror}). {cure}") from error


def _project() -> dict[str, object]:
    types = {str: "string", int: "int", bool: "bool"}
    classes = [
        {
            "id": number,
            "name": name,
            "type": "class",
            "color": f"#ff{colour}",
            "useAs": ["object", "layer"],
            "members": [{"name": key, "type": types[type(props[key])], "value": props[key]} for key in props],
        }
        for number, (name, (colour, props)) in enumerate(_CLASSES.items(), 1)
    ]
    return {"folders": ["."], "propertyTypes": classes}
