"""Finds the rule sets, and imports each part of one only when it is wanted.

A rule set is four folders of one name: `rules/NAME`, `content/NAME`, `ai/NAME` and `ui/NAME`.
docs/architecture.md lists the files that are looked for in each.
"""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import game.rules
from game.rules.rule_set import RuleSet, Scenario


def rule_set_names() -> list[str]:
    """Every folder in `rules`, by name."""
    return sorted(module.name for module in pkgutil.iter_modules(game.rules.__path__) if module.ispkg)


@cache
def find(layer: str, rules: str, path: str) -> Any:
    """What a rule set's folder in some layer has at "module:name", or None if it lacks the one or the other.

    >>> find("rules", rule_set_names()[0], "no_such_file:NAME")
    """
    module, _, name = path.partition(":")
    module = f"game.{layer}.{rules}.{module}".rstrip(".")
    return getattr(import_module(module), name, None) if find_spec(module) else None


def find_all(layer: str, path: str) -> dict[str, Any]:
    """The same for each rule set that has it, by the rule set's name."""
    return {rules: found for rules in rule_set_names() if (found := find(layer, rules, path)) is not None}


def rule_set(name: str) -> RuleSet[Any]:
    rules: RuleSet[Any] = find("rules", name, "rules:RULES")
    return rules


def rules_for(scenario: Scenario) -> RuleSet[Any]:
    return rule_set(scenario.rules)
