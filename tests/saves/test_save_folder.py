import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import api
from game.files import BadFile
from game.saves import save_folder
from game.saves.autosaves import autosave
from game.saves.format import SavedGame
from game.saves.settings import SETTINGS, Settings


def game(name="", seed=0):
    return SavedGame(api.new_game("deeping-wall", seed), name)


@given(st.text(max_size=80) | st.sampled_from(["CON", "nul", "..", "a/b", "a\\b", "x.json", " "]))
def test_any_name_gives_a_plain_file_in_the_folder(name):
    path = save_folder.path_for(name)
    assert path.parent == save_folder.folder()
    assert re.fullmatch(r"[a-z0-9-]{1,40}-[0-9a-f]{8}\.json", path.name)


def test_names_that_look_alike_keep_their_own_files():
    for name in ("Dawn", "dawn", "dawn!", "夜", "暁"):
        save_folder.save(game(name))
    assert [slot.about.name for slot in save_folder.slots()] == ["暁", "夜", "dawn!", "dawn", "Dawn"]


def test_a_new_game_does_not_take_the_autosave_of_another():
    for seed in (1, 2, 2):
        autosave(game(seed=seed))
    assert [api.load(slot.path).dice.seed for slot in save_folder.slots() if slot.is_resumable] == [2, 1]


def test_renaming_keeps_the_date_and_never_overwrites():
    save_folder.save(game("old"))
    save_folder.save(game("new"))
    with pytest.raises(BadFile, match="already holds"):
        save_folder.rename(save_folder.path_for("old"), "new")
    save_folder.rename(save_folder.path_for("old"), "older")
    assert [slot.about.name for slot in save_folder.slots()] == ["new", "older"]


def test_a_bad_file_is_listed_as_bad_and_continue_passes_it_by():
    save_folder.save(game("good"))
    (save_folder.folder() / "bad.json").write_text("{", encoding="utf-8")
    good, bad = save_folder.slots()
    assert (bad.about, bad.path.name) == (None, "bad.json")
    assert "not a whole Deeping save" in bad.problem
    assert save_folder.latest() == good


def test_settings_come_back():
    assert SETTINGS.read() == Settings()
    SETTINGS.write(Settings(handover=False, speed=4))
    assert SETTINGS.read() == Settings(handover=False, speed=4)


def test_settings_of_format_1_open(home):
    home.mkdir()
    SETTINGS.path.write_text('{"format": 1, "handover": false, "speed": 2}', encoding="utf-8")
    assert SETTINGS.read() == Settings(handover=False, speed=2)


def test_settings_from_a_later_release_ask_for_an_update(home):
    home.mkdir()
    SETTINGS.path.write_text('{"format": 1, "music": 40}', encoding="utf-8")
    with pytest.raises(BadFile, match=r"`music`.* update the game"):
        SETTINGS.read()


def test_saves_keep_their_order_while_the_clock_stands_still(monkeypatch):
    class Stopped(datetime):
        @classmethod
        def now(cls, zone=None):
            return datetime(2027, 1, 1, tzinfo=zone)

    for module in ("save_folder", "format"):
        monkeypatch.setattr(f"game.saves.{module}.datetime", Stopped)
    monkeypatch.setattr(save_folder, "_last_saved", datetime(2026, 1, 1, tzinfo=UTC))
    for name in "bcad":
        save_folder.save(game(name))
    assert [slot.about.name for slot in save_folder.slots()] == list("dacb")


def test_broken_settings_are_named_and_kept(home):
    home.mkdir()
    SETTINGS.path.write_text('{"speed": 3}', encoding="utf-8")
    with pytest.raises(BadFile, match=r"settings\.json.*speed"):
        SETTINGS.read()
    SETTINGS.write(Settings())
    assert (home / "settings.broken.json").read_text(encoding="utf-8") == '{"speed": 3}'
