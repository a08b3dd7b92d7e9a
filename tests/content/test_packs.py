"""Packs: made, installed and refused; and the pictures that go into one or into a save only if agreed."""

import shutil
import stat
import struct
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pygame
import pytest

from game.content.listing import listings
from game.content.new_scenario import write_scenario
from game.content.packs.archive import MOST_ENTRIES, read_archive, zipped
from game.content.packs.packing import make_pack
from game.content.packs.unpacking import install
from game.content.scenarios import load_scenario, read_scenario
from game.content.warnings import warnings_for
from game.files import BadFile
from game.rules.outside_pictures import outside_pictures
from game.saves import play_by_file, save_folder
from game.saves.autosaves import autosave
from game.saves.format import ELSEWHERE, new_game, read_game
from game.simulation import Series, play_out
from tests.content.own_files import add_tile
from tests.content.tiled.tmx import change
from tests.ui.desk import Desk


@pytest.fixture
def room(home, tmp_path):
    """Out of the player's folder, which is left empty."""
    folder = shutil.move(write_scenario("Room", "skirmish").parent, tmp_path / "work" / "maps" / "room")
    shutil.rmtree(home)
    return folder / "room.toml"


def pack(path, tmp_path, **options):
    (tmp_path / "pack.zip").write_bytes(make_pack(path, **options).content)
    return tmp_path / "pack.zip"


def by_hand(room, *more, top=""):
    path = room.parent.parent / "hand.zip"
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for file in room.parent.iterdir():
            archive.write(file, top + file.name)
        for entry in more:
            archive.writestr(entry, b"")
    return path


@pytest.mark.parametrize("rules", listings())
def test_each_template_is_clean_and_plays_from_a_pack(home, tmp_path, rules):
    path = write_scenario("Mine", rules)
    loaded = read_scenario(path)
    assert not warnings_for(path, loaded)
    packed = pack(path, tmp_path)
    shutil.rmtree(home)
    assert install(packed).is_new
    assert load_scenario("mine") == loaded.scenario
    assert len(play_out(Series(loaded.scenario, ("random", "random"), 5), 0)[0].history) == 5


def test_installing_overwrites_nothing(room, tmp_path):
    packed = pack(room, tmp_path)
    first = install(packed)
    assert install(packed) == first._replace(is_new=False)
    change(first.path, "turns = 20", "turns = 9")
    assert install(packed).path.stem == "room-2"
    assert [load_scenario(id).turns for id in ("room", "room-2")] == [9, 20]


def test_a_zip_made_by_hand_gives_the_same(room, home):
    litter = ["__MACOSX/Room/._room.toml", "Room/.DS_Store", "Room/Icon\r", "Room/", "Room/run.py"]
    packed = by_hand(room, *litter, top="Room/")
    assert load_scenario(packed) == load_scenario(room) and not home.exists()
    assert read_archive(packed).keys() == set(make_pack(room).names)


def entry(mode=0, method=0):
    made = ZipInfo("odd.txt")
    made.external_attr, made.compress_type = mode << 16, method
    return made


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        *(
            ([name], "leads out")
            for name in ("../a.txt", "a/../../b.txt", "/tmp/a.txt", "C:a.txt", ".git/../../a")
        ),
        *(([name], "Windows forbids") for name in ("aux.txt", "a./b.txt", "a.txt:b", "COM1", "a?.txt")),
        *((names, "one file") for names in (["ROOM.toml"], ["a/b.txt", "A/c.txt"], ["room.tmx/a.txt"])),
        (["a" * 200], "Shorten"),
        ([entry(stat.S_IFLNK)], "link"),
        ([entry(method=ZIP_BZIP2)], "unusual"),
        ([f"{number}.txt" for number in range(MOST_ENTRIES)], "2,500"),
        ([f"{number}.toml" for number in range(100)], "100 .toml"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsafe_pack_is_refused_with_nothing_written(room, home, entries, words):
    with pytest.raises(BadFile, match=words):
        install(by_hand(room, *entries))
    assert not home.exists()


def test_a_backslash_is_refused(room):
    path = by_hand(room, "a_b.txt")
    path.write_bytes(path.read_bytes().replace(b"a_b.txt", b"a\\b.txt"))
    with pytest.raises(BadFile, match="backslash"):
        install(path)


@pytest.mark.parametrize(
    ("size", "words"), [(10, "not a whole zip"), (2_000_000, "declares"), (2**31, "50 MB")]
)
def test_a_false_size_is_found_out(tmp_path, size, words):
    content = bytearray(zipped({"a.toml": bytes(1_000_000)}))
    struct.pack_into("<I", content, content.index(b"PK\x01\x02") + 24, size)
    (tmp_path / "a.zip").write_bytes(content)
    with pytest.raises(BadFile, match=words):
        install(tmp_path / "a.zip")


@pytest.mark.parametrize("name", ["room.tmx", "terrain.tsx"])
@pytest.mark.parametrize("lead", ["", "../" * 12])
def test_a_pack_reaches_no_file_outside_it(room, name, lead):
    far = room.parent.relative_to(room.anchor) if lead else room.parent
    change(
        room if name == "room.tmx" else room.with_suffix(".tmx"),
        f'"{name}"',
        f'"{lead}{far.as_posix()}/{name}"',
    )
    with pytest.raises(BadFile, match="leads out of its pack"):
        install(by_hand(room))


@pytest.mark.parametrize("is_agreed", [False, True])
def test_an_outside_picture_is_packed_only_if_agreed(room, tmp_path, is_agreed):
    add_tile(room, "../../tiles/red.png")
    packed = pack(room, tmp_path, with_outside_pictures=is_agreed)
    assert ("tiles/red.png" in read_archive(packed)) == is_agreed
    scenario = load_scenario(install(packed).path)
    assert bool(scenario.board.artwork) == is_agreed and not outside_pictures(scenario)


def test_no_save_of_a_campaign_holds_an_outside_picture_unasked():
    path = write_scenario("Tale", "campaign")
    add_tile(path.with_stem("tale-skirmish"), "../../tiles/red.png")
    match, _ = play_out(Series(load_scenario(path), ("random", "random"), 6), 0)
    assert match.position.inner.scenario.board.artwork
    game = new_game(match.scenario, 0, ("human", ELSEWHERE))._replace(match=match)
    autosave(game)
    for saved in (play_by_file.send(game), save_folder.latest().path):
        loaded = read_game(saved).match
        assert not loaded.position.inner.scenario.board.artwork and not outside_pictures(loaded.scenario)


def test_the_window_asks_before_saving_and_packing_and_installs_what_is_dropped(room, tmp_path, home):
    add_tile(room, "../../tiles/red.png")
    desk = Desk()
    desk.send(pygame.DROPFILE, file=str(pack(room, tmp_path)))
    desk.settle()
    assert (desk.dialog, desk.screen.list.chosen.listed.title) == ("Installed", "Room")
    desk.click("OK", "Pack…")
    assert read_archive(home / "to-send" / "room.zip")
    desk.app.routes = desk.app.routes._replace(game=lambda app, game: app.screen)
    for answer, is_stored in (("Leave them out", False), ("Copy them in", True)):
        desk.app.picture_answers.clear()
        desk.send(pygame.DROPFILE, file=str(room))
        desk.settle()
        desk.click(answer)
        save_folder.save(desk.app.last_played._replace(name=answer))
        assert bool(read_game(save_folder.path_for(answer)).match.scenario.board.artwork) == is_stored
