"""Ranks results, and words them."""

from collections.abc import Iterable
from datetime import date

from game.ai.levels import LEVELS
from game.saves.record_entry import Mark
from game.saves.record_file import Result

_DEGREES = ("", "narrow", "clear", "decisive")
MARK_WORDS: dict[Mark, str] = {
    "handicap": "enemy weakened",
    "chosen": "forces chosen",
    "delegated": "computer helped",
    "replayed": "from a replay",
    "players": "players changed",
}


def best(results: Iterable[Result], subject: str, side: str, level: str) -> Result | None:
    """Of equals, the first."""
    alike = (one for one in results if (one.subject, one.side, one.level) == (subject, side, level))
    return max(alike, key=_rank, default=None)


def _rank(result: Result) -> tuple[int, ...]:
    """Any win with no mark is above every win with one. A win is better cheap and soon, a defeat late."""
    is_win, losses = result.grade > 0, result.losses or 0
    tie_breaks = (-losses, -result.turn) if is_win else (result.turn, -losses)
    return (result.is_plain_win, result.grade, not result.marks, *tie_breaks)


def feat_levels(results: Iterable[Result], subject: str) -> dict[str, str]:
    """The highest level against which each of a subject's feats has been done, by its id."""
    in_order = sorted(
        (one for one in results if one.subject == subject), key=lambda one: LEVELS.index(one.level)
    )
    return {id: result.level for result in in_order for id in result.feats}


def levels_beaten(results: Iterable[Result]) -> dict[tuple[str, str], str]:
    """The highest level beaten with no mark, by subject and side."""
    wins = sorted((one for one in results if one.is_plain_win), key=lambda one: LEVELS.index(one.level))
    return {(win.subject, win.side): win.level for win in wins}


def grade_words(grade: int) -> str:
    """
    >>> grade_words(2), grade_words(0), grade_words(-1)
    ('clear win', 'draw', 'narrow loss')
    """
    return f"{_DEGREES[abs(grade)]} {'win' if grade > 0 else 'loss'}" if grade else "draw"


def day_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def mark_words(result: Result) -> str:
    return ", ".join(MARK_WORDS[mark] for mark in result.marks)


def figures(result: Result, turn_word: str) -> str:
    """Such as "turn 8, lost 14"."""
    losses = "" if result.losses is None else f", lost {result.losses or 'none'}"
    return f"{turn_word.lower()} {result.turn}{losses}"
