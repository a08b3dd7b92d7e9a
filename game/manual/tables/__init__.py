"""The manual's tables of figures, made from the data that the game plays by.

A page asks for one with a line such as `<!-- table: battle.results -->`. The game shows the table made
afresh, and build/write_manual.py writes the same into the page.
"""

import re
from collections.abc import Iterable, Sequence
from pkgutil import resolve_name

Rows = Iterable[Sequence[object]]  # the first is the heading

_MARKED = re.compile(r"(<!-- table: (\w+)\.(\w+) -->)\r?\n(?:\|.*\n)*")


def with_tables(page: str) -> str:
    """The page, with each marked table as the data has it now."""
    return _MARKED.sub(
        lambda it: f"{it[1]}\n{_markdown(resolve_name(f'{__name__}.{it[2]}:{it[3]}')())}", page
    )


def notes(*phrases: tuple[object, str], between: str = ", ") -> str:
    """The phrases whose conditions hold."""
    return between.join(words for holds, words in phrases if holds)


def _markdown(rows: Rows) -> str:
    head, *body = ["|" + "".join(f" {cell} |" if cell != "" else " |" for cell in row) for row in rows]
    return "\n".join([head, "|" + "---|" * (head.count("|") - 1), *body, ""])
