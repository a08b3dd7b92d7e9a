"""docs/figures.md and the benchmarks that write it."""

import importlib
import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BENCHMARKS = ROOT / "benchmarks"
PAGE = "Before\n<!-- trial.py wins -->\nold\n<!-- end -->\n<!-- trial.py other -->\nkept\n<!-- end -->\n"


@pytest.fixture
def reporting(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(BENCHMARKS)
    module = importlib.import_module("reporting")
    monkeypatch.setattr(module, "PAGE", tmp_path / "figures.md")
    module.PAGE.write_text(PAGE, "utf-8")
    return module


@pytest.fixture
def run(reporting, monkeypatch):
    """Runs a benchmark in which every even seed is a win, and gives its exit status and the page."""

    def wins(options):
        yield ("wins",)
        yield (reporting.share((seed % 2 == 0 for seed in options.seeds(10)), most=65),)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["benchmarks/trial.py", *arguments])
        with pytest.raises(SystemExit) as ended:
            reporting.main("", wins)
        return ended.value.code, reporting.PAGE.read_text("utf-8")

    return run


def test_the_marked_sections_are_exactly_those_of_the_scripts():
    page = (ROOT / "docs" / "figures.md").read_text("utf-8")
    markers = re.findall(r"<!-- (.*?) -->", page)
    sections = [
        f"{script.name} {name}"
        for script in BENCHMARKS.glob("*.py")
        for names in re.findall(r"main\(__doc__, (.*)\)", script.read_text("utf-8"))
        for name in names.split(", ")
    ]
    assert sorted(markers[::2]) == sorted(sections)
    assert markers[1::2] == ["end"] * len(sections)


def test_write_replaces_only_its_own_section_and_records_the_command(run):
    status, page = run("--write", "--games", "100")
    assert status == 0
    assert page.startswith("Before\n<!-- trial.py wins -->\n| wins |\n|---|\n| 50% (40–60) |\n")
    assert "`python benchmarks/trial.py wins --games 100` on " in page
    assert page.endswith(".\n<!-- end -->\n<!-- trial.py other -->\nkept\n<!-- end -->\n")


def test_without_write_the_page_is_left_alone_and_a_miss_fails(run, capsys):
    assert run("--games", "1") == (1, PAGE)
    assert "| 100% (21–100) **miss** |" in capsys.readouterr().out


def test_a_section_that_the_page_lacks_is_not_written(run, reporting):
    reporting.PAGE.write_text("Empty\n", "utf-8")
    message, page = run("--write")
    assert "<!-- trial.py wins -->" in message and page == "Empty\n"
