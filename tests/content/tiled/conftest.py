import pytest

from tests.content.tiled.tmx import Maps


@pytest.fixture
def maps(tmp_path):
    return Maps(tmp_path)
