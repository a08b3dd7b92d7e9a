"""The record's file: its released format, broken ones, and two copies of the game."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from game.record import runs
from game.record.bests import best, feat_levels
from game.record.counting import count
from game.record.news import news_of
from game.record.tally import tallies
from game.saves import file_lock
from game.saves.record_file import RECORD, change_record
from tests.record.games import begun, ended

FIXTURES = Path(__file__).parents[1] / "fixtures" / "records"


def test_a_record_of_format_1_opens_whole_and_its_run_goes_on(home):
    (home / "saves").mkdir(parents=True)
    shutil.copy(FIXTURES / "format-1.json", RECORD.path)
    shutil.copy(FIXTURES / "format-1-siege.json", home / "saves")
    record = RECORD.read()
    assert json.loads(msgspec.json.encode(record)) == json.loads(RECORD.path.read_bytes())
    assert feat_levels(record.results, "deeping-wall") == {"whole": "recruit", "gamling": "recruit"}
    assert best(record.results, "deeping-wall", "isengard", "general").marks == ("handicap",)
    assert [tally.words for tally in tallies(record.duels)] == ["Anna 1, Björn 0"]
    siege = runs.saved_siege(record.run)
    assert count(ended(siege, "dwarves")).run.wins == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format": 1, "resul', "is not a record file"),
        (b"", "is not a record file"),
        (b"\xff\xfe{\0}\0", "is not UTF-8"),
        (b'{"seasons": [], "format": 2}', "is in record format 2, and this game reads up to 1"),
    ],
)
def test_one_that_cannot_be_read_is_set_aside_and_no_earlier_copy_is_lost(home, content, cause):
    game = ended(begun())
    (home / "record.broken.json").write_text("earlier")
    RECORD.path.write_bytes(content)
    assert cause in news_of(game).text
    assert RECORD.path.read_bytes() == content
    count(ended(begun()))
    assert len(RECORD.read().results) == 1
    assert (home / "record.broken.json").read_text() == "earlier"
    assert (home / "record.broken-2.json").read_bytes() == content


def test_writers_at_one_moment_lose_nothing():
    """Each opens the lock for itself, as another copy of the game would."""

    def add(number):
        change_record(lambda record: replace(record, begun=(*record.begun, f"{number:08x}")))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(16)))
    assert len(set(RECORD.read().begun)) == 16


def test_a_game_that_could_not_be_written_is_counted_when_its_ending_is_next_shown(monkeypatch):
    game = ended(begun())
    monkeypatch.setattr(file_lock, "_PATIENCE", 0)
    with file_lock.locked(RECORD.path):
        assert "another copy of the game" in news_of(game).text
    assert news_of(game).is_great
