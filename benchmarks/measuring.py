"""What the benchmarks share: their arguments, and tables of figures against targets."""

from argparse import ArgumentParser, Namespace, RawTextHelpFormatter
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

FIRST_SEED = 70_000  # nothing was tuned on the seeds from here on


class Figure(NamedTuple):
    name: str
    measured: str
    target: str = ""
    is_met: bool | None = None

    @property
    def verdict(self) -> str:
        return {True: "pass", False: "**miss**", None: ""}[self.is_met]


def share(
    name: str, hits: Iterable[bool], target: str = "", test: Callable[[float], bool] | None = None
) -> Figure:
    tally = list(hits)
    percent = 100 * sum(tally) / len(tally)
    return Figure(
        name, f"{percent:.0f}% ({sum(tally)} of {len(tally)})", target, test(percent) if test else None
    )


def command(about: str | None) -> ArgumentParser:
    return ArgumentParser(description=about, formatter_class=RawTextHelpFormatter)


def trial_options(
    about: str | None, parts: Collection[str], scenarios: Collection[str] = (), *, has_jobs: bool = False
) -> Namespace:
    """With no `scenarios` to begin from, none can be named."""
    parser = command(about)
    if scenarios:
        parser.add_argument("scenarios", nargs="*", default=[*scenarios], help="ids or files")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="the parts to measure")
    parser.add_argument("--games", type=int, help="games for each figure")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    if has_jobs:
        parser.add_argument("--jobs", type=int, help="processes; by default, one for each core")
    return parser.parse_args()


def seeds_of(options: Namespace, usual_games: int) -> range:
    return range(options.seed, options.seed + (options.games or usual_games))


def print_table(headings: Collection[str], rows: Iterable[Iterable[str]]) -> None:
    """In Markdown, each row as soon as it is known."""
    print(f"| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def report(kind: str, figures: Iterable[tuple[str, Figure]]) -> int:
    """Print each scenario's figures, and return the exit status: 1 if any missed its target."""
    met = []

    def row(scenario: str, figure: Figure) -> tuple[str, ...]:
        met.append(figure.is_met)
        return scenario, figure.name, figure.measured, figure.target, figure.verdict

    print_table((kind, "figure", "measured", "target", ""), (row(*it) for it in figures))
    return int(False in met)
