"""Reads an author's own tiles, tile objects and image layers, placed as Tiled places them."""

from itertools import chain, islice, product
from math import ceil, cos, dist, radians, sin

from game.content.errors import ErrorCollector
from game.content.tiled.document import (
    FLIP_ACROSS,
    FLIP_DOWN,
    TURN_60,
    TURN_120,
    Document,
    Layer,
    Shape,
    Tile,
)
from game.content.tiled.grid import Point
from game.content.tiled.image_limits import MOST_STAMPS, BadPicture, check_artwork
from game.content.tiled.images import MapImages
from game.content.tiled.terrain import TerrainMap, terrain_of
from game.rules.artwork import EMPTY, PAINTED, ArtLayer, Artwork, Stamp

Part = tuple[int, int, int, int]
_CLEAR = (0, 0, 0, 0)


def read_artwork(
    document: Document, ground: TerrainMap, units: list[Shape], images: MapImages, errors: ErrorCollector
) -> Artwork | None:
    """None for a map with nothing of its own to draw. A unit is drawn as its counter, not as its tile."""
    placer = _StampPlacer(document, ground, images)
    tiled = {id(layer): placer.tile_layer(layer) for layer in document.layers if layer.rows}
    has_own_tiles = any(layer.stamps for layer in tiled.values())
    counters, layers = set(map(id, units)), list[ArtLayer]()
    is_under = not has_own_tiles  # a picture under nothing but our tiles is there to be traced
    for layer in document.layers:
        is_under &= not layer.rows
        if layer.rows:
            made = tiled[id(layer)]
        elif is_under or sum(len(done.stamps) for done in layers) > MOST_STAMPS:
            continue
        else:
            stamps = (placer.tile_object(shape) for shape in layer.tile_objects if id(shape) not in counters)
            made = ArtLayer((*filter(None, stamps), *placer.image(layer)), tint=layer.tint)
        if made.stamps or (layers and made.rows):
            layers.append(made)
    if not layers:
        return None
    backdrop = None if placer.is_any_painted else document.backdrop or _CLEAR
    outside = tuple(sorted(images.outside))
    artwork = Artwork(ground.grid.pitch, tuple(images.pictures), tuple(layers), backdrop, outside=outside)
    try:
        check_artwork(artwork, ground.board)
    except BadPicture as fault:
        cure = "Simplify it. Until then the game paints the map itself."
        errors.warn("the map", f"its artwork {fault}", cure)
        return None
    return artwork


class _StampPlacer:
    def __init__(self, document: Document, ground: TerrainMap, images: MapImages) -> None:
        self._tiles, self._grid, self._images = document.tiles, ground.grid, images
        self._unmoved = document.grid.origin
        self._zero = ground.grid.centre(ground.grid.layout.hex(0, 0))
        self.is_any_painted = False

    def tile_layer(self, layer: Layer) -> ArtLayer:
        stamps: list[Stamp] = []
        names = {}
        for gid in sorted(set(chain.from_iterable(layer.rows))):
            tile = self._tiles.get(gid)
            if tile and (stamp := self._cell(tile, gid, layer.offset)):
                names[gid] = str(len(stamps))
                stamps.append(stamp)
            else:
                names[gid] = PAINTED if tile and terrain_of(tile) else EMPTY
                self.is_any_painted |= tile is not None
        rows = tuple(" ".join(map(names.__getitem__, row)) for row in layer.rows)
        return ArtLayer(tuple(stamps), rows, layer.tint)

    def tile_object(self, shape: Shape) -> Stamp | None:
        if shape.tile is None or (cut := self._picture_part(shape.tile)) is None:
            return None
        tile_image, (picture, part), corners = shape.tile.tile_image, cut, shape.points
        size = round(dist(corners[0], corners[1]), 2), round(dist(corners[0], corners[3]), 2)
        x = y = 0.0
        if not all(size):  # early versions of Tiled gave a tile object no size
            size = part[2], part[3]
            x, y = (0.5 - tile_image.anchor[0]) * size[0], (0.5 - tile_image.anchor[1]) * size[1]
        x, y = x + tile_image.offset[0] * size[0] / part[2], y + tile_image.offset[1] * size[1] / part[3]
        along, across = cos(radians(shape.rotation)), sin(radians(shape.rotation))
        centre = shape.centre[0] + x * along - y * across, shape.centre[1] + x * across + y * along
        return Stamp(picture, part, size, self._from_zero(centre), _flips(shape.flags), shape.rotation)

    def image(self, layer: Layer) -> list[Stamp]:
        if layer.image is None or (loaded := self._images.load(layer.image)) is None:
            return []
        grid, size = self._grid, (loaded.width, loaded.height)
        ends = grid.centre(grid.layout.hex(grid.columns + 1, grid.rows + 1))
        spots = []
        for axis in (0, 1):
            start, length, count = layer.offset[axis], size[axis], 1
            if layer.repeats[axis]:
                start = grid.origin[axis] - (grid.origin[axis] - start) % length
                count = min(ceil((ends[axis] - start) / length), MOST_STAMPS + 1)
            spots.append([start + length * (step + 0.5) for step in range(count)])
        return [
            Stamp(loaded.number, (0, 0, *size), size, self._from_zero(centre))
            for centre in islice(product(spots[0], spots[1]), MOST_STAMPS + 1)
        ]

    def _cell(self, tile: Tile, gid: int, offset: Point) -> Stamp | None:
        """A tile stands on the bottom left corner of its cell."""
        if (cut := self._picture_part(tile)) is None:
            return None
        tile_image, grid, (picture, part) = tile.tile_image, self._grid, cut
        box = (grid.width, grid.height) if tile_image.fit else part[2:]
        across, down = box[0] / part[2], box[1] / part[3]
        if tile_image.fit == "preserve-aspect-fit":
            across = down = min(across, down)
        moved = grid.origin[0] - self._unmoved[0], grid.origin[1] - self._unmoved[1]
        centre = (
            (box[0] - grid.width) / 2 + tile_image.offset[0] * across + offset[0] - moved[0],
            (grid.height - box[1]) / 2 + tile_image.offset[1] * down + offset[1] - moved[1],
        )
        angle = 60 * bool(gid & TURN_60) + 120 * bool(gid & TURN_120)
        return Stamp(picture, part, (part[2] * across, part[3] * down), centre, _flips(gid), angle)

    def _picture_part(self, tile: Tile) -> tuple[int, Part] | None:
        """A tile's picture and its part of it, unless the game is to paint it."""
        tile_image = tile.tile_image
        if tile.is_painted or (loaded := self._images.load(tile_image.image)) is None:
            return None
        (left, top), spacing = tile_image.start, tile_image.spacing
        width, height = tile_image.size[0] or loaded.width - left, tile_image.size[1] or loaded.height - top
        if min(width, height) < 1 or left + width > loaded.width:
            return None
        row, col = divmod(tile_image.number, (loaded.width - left + spacing) // (width + spacing))
        part = left + col * (width + spacing), top + row * (height + spacing), width, height
        return (loaded.number, part) if part[1] + height <= loaded.height else None

    def _from_zero(self, point: Point) -> Point:
        return round(point[0] - self._zero[0], 2), round(point[1] - self._zero[1], 2)


def _flips(gid: int) -> tuple[bool, bool]:
    return bool(gid & FLIP_ACROSS), bool(gid & FLIP_DOWN)
