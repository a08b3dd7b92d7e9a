"""Painted land is kept in memory and on disk, within bounds, and is always what painting afresh gives."""

import os
from random import Random

import pygame
import pytest
from msgspec.structs import replace
from pygame import Surface

from game.ui.map.paint import chunk_cache, chunk_files
from game.ui.map.paint.board_painter import BoardPainter
from game.ui.map.paint.chunk_cache import CHUNKS
from game.ui.map.paint.painting import Painting, Picture
from game.ui.map.thumbnail import Thumbnail
from game.ui.widgets.worker_threads import JOBS
from tests.ui.paint.test_painting import ROWS, differences, fort, pixels, view

ORIGIN, RADIUS = (-60, -60), 24


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Empty caches, and the real threads."""
    monkeypatch.setenv("DEEPING_CACHE", str(tmp_path))
    monkeypatch.delattr(JOBS, "want")
    monkeypatch.setattr(JOBS, "_failures", {})
    CHUNKS.clear()
    yield tmp_path / "maps"
    JOBS.cancel()


def first_frame(board=None):
    target = Surface((420, 300))
    return Painting(board or fort()).draw(target, ORIGIN, RADIUS), target


def when_painted():
    first_frame()
    assert JOBS.wait(30)
    is_sharp, target = first_frame()
    assert is_sharp
    return pixels(target)


def test_the_threads_paint_the_same_picture_and_a_later_opening_is_sharp_at_once():
    expected = pixels(view(fort()))
    CHUNKS.clear()
    assert not first_frame()[0]
    assert when_painted() == expected
    CHUNKS.clear()
    is_sharp, target = first_frame()
    assert is_sharp and pixels(target) == expected


def test_the_next_zooms_are_painted_ahead_for_a_zoom_about_the_middle_half():
    painting, target = Painting(fort()), Surface((300, 200))
    painting.draw(target, (200, 100), 54, next_radii=(46, 64))
    assert JOBS.wait(30)
    for radius in (46, 64):
        for x, y in (76, 51), (224, 149):
            origin = round((200 + x) * radius / 54 - x), round((100 + y) * radius / 54 - y)
            assert painting.draw(target, origin, radius)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
        lambda data: b"not a picture",
        lambda data: chunk_files.zstd.compress(b"short"),
        lambda data: chunk_files.zstd.compress(bytes(10_000_000)),
    ],
)
def test_a_damaged_file_is_painted_again(folder, damage):
    expected = when_painted()
    for path in folder.iterdir():
        path.write_bytes(damage(path.read_bytes()))
    CHUNKS.clear()
    assert not first_frame()[0]
    assert when_painted() == expected
    CHUNKS.clear()
    assert first_frame()[0]


def test_a_cache_that_cannot_be_written_changes_nothing(folder):
    folder.write_text("a file in the folder's place")
    painted = when_painted()
    CHUNKS.clear()
    assert painted == pixels(view(fort()))


def test_another_board_or_another_painter_is_not_given_the_stored_picture(monkeypatch):
    when_painted()
    CHUNKS.clear()
    assert not first_frame(replace(fort(), labels=()))[0]
    CHUNKS.clear()
    monkeypatch.setattr(chunk_files, "_painter_version", lambda: "another")
    assert not first_frame()[0]


def test_the_folder_is_bounded_by_dropping_the_least_lately_used(folder, monkeypatch):
    monkeypatch.setattr(chunk_files, "MOST_BYTES", 1_500_000)
    monkeypatch.setattr(chunk_files, "WRITES_BETWEEN_PRUNINGS", 2)
    folder.mkdir()
    (other := folder / "notes.txt").write_text("mine")
    noise = Surface((256, 256), depth=32)
    noise.get_buffer().write(Random(1).randbytes(3 * 256 * 256))
    for key in range(20):
        chunk_files.write(key, noise)
        os.utime(chunk_files._path(key), (key, key))
        assert chunk_files.read(0)
        assert sum(path.stat().st_size for path in folder.iterdir()) <= 1_500_000
    assert chunk_files.read(19) and not chunk_files.read(1) and other.exists()


def test_memory_is_capped_but_a_view_keeps_all_that_it_needs(monkeypatch):
    monkeypatch.setattr(chunk_cache, "CHUNKS_KEPT", 2)
    painting = Painting(fort())
    for radius in range(20, 26):
        painting.draw(Surface((100, 100)), (0, 0), radius, hurry=False)
    assert len(CHUNKS.in_memory()) == 2
    when_painted()
    assert len(CHUNKS.in_memory()) > 2


def test_an_error_in_a_thread_reaches_the_frame(monkeypatch):
    monkeypatch.setattr(BoardPainter, "paint", lambda *args: 1 / 0)
    first_frame()
    assert JOBS.wait(30)
    with pytest.raises(ZeroDivisionError):
        first_frame()


@pytest.mark.parametrize("change", ["breach", "zoom"])
def test_what_was_painted_stands_in_for_what_is_not(change, monkeypatch):
    old, rough, sharp = Painting(fort()), Surface((200, 150)), Surface((200, 150))
    old.draw(rough, (0, 0), 24, hurry=False)
    monkeypatch.setattr(JOBS, "want", lambda rank, jobs: None)
    breached = replace(fort(), rows=tuple(row.replace("culvert", "rubble") for row in ROWS))
    new, radius = (Painting(breached, replacing=old), 24) if change == "breach" else (old, 28)
    assert not new.draw(rough, (0, 0), radius)
    assert new.draw(sharp, (0, 0), radius, hurry=False)
    errors = differences(rough, sharp)
    assert 0 < sum(errors) / len(errors) < 10


def test_a_thumbnail_shows_only_when_it_is_finished_and_at_once_the_second_time():
    thumbnail = Thumbnail(fort(), (300, 200))
    assert thumbnail.picture(hurry=True) is None
    assert JOBS.wait(30)
    painted = pixels(thumbnail.picture(hurry=True))
    CHUNKS.clear()
    assert pixels(Thumbnail(fort(), (300, 200)).picture(hurry=True)) == painted
    CHUNKS.clear()
    assert pixels(Thumbnail(fort(), (300, 200)).picture(hurry=False)) == painted


def test_a_view_is_the_same_however_it_was_come_to():
    rng, land, target = Random(1), Painting(fort()), Surface((300, 200))
    dot = Surface((40, 40), pygame.SRCALPHA)
    dot.fill((255, 0, 0, 128))
    origin, radius, light, pictures = (0, 0), 30, "day", []
    for step in range(120):
        origin = (origin[0] // 2 + rng.randint(-150, 150), origin[1] // 2 + rng.randint(-150, 150))
        radius = 50 - radius if step % 17 == 16 else radius
        light = "night" if step >= 100 else light
        if step % 7 == 0:
            places = (dot.get_rect(x=rng.randint(-99, 300), y=rng.randint(-99, 200)) for _ in range(6))
            pictures = [*pictures[:3], *(Picture(dot, place) for place in places)]
        land.draw(target, origin, radius, light=light, hurry=False, pictures=pictures)
        expected = Surface(target.size)
        Painting(fort()).draw(expected, origin, radius, light=light, hurry=False)
        expected.blits([(picture, at.move(-origin[0], -origin[1])) for picture, at, _ in pictures])
        assert pixels(target) == pixels(expected), step
