"""Lets the keyboard do all that the mouse does, by moving the pointer among what the last frame drew."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect, Vector2

from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import note
from game.ui.widgets.pointer import Pointer

WAYS = {"left": Vector2(-1, 0), "right": Vector2(1, 0), "up": Vector2(0, -1), "down": Vector2(0, 1)}
_PAGE = 3  # notches of the wheel
# A spot that takes more of the window than this is the ground that others lie on.
_GROUND = 1 / 3
# Where to point in a spot, as shares of its size: the first place that no other spot hides.
_PLACES = ((0.5, 0.5), (0.5, 0.1), (0.5, 0.9), (0.05, 0.5), (0.95, 0.5))
_LEARNT = 4  # clicks, after which the keys are no longer named over the map
_ON_MAP = "Space clicks · Shift+arrows enclose · Comma and full stop hop to pieces · J for the buttons"
_OFF_MAP = "Arrows or Tab move · Space or Enter clicks · J for the map"


class KeyboardFocus:
    """A ring on one spot, or a cursor on a map. It shows from its first key until the mouse moves."""

    def __init__(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self._is_on = False
        self._clicks = 0
        self.hit_area: HitArea | None = None

    def put_away(self) -> None:
        self._is_on, self.hit_area = False, None

    @property
    def taken(self) -> tuple[str, ...]:
        """The keys that click for now, and so do not work the buttons that they belong to."""
        if self.hit_area is None:
            return ()
        return ("space",) if self.hit_area.cursor else ("space", "return")

    def keys(self, canvas: Canvas) -> Mapping[str, Call]:
        """What each key does now. Until the ring shows, a screen's own keys come first."""
        hit_area = self.hit_area
        spare: dict[str, Call] = {key: partial(self._step, canvas, way) for key, way in WAYS.items()}
        spare |= {"tab": partial(self._walk, canvas, 1), "shift+tab": partial(self._walk, canvas, -1)}
        first: dict[str, Call] = {}
        if hit_area:
            spare["return"] = click = partial(self._press, canvas, lambda it: it.click)
            first = dict(hit_area.cursor.keys if hit_area.cursor else spare) | {"space": click}
            spare["backspace"] = partial(self._press, canvas, lambda it: it.right_click)
        spare |= dict.fromkeys(("f6", "j"), partial(self._cross, canvas))
        spare |= {"page up": partial(self._scroll, canvas, 1), "page down": partial(self._scroll, canvas, -1)}
        if canvas.typing:
            first.pop("space", None)
            del spare["j"]
        return spare | canvas.keys | first

    def settle(self, canvas: Canvas) -> bool:
        """Find the ring's spot in a new frame, or else go back to the map. Says whether anything moved."""
        if not self._is_on:
            return False
        before = self._pointer.at, self.taken
        self._go(canvas, (self.hit_area and _same(canvas, self.hit_area)) or _map(canvas))
        return before != (self._pointer.at, self.taken)

    def draw(self, canvas: Canvas) -> None:
        if (hit_area := self.hit_area) is None:
            return
        rect = hit_area.cursor.area if hit_area.cursor else hit_area.rect
        radius = rect.w / 2 if hit_area.cursor else 6
        with canvas.clipped(hit_area.rect if hit_area.cursor else canvas.rect):
            for gap, colour in enumerate((theme.INK, *[theme.WHITE] * 3, theme.INK), 1):
                canvas.box(rect.inflate(1.6 * gap, 1.6 * gap), None, colour, radius + 0.8 * gap)
        if self._clicks < _LEARNT and (field := _map(canvas)):
            words = _ON_MAP if hit_area.cursor else _OFF_MAP
            note(canvas, words, field.rect.topright, "topright", field.rect, widest=600, style=theme.SMALL)

    # Moving

    def _go(self, canvas: Canvas, hit_area: HitArea | None) -> None:
        self._is_on, self.hit_area = True, hit_area
        self._pointer.at = (hit_area and _place_in(canvas, hit_area)) or Vector2(-1, -1)

    def _move(self, canvas: Canvas, hit_area: HitArea | None) -> None:
        self._pointer.has_just_clicked = False
        self._go(canvas, hit_area or self.hit_area)

    def _walk(self, canvas: Canvas, by: int) -> None:
        """To the next spot in the order of drawing."""
        if stops := _stops(canvas):
            now = next((index for index, it in enumerate(stops) if it is self.hit_area), -1 if by > 0 else 0)
            self._move(canvas, stops[(now + by) % len(stops)])

    def _step(self, canvas: Canvas, way: Vector2) -> None:
        """To the nearest spot that lies that way, and straight ahead rather than aside."""
        stops = [it for it in _stops(canvas) if not it.cursor]
        if self.hit_area is None:
            self._move(canvas, _map(canvas) or next((it for it in stops if it.click), None))
            return
        here = self.hit_area.rect

        def effort(hit_area: HitArea) -> tuple[float, float]:
            gap = _gap(here, hit_area.rect)
            return gap.length() + 4 * abs(gap.cross(way)), Vector2(hit_area.rect.center).distance_to(
                here.center
            )

        edge = way.dot(here.center) + abs(way.dot(here.size)) / 2
        self._move(
            canvas, min((it for it in stops if way.dot(it.rect.center) > edge), key=effort, default=None)
        )

    def _cross(self, canvas: Canvas) -> None:
        """From the map to the nearest button, and back."""
        if self.hit_area and self.hit_area.cursor:
            at = self.hit_area.cursor.area.center
            buttons = (it for it in _stops(canvas) if it.click and not it.cursor and not it.drag)
            self._move(
                canvas, min(buttons, key=lambda it: Vector2(at).distance_to(it.rect.center), default=None)
            )
        elif field := _map(canvas):
            self._move(canvas, field)
        else:
            self._walk(canvas, 1)

    # Doing

    def _press(self, canvas: Canvas, deed: Callable[[HitArea], Call | None]) -> None:
        self._pointer.has_just_clicked = True
        self._clicks += _map(canvas) is not None
        if (under := canvas.hit_area_at(self._pointer.at)) and (call := deed(under)):
            call()

    def _scroll(self, canvas: Canvas, way: int) -> None:
        """Whatever scrolls nearest to the ring or the mouse."""
        here = FRect(self._pointer.at, (0, 0))
        areas = [it for it in canvas.hit_areas if it.wheel and not it.cursor]
        if (area := min(areas, key=lambda it: _gap(here, it.rect).length(), default=None)) and area.wheel:
            area.wheel(way * _PAGE)


def _map(canvas: Canvas) -> HitArea | None:
    return next((hit_area for hit_area in canvas.hit_areas if hit_area.cursor), None)


def _stops(canvas: Canvas) -> list[HitArea]:
    """All that can be clicked or has a tip, and is not hidden."""
    largest = canvas.rect.w * canvas.rect.h * _GROUND
    small = (it for it in canvas.hit_areas if it.cursor or it.rect.w * it.rect.h < largest)
    return [it for it in small if it.cursor or ((it.click or it.tip or it.rule) and _place_in(canvas, it))]


def _same(canvas: Canvas, hit_area: HitArea) -> HitArea | None:
    """The spot in this frame that has the same name or, failing that, the same place."""
    named = [it for it in canvas.hit_areas if it.name == hit_area.name and it.rect]
    alike = named or [it for it in canvas.hit_areas if it.rect == hit_area.rect and (it.click or it.tip)]
    return min(alike, key=lambda it: Vector2(it.rect.center).distance_to(hit_area.rect.center), default=None)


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
