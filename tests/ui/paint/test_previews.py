"""Each bundled map has a preview that looks as it is painted today."""

import pygame
import pytest
from msgspec.structs import replace

from game.content.scenario_files import scenario_files
from game.content.scenarios import load_scenario
from game.ui.map.paint.board_painter import BoardPainter
from game.ui.map.paint.previews import PREVIEWS, WIDTH
from game.ui.map.thumbnail import Thumbnail
from tests.ui.paint.test_painting import differences

CURE = "run PYTHONPATH=. python build/previews.py"


def test_every_bundled_map_has_a_preview_and_there_is_no_other():
    boards = {board for id in scenario_files() if (board := load_scenario(id).board).rows}
    assert all(BoardPainter(board).preview for board in boards), CURE
    assert len(boards) == len([*PREVIEWS.iterdir()]), CURE


@pytest.mark.parametrize("scenario", ["deeping-wall", "mazarbul"])
def test_a_preview_is_what_the_painter_paints(scenario):
    painter = BoardPainter(load_scenario(scenario).board)
    pictures = painter.preview, painter.picture((WIDTH, WIDTH))
    errors = differences(*(pygame.transform.smoothscale_by(picture, 0.25) for picture in pictures))
    assert sum(errors) / len(errors) < 1.5, CURE


def test_a_minimap_is_ready_at_once_unless_the_map_has_been_changed():
    board = load_scenario("helms-deep").board
    assert Thumbnail(board, (270, 180)).picture(hurry=True)
    changed = Thumbnail(replace(board, labels=()), (270, 180))
    assert not (changed.preview or changed.picture(hurry=True))
