import pytest

from tests.saves.mutants import SCENARIOS, is_accepted, mutant, original

STAGES = (30,)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_changed_save_is_refused_or_else_draws_and_plays_on(scenario):
    assert is_accepted(original(scenario, STAGES[0]).decode(), 0)
    accepted = []
    for seed in range(8):
        text, change = mutant(scenario, seed, STAGES)
        print(seed, change)
        accepted.append(is_accepted(text, seed))
    assert not all(accepted)
