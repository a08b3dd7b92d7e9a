import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from game.ui.map.layers import RecordedLayers
from game.ui.map.paint.chunk_cache import Urgency
from game.ui.widgets.worker_threads import JOBS

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
# While tests are being collected, too, a developer's own scenarios must not be seen.
os.environ["DEEPING_HOME"] = str(Path(__file__).parent / "no-home")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# At its usual pace the collector takes an eighth of the run, in searching the boards that are cached.
gc.set_threshold(50_000, 5, 10)


def pytest_collection_finish():
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def cache(tmp_path_factory):
    """The tests share painted maps with each other, and not with the developer's game."""
    os.environ["DEEPING_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def painting_in_step(monkeypatch):
    """No threads paint: a frame does the first job that it waits for, and nothing is made ahead."""

    def want(rank, jobs):
        if jobs and rank != Urgency.AHEAD:
            next(iter(jobs.values()))()
            JOBS.jobs_ended += 1

    monkeypatch.setattr(RecordedLayers, "rehearse", lambda *args: None)
    monkeypatch.setattr(JOBS, "want", want)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a player's folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DEEPING_HOME", str(folder))
    return folder
