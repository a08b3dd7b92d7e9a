"""Loads and checks the image files that a map names, leaving out the game's own tiles."""

from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pygame

from game.content.errors import ErrorCollector, MapError
from game.content.tiled.document import Image
from game.content.tiled.image_limits import BadPicture, ImageBudget
from game.content.tiled.map_files import MapFiles
from game.content.tiled.xml_attributes import quoted
from game.files import MAPS, BadFile, read_bytes
from game.rules.artwork import Artwork, Picture

# Each terrain.png that was released and then replaced. Maps made with it are still painted.
_FORMER_HASHES = ("0deaa30832c2d2a1ac6e34d726691298b6ff48ab3685f75157ce6e9b25dfcb2f",)
_CURE = "Use a PNG or JPEG in the map's folder. Until then the game paints that ground itself."
# Looking for a file by every spelling is slow, and a map may name thousands.
_MOST_LOOKED_FOR = 2000


class LoadedImage(NamedTuple):
    """An image's index in the artwork's pictures, and its size."""

    number: int
    width: int
    height: int


@cache
def _bundled_hashes() -> frozenset[str]:
    return frozenset(_FORMER_HASHES) | {sha256(read_bytes(path)).hexdigest() for path in MAPS.glob("*.png")}


def check_whole(data: bytes) -> None:
    """Decode a picture, whose size has been checked already."""
    try:
        pygame.image.load(BytesIO(data))
    except pygame.error as error:
        raise BadPicture("is damaged") from error


class MapImages:
    def __init__(self, folder: Path, files: MapFiles, errors: ErrorCollector) -> None:
        self.pictures: list[Picture] = []
        self._files, self._errors, self._budget = files, errors, ImageBudget()
        self.outside: set[str] = set()  # the paths of those from outside the map's folder, or its pack's
        self._folder = files.pack or folder.resolve()
        self._paths: set[Path] = set()
        self._seen: dict[Image, LoadedImage | None] = {}
        self._loaded: dict[tuple[Path, object], LoadedImage | None] = {}

    def load(self, image: Image) -> LoadedImage | None:
        """None for the game's own tiles, and, with a warning, for a picture that cannot be used."""
        if image.source and image not in self._seen:
            self._seen[image] = None
            try:
                self._seen[image] = self._find(image)
            except (BadPicture, MapError) as error:
                cause = str(error) if isinstance(error, BadPicture) else f"cannot be used: {error}"
                self._errors.warn(image.where, f"its image {quoted(image.source)} {cause}", _CURE)
        return self._seen.get(image)

    def paths(self, artwork: Artwork | None) -> set[Path]:
        """The files that a pack needs: none of the pictures, if nothing of them is drawn."""
        return self._paths if artwork else set()

    def _find(self, image: Image) -> LoadedImage | None:
        if len(self._seen) > _MOST_LOOKED_FOR:
            raise BadPicture("is one of too many")
        path = self._files.find(image.folder, image.source, image.where)
        if (path, image.clear) not in self._loaded:
            self._loaded[path, image.clear] = self._open(path, image)
        return self._loaded[path, image.clear]

    def _open(self, path: Path, image: Image) -> LoadedImage | None:
        try:
            self._budget.spend_file(path.stat().st_size)
            data = read_bytes(path)
        except (OSError, ValueError, BadFile) as error:
            raise BadPicture("is missing or cannot be read") from error
        if sha256(data).hexdigest() in _bundled_hashes():
            self._files.used.add(path)
            return None
        size = self._budget.spend_pixels(data)
        check_whole(data)
        if not (real := path.resolve()).is_relative_to(self._folder):
            self.outside.add(str(real))
        self._paths.add(path)
        self.pictures.append(Picture(data, image.clear))
        return LoadedImage(len(self.pictures) - 1, *size)
