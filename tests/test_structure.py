"""What import-linter cannot see: shared code names no rule set, even in a string."""

import ast
import re
from pathlib import Path

import pytest

import game
from game.rules.registry import rule_set_names

ROOT = Path(game.__file__).parent
# The public names, and the two commands that are for battles alone.
EXEMPT = ("api.py", "bench", "inspection.py")


def shared_files():
    parts = ((path, path.relative_to(ROOT).parts) for path in ROOT.rglob("*.py"))
    return [path for path, names in parts if names[0] not in EXEMPT and not {*names} & {*rule_set_names()}]


def names_in_code(tree):
    """Identifiers, imports, and strings without spaces. Sentences for players may say "battle"."""
    for node in ast.walk(tree):
        for field in ("id", "attr", "arg", "name", "module", "value"):
            if isinstance(text := getattr(node, field, None), str) and " " not in text:
                yield from re.findall(r"[A-Z]?[a-z]+|[A-Z]+", text)


@pytest.fixture(scope="module")
def names():
    trees = ((path, ast.parse(path.read_text(encoding="utf-8"))) for path in shared_files())
    return {path: {*map(str.lower, names_in_code(tree))} for path, tree in trees}


@pytest.mark.parametrize("rules", rule_set_names())
def test_no_shared_file_names_a_rule_set(rules, names):
    words = {rules, rules.removesuffix("s")}
    assert len(names) > 100
    assert [path.name for path, found in names.items() if words & found] == []
