"""The game's typefaces, loaded by path from the packages that ship them."""

from functools import cache
from importlib.resources import files
from threading import Lock
from typing import Literal

import pygame

Face = Literal["sans", "semibold", "bold", "serif", "serif-bold", "italic", "display"]

_FILES: dict[Face, tuple[str, str]] = {
    "sans": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "semibold": ("font_source_sans_pro", "SourceSansPro-Semibold.ttf"),
    "bold": ("font_source_sans_pro", "SourceSansPro-Bold.ttf"),
    # Source Serif's .ttf overprints "½E".
    "serif": ("font_source_serif_pro", "SourceSerifPro-Regular.otf"),
    "serif-bold": ("font_source_serif_pro", "SourceSerifPro-Bold.otf"),
    "italic": ("font_source_serif_pro", "SourceSerifPro-It.otf"),
    "display": ("fontpkg_cinzel", "Cinzel[wght].ttf"),
}
_opening = Lock()  # FreeType cannot open two files at once


@cache
def font(face: Face, pixels: int) -> pygame.font.Font:
    package, name = _FILES[face]
    with _opening:
        pygame.font.init()
        return pygame.font.Font(str(files(package) / "files" / name), max(1, pixels))
