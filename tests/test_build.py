"""What can be checked of the build without building."""

import importlib
import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PINS = (ROOT / "build" / "requirements.txt").read_text(encoding="utf-8")


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "build")
    return importlib.import_module


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pinned = dict(re.findall(r"^(\S+)==(\S+).*\n +--hash", PINS, re.MULTILINE))
    for wanted in map(Requirement, project["dependencies"] + project["optional-dependencies"]["package"]):
        version = pinned.get(canonicalize_name(wanted.name))
        assert version and version in wanted.specifier, f"{wanted}: run python build/package.py --renew-pins"


def test_the_pins_name_no_address():
    assert "://" not in PINS


def test_every_kept_licence_is_in_the_index_and_no_other():
    folder = ROOT / "build" / "licences"
    libraries = tomllib.loads((folder / "index.toml").read_text("utf-8"))["libraries"].values()
    assert {library["text"] for library in libraries if "text" in library} == {
        path.name for path in folder.glob("*.txt")
    }


def test_a_library_with_no_licence_is_noticed(script):
    known = [
        "sdl2.dll",
        "libsdl2-2.0.0.dylib",
        "libz.so.1",
        "_bz2.pyd",
        "math.cpython-311-x86_64-linux-gnu.so",
    ]
    assert script("notices").unknown_libraries([*known, "libreadline.so.8"]) == ["libreadline.so.8"]


def test_a_cached_folder_is_made_again_only_for_a_new_recipe(script, tmp_path):
    made = []
    for recipe in ("old", "old", "new"):
        script("tools").cached_folder(
            tmp_path / "cached", recipe, lambda folder, recipe=recipe: (folder.mkdir(), made.append(recipe))
        )
    assert made == ["old", "new"]


def test_a_package_without_its_data_fails_the_smoke_test(script, tmp_path):
    with pytest.raises(SystemExit, match=r"battle-rules\.md"):
        script("smoke").check_data(tmp_path)
