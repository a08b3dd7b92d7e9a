from collections import Counter

from tests.content.scenario_mutants import copy_bundled, trial


def test_a_spoilt_scenario_is_refused_clearly_or_plays(tmp_path):
    paths = copy_bundled(tmp_path / "maps")
    results = Counter(trial(path, seed) for path in paths for seed in range(10))
    assert results["refused"] > len(paths) and results["played"] > len(paths)
