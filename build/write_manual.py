"""Rewrites the manual's tables and diagrams from the game's data.

PYTHONPATH=. python build/write_manual.py
"""

import pygame

from game.files import DOCS
from game.manual.chapters import pages
from game.manual.tables import with_tables
from game.ui.manual.diagrams import diagrams, picture

PIXELS = 840

if __name__ == "__main__":
    for page in (DOCS / name for name in pages().values()):
        page.write_text(with_tables(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
    for diagram in diagrams():
        pygame.image.save(picture(diagram, PIXELS), DOCS / "diagrams" / f"{diagram}.jpg")
