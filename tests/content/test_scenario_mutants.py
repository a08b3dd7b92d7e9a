import re
from collections import Counter

import pytest

from game.content.scenarios import read_scenario
from game.files import BadFile
from tests.content.scenario_mutants import copy_bundled, trial


def test_a_spoilt_scenario_is_refused_clearly_or_plays(tmp_path):
    paths = copy_bundled(tmp_path / "maps")
    results = Counter(trial(path, seed) for path in paths for seed in range(8))
    assert results["refused"] > len(paths) and results["played"] > len(paths)


def test_every_kind_of_scenario_names_its_missing_map_and_nothing_else(tmp_path):
    for path in copy_bundled(tmp_path / "maps"):
        text = path.read_text(encoding="utf-8")
        path.write_text(re.sub(r"(?m)^map = .*", 'map = "lost.tmx"', text), encoding="utf-8")
        with pytest.raises(BadFile, match=r"lost\.tmx") as refused:
            read_scenario(path)
        assert len(refused.value.problems) == 1, refused.value
        path.write_text(text, encoding="utf-8")
