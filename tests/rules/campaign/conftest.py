import pytest

from tests.rules.campaign.forced import balins_expedition


@pytest.fixture(scope="session")
def balin():
    return balins_expedition()
