"""The command line that every benchmark shares, and the writing of its tables into docs/figures.md.

A benchmark is a list of sections. A section is a function that yields a table's headings and then its rows.
On the page it lies between `<!-- SCRIPT.py SECTION -->` and `<!-- end -->`.
"""

import os
import platform
import re
import shlex
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import sqrt
from pathlib import Path
from typing import NamedTuple

PAGE = Path(__file__).resolve().parent.parent / "docs" / "figures.md"
FIRST_SEED = 1_000_000  # nothing was tuned on the seeds from here on
MISS = "**miss**"
Z_95 = 1.96

Table = Iterator[Sequence[str]]


class Options(NamedTuple):
    scenarios: tuple[str, ...] = ()
    games: int | None = None
    seed: int = FIRST_SEED
    jobs: int | None = None

    def seeds(self, usual_games: int) -> range:
        return range(self.seed, self.seed + (self.games or usual_games))

    def arguments(self) -> list[str]:
        """Those that repeat the measurement. The number of processes changes no result."""
        return [
            *(["--scenarios", *self.scenarios] if self.scenarios else []),
            *(["--games", str(self.games)] if self.games else []),
            *(["--seed", str(self.seed)] if self.seed != FIRST_SEED else []),
        ]


def checked(text: str, meets_target: bool) -> str:
    return text if meets_target else f"{text} {MISS}"


def rounded(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}" if figure >= 10 else f"{figure:.2g}"


def share(hits: Iterable[bool], least: float = 0, most: float = 100) -> str:
    """A percentage and its 95% Wilson interval, marked as a miss if it is not from `least` to `most`."""
    results = list(hits)
    count, total = sum(results), len(results)
    middle = count + Z_95**2 / 2
    margin = Z_95 * sqrt(count * (total - count) / total + Z_95**2 / 4)
    low, high = (100 * abs(end) / (total + Z_95**2) for end in (middle - margin, middle + margin))
    percent = 100 * count / total
    return checked(f"{percent:.0f}% ({low:.0f}–{high:.0f})", least <= percent <= most)


def hardware() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpu_info.read_text()) if cpu_info.exists() else None
    processor = model[1] if model else platform.processor()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def markdown_lines(table: Table) -> Iterator[str]:
    headings = next(table)
    yield f"| {' | '.join(headings)} |"
    yield "|" + "---|" * len(headings)
    for row in table:
        yield f"| {' | '.join(row)} |"


def with_section(page: str, name: str, text: str) -> str:
    before, start, rest = page.partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        sys.exit(f"{PAGE} has no section from <!-- {name} --> to <!-- end -->. Add the two lines.")
    return f"{before}{start}{text}\n{end}{after}"


def main(about: str | None, *sections: Callable[[Options], Table]) -> None:
    """Print each section that is asked for, row by row. Exit with 1 if a figure missed its target."""
    by_name = {section.__name__: section for section in sections}
    parser = ArgumentParser(description=about, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(by_name)}; by default, all")
    parser.add_argument("--write", action="store_true", help="rewrite them in docs/figures.md")
    parser.add_argument("--scenarios", nargs="+", default=(), help="ids or files, in place of the usual")
    parser.add_argument("--games", type=int, help="games or tries for each figure")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes for win rates; by default, one for each core")
    given = parser.parse_args()
    if unknown := [name for name in given.sections if name not in by_name]:
        parser.error(f"there is no section {unknown[0]}: choose from {', '.join(by_name)}")
    options = Options(tuple(given.scenarios), given.games, given.seed, given.jobs)
    script, has_missed = Path(sys.argv[0]).name, False
    for name in given.sections or by_name:
        lines = []
        for line in markdown_lines(by_name[name](options)):
            print(line, flush=True)
            lines.append(line)
        print()
        command = shlex.join(["python", f"benchmarks/{script}", name, *options.arguments()])
        text = "\n".join([*lines, "", f"`{command}` on {hardware()}."])
        has_missed |= MISS in text
        if given.write:
            page = with_section(PAGE.read_text("utf-8"), f"{script} {name}", text)
            PAGE.write_text(page, "utf-8", newline="\n")
    sys.exit(int(has_missed))
