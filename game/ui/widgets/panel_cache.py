"""A part of a frame that can be shown again without being drawn again."""

from collections.abc import Sequence

from pygame import FRect, Rect, Surface

from game.ui.widgets.canvas import Call, Canvas, HitArea


class PanelCache:
    """The pixels, spots and keys that some drawing left."""

    def __init__(self) -> None:
        self._moment: object = None
        self._pixels: list[tuple[Surface, Rect]] = []
        self._spots: list[HitArea] = []
        self._keys: dict[str, Call] = {}

    def show(self, canvas: Canvas, moment: object, draw: Call, areas: Sequence[FRect] = ()) -> None:
        """Draw, unless `moment` is that of the frame before: then put back what was in `areas`.

        With None for a moment, nothing is kept.
        """
        if moment is not None and moment == self._moment:
            canvas.surface.fblits(self._pixels)
            canvas.hit_areas += self._spots
            canvas.keys |= self._keys
            return
        earlier_spots, earlier_keys, canvas.keys = len(canvas.hit_areas), canvas.keys, {}
        draw()
        self._moment, self._spots, self._keys = moment, canvas.hit_areas[earlier_spots:], canvas.keys
        canvas.keys = earlier_keys | self._keys
        whole = canvas.surface.get_rect()
        kept = [canvas.pixels(area).clip(whole) for area in areas if moment is not None]
        self._pixels = [(canvas.surface.subsurface(area).copy(), area) for area in kept if area]
