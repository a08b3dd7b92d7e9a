"""Repaints assets/previews. Run it after changing a bundled scenario's map, or the painter.

PYTHONPATH=. python build/previews.py
"""

import pygame

from game.content.scenario_files import scenario_files
from game.content.scenarios import load_scenario
from game.files import MAPS
from game.ui.map.paint.board_painter import BoardPainter
from game.ui.map.paint.previews import PREVIEWS, WIDTH, preview_path

if __name__ == "__main__":
    for old in PREVIEWS.glob("*.jpg"):
        old.unlink()
    bundled = [id for id, path in scenario_files().items() if path.is_relative_to(MAPS)]
    boards = {load_scenario(id).board: id for id in bundled}
    for board, id in boards.items():
        if board.rows:
            painter = BoardPainter(board)
            pygame.image.save(painter.picture((WIDTH, WIDTH)), preview_path(id, painter.digest))
