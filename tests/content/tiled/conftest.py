import pytest

from tests.content.tiled.tmx import Maps, copy_samples


@pytest.fixture
def maps(tmp_path):
    return Maps(tmp_path)


@pytest.fixture
def samples(tmp_path):
    return copy_samples(tmp_path / "project" / "maps")
