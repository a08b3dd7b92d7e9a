"""Fills the manual's marked tables from the game's data.

A page asks for one with a line such as `<!-- table: RULES.TABLE -->`. The game shows the table made
afresh, and build/write_manual.py writes the same into the page.
"""

import re

from game.content.manual_tables import Rows
from game.rules.registry import find

_MARKED = re.compile(r"(<!-- table: (\w+)\.(\w+) -->)\r?\n(?:\|.*\n)*")


def with_tables(page: str) -> str:
    """The page, with each marked table as the data has it now."""
    return _MARKED.sub(
        lambda mark: f"{mark[1]}\n{_markdown(find('content', mark[2], f'manual_tables:{mark[3]}')())}", page
    )


def _markdown(rows: Rows) -> str:
    head, *body = ["|" + "".join(f" {cell} |" if cell != "" else " |" for cell in row) for row in rows]
    return "\n".join([head, "|" + "---|" * (head.count("|") - 1), *body, ""])
