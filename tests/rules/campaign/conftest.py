import pytest

from game.content.scenarios import load_scenario


@pytest.fixture(scope="session")
def balin():
    return load_scenario("balins-expedition")
