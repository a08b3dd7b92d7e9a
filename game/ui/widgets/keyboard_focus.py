"""Keyboard navigation: moves a focus ring, and the pointer with it, among the last frame's hit areas."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from pygame import FRect, Vector2

from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import note
from game.ui.widgets.pointer import Pointer

ARROW_DIRECTIONS = {
    "left": Vector2(-1, 0),
    "right": Vector2(1, 0),
    "up": Vector2(0, -1),
    "down": Vector2(0, 1),
}
_PAGE = 3  # notches of the wheel
# A hit area that takes more of the window than this is a background, and takes no focus.
_BACKGROUND_SHARE = 1 / 3
# Where to point in a hit area, as shares of its size: the first place that no other hides.
_PLACES = ((0.5, 0.5), (0.5, 0.1), (0.5, 0.9), (0.05, 0.5), (0.95, 0.5))
_CLICKS_WITH_HELP = 4  # clicks, after which the keys are no longer named over the map
_ON_MAP = "Space clicks · Shift+arrows enclose · Comma and full stop hop to pieces · J for the buttons"
_OFF_MAP = "Arrows or Tab move · Space or Enter clicks · J for the map"


class KeyboardFocus:
    """A ring on one hit area, or a cursor on a map. It shows from its first key until the mouse moves."""

    def __init__(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self._is_on = False
        self._clicks = 0
        self.hit_area: HitArea | None = None

    def hide(self) -> None:
        self._is_on, self.hit_area = False, None

    @property
    def reserved_keys(self) -> tuple[str, ...]:
        """The keys that click for now, and so do not work the buttons that they belong to."""
        if self.hit_area is None:
            return ()
        return ("space",) if self.hit_area.cursor else ("space", "return")

    def keys(self, canvas: Canvas) -> Mapping[str, Call]:
        """What each key does now. Until the ring shows, a screen's own keys come first."""
        hit_area = self.hit_area
        fallback: dict[str, Call] = {
            key: partial(self._step, canvas, ARROW_DIRECTIONS[key]) for key in ARROW_DIRECTIONS
        }
        fallback |= {"tab": partial(self._tab, canvas, 1), "shift+tab": partial(self._tab, canvas, -1)}
        overriding: dict[str, Call] = {}
        if hit_area:
            fallback["return"] = click = partial(self._press, canvas, lambda area: area.click)
            overriding = dict(hit_area.cursor.keys if hit_area.cursor else fallback) | {"space": click}
            fallback["backspace"] = partial(self._press, canvas, lambda area: area.right_click)
        fallback |= dict.fromkeys(("f6", "j"), partial(self._switch_map_and_buttons, canvas))
        fallback["page up"] = partial(self._scroll, canvas, 1)
        fallback["page down"] = partial(self._scroll, canvas, -1)
        if canvas.on_text:
            overriding.pop("space", None)
            del fallback["j"]
        return fallback | canvas.keys | overriding

    def refresh(self, canvas: Canvas) -> bool:
        """Find the focused hit area in a new frame, or else go to the map. Returns whether anything moved."""
        if not self._is_on:
            return False
        before = self._pointer.at, self.reserved_keys
        self._go(canvas, (self.hit_area and _counterpart(canvas, self.hit_area)) or _map(canvas))
        return before != (self._pointer.at, self.reserved_keys)

    def draw(self, canvas: Canvas) -> None:
        if (hit_area := self.hit_area) is None:
            return
        rect = hit_area.cursor.area if hit_area.cursor else hit_area.rect
        radius = rect.w / 2 if hit_area.cursor else 6
        with canvas.clipped(hit_area.rect if hit_area.cursor else canvas.rect):
            for gap, colour in enumerate((theme.INK, *[theme.WHITE] * 3, theme.INK), 1):
                canvas.box(rect.inflate(1.6 * gap, 1.6 * gap), None, colour, radius + 0.8 * gap)
        if self._clicks < _CLICKS_WITH_HELP and (field := _map(canvas)):
            words = _ON_MAP if hit_area.cursor else _OFF_MAP
            note(canvas, words, field.rect.topright, "topright", field.rect, widest=600, style=theme.SMALL)

    # Moving

    def _go(self, canvas: Canvas, hit_area: HitArea | None) -> None:
        self._is_on, self.hit_area = True, hit_area
        self._pointer.at = (hit_area and _place_in(canvas, hit_area)) or Vector2(-1, -1)

    def _move(self, canvas: Canvas, hit_area: HitArea | None) -> None:
        self._pointer.has_just_clicked = False
        self._go(canvas, hit_area or self.hit_area)

    def _tab(self, canvas: Canvas, by: int) -> None:
        """To the next hit area in the order of drawing."""
        if stops := _focusable(canvas):
            focused = (index for index, area in enumerate(stops) if area is self.hit_area)
            now = next(focused, -1 if by > 0 else 0)
            self._move(canvas, stops[(now + by) % len(stops)])

    def _step(self, canvas: Canvas, direction: Vector2) -> None:
        """To the nearest hit area in a direction, and straight ahead rather than aside."""
        stops = [area for area in _focusable(canvas) if not area.cursor]
        if self.hit_area is None:
            self._move(canvas, _map(canvas) or next((area for area in stops if area.click), None))
            return
        here = self.hit_area.rect

        def effort(hit_area: HitArea) -> tuple[float, float]:
            gap, centre = _gap(here, hit_area.rect), Vector2(hit_area.rect.center)
            return gap.length() + 4 * abs(gap.cross(direction)), centre.distance_to(here.center)

        edge = direction.dot(here.center) + abs(direction.dot(here.size)) / 2
        ahead = (area for area in stops if direction.dot(area.rect.center) > edge)
        self._move(canvas, min(ahead, key=effort, default=None))

    def _switch_map_and_buttons(self, canvas: Canvas) -> None:
        """From the map to the nearest button, and back."""
        if self.hit_area and self.hit_area.cursor:
            at = self.hit_area.cursor.area.center
            buttons = (area for area in _focusable(canvas) if area.click and not (area.cursor or area.drag))
            self._move(canvas, _nearest(buttons, at))
        elif field := _map(canvas):
            self._move(canvas, field)
        else:
            self._tab(canvas, 1)

    # Clicking and scrolling

    def _press(self, canvas: Canvas, handler_of: Callable[[HitArea], Call | None]) -> None:
        self._pointer.has_just_clicked = True
        self._clicks += _map(canvas) is not None
        if (under := canvas.hit_area_at(self._pointer.at)) and (call := handler_of(under)):
            call()

    def _scroll(self, canvas: Canvas, direction: int) -> None:
        """Whatever scrolls nearest to the ring or the mouse."""
        here = FRect(self._pointer.at, (0, 0))
        areas = [area for area in canvas.hit_areas if area.wheel and not area.cursor]
        nearest = min(areas, key=lambda area: _gap(here, area.rect).length(), default=None)
        if nearest and nearest.wheel:
            nearest.wheel(direction * _PAGE)


def _map(canvas: Canvas) -> HitArea | None:
    return next((hit_area for hit_area in canvas.hit_areas if hit_area.cursor), None)


def _focusable(canvas: Canvas) -> list[HitArea]:
    """All that can be clicked or has a tip, and is not hidden."""
    largest = canvas.rect.w * canvas.rect.h * _BACKGROUND_SHARE
    small = (area for area in canvas.hit_areas if area.cursor or area.rect.w * area.rect.h < largest)
    useful = (area for area in small if area.cursor or area.click or area.tip or area.rule)
    return [area for area in useful if area.cursor or _place_in(canvas, area)]


def _counterpart(canvas: Canvas, hit_area: HitArea) -> HitArea | None:
    """The hit area in this frame that has the same name or, failing that, the same place."""
    named = [area for area in canvas.hit_areas if area.name == hit_area.name and area.rect]
    in_place = (area for area in canvas.hit_areas if area.rect == hit_area.rect and (area.click or area.tip))
    return _nearest(named or in_place, hit_area.rect.center)


def _nearest(areas: Iterable[HitArea], point: tuple[float, float]) -> HitArea | None:
    return min(areas, key=lambda area: Vector2(area.rect.center).distance_to(point), default=None)


def _place_in(canvas: Canvas, hit_area: HitArea) -> Vector2 | None:
    rect = hit_area.rect
    if hit_area.cursor:
        at = Vector2(hit_area.cursor.area.center)
        return at if rect.collidepoint(at) else None
    places = (Vector2(rect.x + rect.w * across, rect.y + rect.h * down) for across, down in _PLACES)
    return next((at for at in places if canvas.hit_area_at(at) is hit_area), None)


def _gap(a: FRect, b: FRect) -> Vector2:
    """How far apart two rectangles are, across and down."""
    return Vector2(max(0, a.left - b.right, b.left - a.right), max(0, a.top - b.bottom, b.top - a.bottom))
