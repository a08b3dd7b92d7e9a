"""Caches a drawn part of a frame, so that it can be shown again without being redrawn."""

from collections.abc import Sequence

from pygame import FRect, Rect, Surface

from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.sprites import quick_copy


class PanelCache:
    """Holds the pixels, hit areas and key bindings that a drawing function produced."""

    def __init__(self) -> None:
        self._cache_key: object = None
        self._pixels: list[tuple[Surface, Rect]] = []
        self._hit_areas: list[HitArea] = []
        self._keys: dict[str, Call] = {}

    def show(self, canvas: Canvas, cache_key: object, draw: Call, areas: Sequence[FRect] = ()) -> None:
        """Call `draw`, unless `cache_key` is the same as last frame: then restore what was in `areas`.

        A key of None turns caching off.
        """
        if cache_key is not None and cache_key == self._cache_key:
            canvas.surface.fblits(self._pixels)
            canvas.hit_areas += self._hit_areas
            canvas.keys |= self._keys
            return
        first_area, earlier_keys, canvas.keys = len(canvas.hit_areas), canvas.keys, {}
        draw()
        self._cache_key, self._hit_areas, self._keys = cache_key, canvas.hit_areas[first_area:], canvas.keys
        canvas.keys = earlier_keys | self._keys
        whole = canvas.surface.get_rect()
        kept = [canvas.pixels(area).clip(whole) for area in areas if cache_key is not None]
        self._pixels = [(quick_copy(canvas.surface.subsurface(area)), area) for area in kept if area]
