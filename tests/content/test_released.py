"""Scenario files and settings as a release stored them. The fixtures are never edited."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from game import api
from game.saves.settings import SETTINGS

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("scenarios/*/*.toml")), ids=lambda path: path.stem)
def test_a_released_scenario_opens_and_plays(path):
    match, player = api.new_game(path, seed=1), api.computer("captain", 1)
    for _ in range(20):
        match.play(player.choose(match.view()))
    assert match.chronicle(match.scenario.sides[0].id)


def test_released_settings_are_all_kept():
    SETTINGS.path.parent.mkdir(parents=True, exist_ok=True)
    stored = shutil.copy(FIXTURES / "settings-format-1.json", SETTINGS.path)
    assert json.loads(stored.read_bytes()).items() <= msgspec.to_builtins(SETTINGS.read()).items()
