"""The limits on an author's pictures, checked for a map and again for a save, which anyone can edit."""

from collections import Counter
from io import BytesIO

import imagesize  # type: ignore[import-untyped]
from msgspec.structs import replace

from game.content.tiled import limits
from game.rules.artwork import EMPTY, PAINTED, ArtLayer, Artwork, Stamp
from game.rules.board import Board
from game.rules.emblems import MOST_EMBLEM_BYTES

LONGEST_SIDE = 8192
LONGEST_EMBLEM = 1024
LEAST_PITCH = 6
MOST_PICTURES = 1000
MOST_BYTES = 10_000_000
MOST_PIXELS = 32_000_000
# Of all the different stamps, once they are stretched and turned.
MOST_STAMP_PIXELS = 48_000_000
MOST_STAMPS = 30_000
# How many times over the stamps may cover the map.
MOST_OVERDRAW = 100
# In other formats the size in the header does not bound the work of decoding.
_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


class BadPicture(Exception):
    """Says why a picture, or a whole artwork, cannot be drawn."""


class ImageBudget:
    """Counts the files, bytes and pixels that the pictures of one map have used."""

    def __init__(self) -> None:
        self._pictures = self._bytes = self._pixels = 0

    def spend_file(self, length: int) -> None:
        if self._pictures >= MOST_PICTURES or self._bytes + length > MOST_BYTES:
            raise BadPicture(
                f"is past the limit of {MOST_PICTURES:,} pictures or {MOST_BYTES // 10**6} MB in all"
            )
        self._pictures += 1
        self._bytes += length

    def spend_pixels(self, data: bytes) -> tuple[int, int]:
        """A picture's size, from its header alone."""
        if not data.startswith(_SIGNATURES):
            raise BadPicture("is not a PNG or JPEG file")
        width, height = map(int, imagesize.get(BytesIO(data), exif_rotation=False))
        if min(width, height) < 1:
            raise BadPicture("is damaged")
        if max(width, height) > LONGEST_SIDE or self._pixels + width * height > MOST_PIXELS:
            raise BadPicture(
                f"is {width}x{height} pixels, past the limit of {LONGEST_SIDE} a side or "
                f"{MOST_PIXELS // 10**6} million in all"
            )
        self._pixels += width * height
        return width, height


def check_emblem(data: bytes) -> None:
    if len(data) > MOST_EMBLEM_BYTES:
        raise BadPicture(f"is past the limit of {MOST_EMBLEM_BYTES // 1000} KB")
    if max(ImageBudget().spend_pixels(data)) > LONGEST_EMBLEM:
        raise BadPicture(f"is past the limit of {LONGEST_EMBLEM:,} pixels a side")


def unplaced(stamp: Stamp) -> Stamp:
    """A stamp without its position, as a key for stamps that look alike."""
    return replace(stamp, centre=(0, 0))


def check_artwork(artwork: Artwork, board: Board) -> None:
    """Raises `BadPicture` unless it is valid, and can be drawn in bounded time and memory."""
    if min(artwork.pitch) < LEAST_PITCH:
        raise BadPicture(f"has hexes fewer than {LEAST_PITCH} pixels apart")
    budget, sizes = ImageBudget(), []
    for picture in artwork.pictures:
        budget.spend_file(len(picture.data))
        sizes.append(budget.spend_pixels(picture.data))
    stamps = sum(len(layer.stamps) for layer in artwork.layers)
    if len(artwork.layers) > limits.LAYERS.most or stamps > MOST_STAMPS:
        raise BadPicture(f"is past the limit of {MOST_STAMPS:,} different tiles, tile objects and repeats")
    if sum(row.count(" ") + 1 for layer in artwork.layers for row in layer.rows) > limits.CELLS.most:
        raise BadPicture(f"is past the limit of {limits.CELLS.most:,} {limits.CELLS.what}")
    looks = {(unplaced(stamp), layer.tint) for layer in artwork.layers for stamp in layer.stamps}
    for stamp, _ in looks:
        left, top, width, height = stamp.part
        most_width, most_height = sizes[stamp.picture] if stamp.picture < len(sizes) else (0, 0)
        if left + width > most_width or top + height > most_height:
            raise BadPicture("uses a part of a picture that is not there")
        if max(stamp.size) > 2 * LONGEST_SIDE:
            raise BadPicture(f"stretches a picture past the limit of {2 * LONGEST_SIDE:,} pixels a side")
    if sum(_pixels(stamp) for stamp, _ in looks) > MOST_STAMP_PIXELS:
        raise BadPicture(f"is past the limit of {MOST_STAMP_PIXELS // 10**6} million pixels once stretched")
    hexes = max(len(board.rows) * len(board.rows[0].split()), 100)
    map_pixels = hexes * artwork.pitch[0] * artwork.pitch[1]
    if sum(_coverage(layer, map_pixels) for layer in artwork.layers) > MOST_OVERDRAW * map_pixels:
        raise BadPicture(f"is past the limit of covering the map {MOST_OVERDRAW} times over")


def _pixels(stamp: Stamp) -> float:
    width, height = stamp.extent
    return (width + 1) * (height + 1)


def _coverage(layer: ArtLayer, map_pixels: int) -> float:
    """The pixels that a layer draws, on a map of `map_pixels` pixels."""
    areas = {str(number): min(_pixels(stamp), map_pixels) for number, stamp in enumerate(layer.stamps)}
    if not layer.rows:
        return sum(areas.values())
    uses = Counter(cell for row in layer.rows for cell in row.split(" "))
    if uses.keys() - areas.keys() - {EMPTY, PAINTED}:
        raise BadPicture("uses a tile that is not there")
    return sum(areas.get(cell, 0) * count for cell, count in uses.items())
