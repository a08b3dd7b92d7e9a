"""Small pictures of the bundled maps, painted beforehand by `build/previews.py`, to show at once."""

from pathlib import Path

import pygame
from pygame import Surface

from game.files import ASSETS
from game.ui.map.paint.marks import for_screen

PREVIEWS = ASSETS / "previews"
WIDTH = 840


def preview_path(scenario: str, digest: str) -> Path:
    """The name holds the board's digest, so that a map that has been changed has no preview."""
    return PREVIEWS / f"{scenario}-{digest[:12]}.jpg"


def load_preview(digest: str) -> Surface | None:
    path = next(PREVIEWS.glob(preview_path("*", digest).name), None)
    return for_screen(pygame.image.load(path)) if path else None
