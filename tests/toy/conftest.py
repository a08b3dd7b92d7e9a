from importlib import import_module
from pathlib import Path

import pytest

from game.manual.chapters import pages
from game.rules.refusals import RuleId

collect_ignore = LAYERS = ["rules", "content", "ai", "ui"]


@pytest.fixture
def toy_installed(monkeypatch):
    """As if the four folders here had been copied into `game/`."""
    for layer in LAYERS:
        package = import_module(f"game.{layer}")
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(Path(__file__).with_name(layer))])
    monkeypatch.setattr(RuleId, "declared", set(RuleId.declared))
    pages.cache_clear()
    yield
    pages.cache_clear()
