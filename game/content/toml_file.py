"""Reads a TOML file within limits, and finds the line of each problem, which tomllib does not keep."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any

from game.content.errors import MOST_PROBLEMS, Keys, Problem
from game.files import BadFile, read_text

MOST_LETTERS = 1_000_000
# Of keys, values, brackets and other signs: some 70 for each of the most units that there may be.
MOST_TOKENS = 150_000
DEEPEST = 16
_LONGEST_WORD = 200
_TEXTS_KEPT = 64
_TOKEN = re.compile(
    r"""
      \#[^\n]*
    | \"\"\"(?:[^"\\]|\\.?|"(?!""))*+"{0,5} | '''(?:[^']|'(?!''))*+'{0,5}
    | "(?:[^"\\\n]|\\[^\n]?)*+"? | '[^'\n]*+'?
    | [\[\]{}=,.\n] | [^\s\[\]{}=,.\#"']+
    """,
    re.VERBOSE | re.DOTALL,
)
_CURLY = 'Write text between straight quotes ("), not curly ones.'
_BACKSLASH = "Write a path with / in place of \\."


@dataclass(frozen=True)
class TomlFile:
    path: Path
    text: str
    table: dict[str, Any]  # never to be changed

    @classmethod
    def read(cls, path: Path) -> "TomlFile":
        text = read_text(path)
        if len(text) > MOST_LETTERS:
            raise BadFile(path, "is larger than 1 MB, the most for a scenario's file. Make it smaller.")
        try:
            return cls(path, text, _parse(text))
        except _LimitExceeded as error:
            raise BadFile(path, str(error)) from error
        except tomllib.TOMLDecodeError as error:
            raise BadFile(path, _syntax_problem(text, str(error))) from error

    def messages(self, problems: Iterable[Problem]) -> list[str]:
        """Each problem with its line, from the top of the file down."""
        found = dict.fromkeys((self._line(problem), problem.words) for problem in problems)
        out = [f"line {line}: {words}" if line else words for line, words in sorted(found, key=itemgetter(0))]
        if len(out) > MOST_PROBLEMS:
            out[MOST_PROBLEMS:] = [f"has more than {MOST_PROBLEMS} problems. Mend these, and check it again."]
        return out

    @cached_property
    def texts(self) -> dict[str, list[Keys]]:
        """Each string in the file, and where it stands."""
        texts: dict[str, list[Keys]] = {}
        for keys, text in _texts(self.table, ()):
            texts.setdefault(text, []).append(keys)
        return texts

    def _line(self, problem: Problem) -> int:
        at = problem.at
        quoting = [keys for keys in self.texts.get(problem.about or "", ()) if keys[: len(at)] == at]
        if len(quoting) == 1 or (quoting and at):
            at = quoting[0]
        while at and at not in self._lines:
            at = at[:-1]
        return self._lines.get(at, 0)

    @cached_property
    def _lines(self) -> dict[Keys, int]:
        return _LineFinder(self.text).lines


class _LimitExceeded(Exception):
    pass


@lru_cache(maxsize=_TEXTS_KEPT)
def _parse(text: str) -> dict[str, Any]:
    """A file is read to list it, to open it and for each scenario that names it. All share its table."""
    if problem := _limit_exceeded(text):
        raise _LimitExceeded(problem)
    return tomllib.loads(text)


def _texts(value: object, at: Keys) -> Iterator[tuple[Keys, str]]:
    if isinstance(value, str):
        yield at, value
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(inner, (*at, key))


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        if token[0] != "#":
            yield token, line
        line += token.count("\n")


def _limit_exceeded(text: str) -> str | None:
    """Why tomllib would run out of stack, memory or time on a text."""
    depth = dots = 0
    for count, (token, line) in enumerate(_tokens(text)):
        depth = max(0, depth + (token in "[{") - (token in "]}"))
        dots = 0 if token in "=,\n" else dots + (token == ".")
        if max(depth, dots) > DEEPEST:
            return f"line {line}: it nests more than {DEEPEST} deep. Mend that line."
        if len(token) > _LONGEST_WORD and token[0] not in "\"'":
            return f"line {line}: a key or number has more than {_LONGEST_WORD} letters. Mend that line."
        if count > MOST_TOKENS:
            return f"has more than {MOST_TOKENS:,} keys, values and signs. Make it smaller."
    return None


def _syntax_problem(text: str, error: str) -> str:
    cause, _, place = error.rpartition(" (at ")
    lines = text.split("\n")
    number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(lines)
    cure = "Mend that line."
    if re.search(r"=\s*+\[?\s*+[“”„]", lines[number - 1]):
        cure = _CURLY
    elif "\N{NO-BREAK SPACE}" in lines[number - 1]:
        cure = "It has a no-break space, as text copied from a page may. Type its spaces again."
    elif re.search(r'=\s*"[^"]*\\', lines[number - 1]):
        cure = _BACKSLASH
    elif cause == "Cannot overwrite a value":
        cure = "Its key is already in this table. Take one out, or add the heading that should part them."
    elif cause.startswith("Cannot declare"):
        cure = "Give each table a name of its own, or each item of a list double brackets, as [[forces]]."
    elif re.match(r"""[^="]*+=\s*+\[?\s*+[^\s\d"'\[{][^"']*+$""", lines[number - 1]):
        cure = 'Put text and colours in quotes ("), and write true and false in small letters.'
    return f"line {number}: it is not valid TOML ({cause[:200]}). {cure}"


class _LineFinder:
    """Goes through a valid TOML text, noting the line on which each key and each item of a list begins."""

    def __init__(self, text: str) -> None:
        self.lines: dict[Keys, int] = {}
        self._unread = list(_tokens(text + "\n"))[::-1]
        self._lengths: dict[Keys, int] = {}  # of each [[list]] so far
        table: Keys = ()
        while self._unread:
            if self._take("["):
                table = self._heading()
            elif not self._take("\n"):
                self._value(self._key(table))

    def _take(self, *tokens: str) -> bool:
        return self._unread[-1][0] in tokens and bool(self._unread.pop())

    def _heading(self) -> Keys:
        is_list, line = self._take("["), self._unread[-1][1]
        at = self._key(())
        if is_list:
            self._take("]")
            self._lengths[at] = self._lengths.get(at, 0) + 1
            at = (*at, self._lengths[at] - 1)
        self.lines[at] = line
        return at

    def _key(self, at: Keys) -> Keys:
        while not self._take("=", "]"):
            token, line = self._unread.pop()
            if token != ".":
                if at in self._lengths:
                    at = (*at, self._lengths[at] - 1)
                at = (*at, token.strip("\"'"))
                self.lines.setdefault(at, line)
        return at

    def _value(self, at: Keys) -> None:
        if self._take("["):
            index = 0
            while not self._take("]"):
                if not self._take(",", "\n"):
                    self.lines[*at, index] = self._unread[-1][1]
                    self._value((*at, index))
                    index += 1
        elif self._take("{"):
            while not self._take("}"):
                if not self._take(",", "\n"):
                    self._value(self._key(at))
        else:
            while self._unread[-1][0] not in ("\n", ",", "]", "}"):
                self._unread.pop()
