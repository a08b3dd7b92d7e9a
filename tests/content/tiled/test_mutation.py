from tests.content.tiled.mutation import run


def test_a_spoilt_map_loads_cleanly_or_is_refused_clearly(tmp_path):
    outcomes = run(tmp_path / "maps", range(120))
    assert min(outcomes["loaded"], outcomes["refused"]) > 25
