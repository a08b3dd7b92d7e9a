"""`Canvas`: draws one frame in interface units, and records its hit areas and key bindings."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from pygame import FRect, Rect, Surface, Vector2
from pygame.typing import Point

from game.rules.refusals import Reason
from game.saves.settings import Scale
from game.ui.widgets import sprites
from game.ui.widgets.theme import Colour, Style

USUAL_WINDOW = (1280, 720)
LEAST_LAYOUT = (1088, 612)  # in interface units: every screen and dialog fits it
# How much of a larger window goes to larger text. The rest goes to the map.
_GROWTH = 0.7
LEADING = 1.32

Call = Callable[[], object]


class Drag(NamedTuple):
    start: Vector2
    at: Vector2
    step: Vector2
    button: int
    is_over: bool


class Cursor(Protocol):
    """The keyboard's position within a large hit area, such as a map."""

    @property
    def area(self) -> FRect: ...

    @property
    def keys(self) -> Mapping[str, Call]: ...


@dataclass
class HitArea:
    """A rectangle that responds to the mouse. A later one hides an earlier one."""

    rect: FRect
    name: str = ""
    tip: str = ""
    click: Call | None = None
    right_click: Call | None = None
    drag: Callable[[Drag], object] | None = None
    wheel: Callable[[float], object] | None = None
    rule: Reason | None = None  # F1 opens its rule, as does a click that has no other use
    pan: Callable[[Vector2], object] | None = None  # by two fingers, in place of the wheel
    cursor: Cursor | None = None
    id: str = ""  # by which code finds it, whatever its words


def most_scale(size: Point) -> float:
    return min(size[0] / LEAST_LAYOUT[0], size[1] / LEAST_LAYOUT[1])


def scale_for(size: Point, wanted: Scale) -> float:
    """Pixels to an interface unit in a window of some size."""
    if wanted == "largest":
        return most_scale(size)
    fit = max(1, min(size[0] / USUAL_WINDOW[0], size[1] / USUAL_WINDOW[1]))
    return min(1 + (fit - 1) * _GROWTH if wanted == "auto" else wanted / 100, most_scale(size))


class Canvas:
    def __init__(
        self,
        surface: Surface,
        pointer: Vector2,
        hot: HitArea | None = None,
        density: float = 1,
        wanted: Scale = "auto",
    ) -> None:
        self._surface = surface
        self.drawn: list[Rect] = []  # the pixels that may have been drawn on
        self.drawn_before: list[Rect] = []  # that list of the last frame
        self.scale = density * scale_for(Vector2(surface.size) / density, wanted)
        self.rect = FRect(0, 0, surface.width / self.scale, surface.height / self.scale)
        self.pointer = pointer
        self.hot = hot  # the hit area under the pointer in the frame before
        self.is_intact = (
            False  # whether the surface still shows this screen's last frame, with nothing over it
        )
        self.awaits_workers = False  # whether to draw again when a worker thread has finished something
        self.hit_areas: list[HitArea] = []
        self.keys: dict[str, Call] = {}
        self.reserved_keys: tuple[str, ...] = ()  # keys that the focus ring is using
        self.on_text: Callable[[str], object] | None = None
        self.refusal: Reason | None = None  # the last one drawn, whose rule F1 opens
        self.find_pieces: Callable[[], list[FRect]] = list

    @property
    def pieces(self) -> list[FRect]:
        """Where a map's pieces show, which no note may cover."""
        return self.find_pieces()

    # Input

    def hit_area(self, hit_area: HitArea) -> bool:
        """Add a hit area, and return whether the pointer is on it."""
        hot, clip = self.hot, self._surface.get_clip()
        hit_area.rect = hit_area.rect.clip([length / self.scale for length in clip])
        self.hit_areas.append(hit_area)
        return hot is not None and (hot.rect, hot.name) == (hit_area.rect, hit_area.name)

    def hit_area_at(self, point: Point, wanting_wheel: bool = False) -> HitArea | None:
        under = (hit_area for hit_area in reversed(self.hit_areas) if hit_area.rect.collidepoint(point))
        return next((hit_area for hit_area in under if hit_area.wheel or not wanting_wheel), None)

    def bind(self, keys: str, call: Call) -> None:
        """Bind keys, named as in "ctrl+z escape"."""
        self.keys |= dict.fromkeys(keys.split(), call)

    def disable_input(self) -> None:
        """Disable input for everything drawn so far, as behind a dialog."""
        self.hit_areas, self.keys, self.on_text, self.refusal = [], {}, None, None
        self.find_pieces = list

    # Drawing

    @property
    def surface(self) -> Surface:
        """To draw on directly. All within the clip is then taken to have been drawn on."""
        return self.surface_for(self._surface.get_clip())

    def surface_for(self, area: Rect) -> Surface:
        """To draw on directly, within an area of pixels."""
        self.drawn.append(area)
        return self._surface

    def on(self, surface: Surface) -> "Canvas":
        """A canvas at the same scale that draws on another surface."""
        other = copy(self)
        other._surface, other.drawn = surface, []
        return other

    def paste(self, picture: Surface, corner: tuple[int, int]) -> None:
        self.drawn.append(self._surface.blit(picture, corner))

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, rect: FRect) -> Rect:
        left, top = self.px(rect.left), self.px(rect.top)
        return Rect(left, top, max(0, self.px(rect.right) - left), max(0, self.px(rect.bottom) - top))

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self._surface.get_clip()
        self._surface.set_clip(self.pixels(rect).clip(before))
        yield
        self._surface.set_clip(before)

    def fill(self, rect: FRect, colour: Colour) -> None:
        self.drawn.append(self._surface.fill(colour, self.pixels(rect)))

    def box(self, rect: FRect, fill: Colour | None, edge: Colour | None = None, radius: float = 6) -> None:
        area = self.pixels(rect)
        line = max(1, self.px(1))
        self.paste(sprites.rounded(area.size, self.px(radius), fill, edge, line), area.topleft)

    def blit(self, picture: Surface, at: Point, anchor: str = "center") -> FRect:
        area = picture.get_rect(**{anchor: (self.px(at[0]), self.px(at[1]))})
        self.paste(picture, area.topleft)
        return FRect([length / self.scale for length in area])

    def emblem(self, name: str, at: Point, size: float, colour: Colour) -> None:
        self.blit(sprites.emblem(name, self.px(size), colour), at)

    def text(self, text: str, at: Point, style: Style, anchor: str = "midleft", width: float = 0) -> FRect:
        """One line, cut short if it is wider than `width`."""
        size = self.px(style.size)
        if width:
            text = sprites.shorten(text, style.face, size, self.px(width))
        return self.blit(sprites.rendered_text(text, style.face, size, style.colour), at, anchor)

    def width(self, text: str, style: Style) -> float:
        return sprites.text_width(text, style.face, self.px(style.size)) / self.scale

    def lines(self, text: str, style: Style, width: float) -> tuple[str, ...]:
        return sprites.wrap(text, style.face, self.px(style.size), self.px(width))

    def height(self, text: str, style: Style, width: float) -> float:
        """What `paragraph` would take."""
        return sum(_line_height(line, style) for line in self.lines(text, style, width)) if text else 0

    def paragraph(self, text: str, at: Point, style: Style, width: float, centred: bool = False) -> float:
        """Wrapped text from a top left corner. Returns the y below it."""
        x, y = at[0], at[1]
        for line in self.lines(text, style, width) if text else ():
            tall = _line_height(line, style)
            anchor = "center" if centred else "midleft"
            self.text(line, (x + centred * width / 2, y + tall / 2), style, anchor)
            y += tall
        return y


def _line_height(line: str, style: Style) -> float:
    return style.size * LEADING * (1 if line else 0.5)
