"""Leaves a part of the screen as the last frame drew it, and keeps its hit areas and keys working."""

from game.rules.refusals import Reason
from game.ui.widgets.canvas import Call, Canvas, HitArea


class PanelCache:
    def __init__(self) -> None:
        self._cache_key: object = None
        self._hit_areas: list[HitArea] = []
        self._keys: dict[str, Call] = {}
        self._refusal: Reason | None = None

    def show(self, canvas: Canvas, cache_key: object, draw: Call) -> None:
        """Call `draw`, unless `cache_key` is as it was last frame. A key of None always draws."""
        if cache_key is not None and cache_key == self._cache_key and canvas.is_intact:
            canvas.hit_areas += self._hit_areas
            canvas.keys |= self._keys
            canvas.refusal = self._refusal or canvas.refusal
            return
        first_area, earlier_keys, canvas.keys = len(canvas.hit_areas), canvas.keys, {}
        earlier_refusal, canvas.refusal = canvas.refusal, None
        draw()
        self._refusal, canvas.refusal = canvas.refusal, canvas.refusal or earlier_refusal
        self._cache_key, self._hit_areas, self._keys = cache_key, canvas.hit_areas[first_area:], canvas.keys
        canvas.keys = earlier_keys | self._keys
