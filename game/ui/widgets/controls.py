"""Buttons, choices, notes, a text field and a scrolling area."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeVar

from pygame import FRect
from pygame.typing import Point

from game.rules.refusals import Reason
from game.rules.rule_set import Side
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, Drag, HitArea
from game.ui.widgets.clear_place import clear_place
from game.ui.widgets.keys import local_keys
from game.ui.widgets.sprites import ink_on, rgb
from game.ui.widgets.theme import BODY, SMALL, STRONG, Colour, Style

T = TypeVar("T")
GAP = 8
LONGEST_NAME = 60
_WHEEL_STEP = 48
_GRID_ROW = 29
_COMPACT = STRONG._replace(size=12.5)


class Button(NamedTuple):
    """With no `call` it is greyed, and its tip should say why. The first of `keys` shows if it fits."""

    label: str
    call: Call | None
    keys: str = ""
    is_primary: bool = False
    tip: str = ""
    id: str = ""  # by which a lesson finds it, whatever its label


def button(canvas: Canvas, rect: FRect, spec: Button, style: Style = STRONG, name: str = "") -> None:
    """`name` tells apart buttons that have the same label."""
    key = next((key_name(key) for key in spec.keys.split() if key not in canvas.reserved_keys), "")
    label_width, key_width = canvas.width(spec.label, style), canvas.width(key, SMALL) + GAP
    shows_key = key and label_width + key_width < rect.w - 2 * GAP
    tip = spec.tip if shows_key or not key else f"{spec.tip or spec.label} ({key})"
    rule = spec.tip if isinstance(spec.tip, Reason) and not spec.call else None
    is_hot = canvas.hit_area(HitArea(rect, name or spec.label, tip, spec.call, rule=rule, id=spec.id))
    if spec.call is None:
        fill, ink, faint = theme.CARD, theme.FAINT, theme.FAINT
    elif spec.is_primary:
        fill, ink, faint = theme.BRIGHT_GOLD if is_hot else theme.GOLD, theme.INK, theme.DULL_GOLD
    else:
        fill, ink, faint = theme.LIT if is_hot else theme.RAISED, theme.TEXT, theme.MUTED
    if spec.call:
        canvas.bind(spec.keys, spec.call)
    canvas.box(rect, fill)
    middle = rect.centerx - (key_width / 2 if shows_key else 0)
    label = canvas.text(spec.label, (middle, rect.centery), style.in_(ink), "center", rect.w - GAP)
    if shows_key:
        canvas.text(key, (label.right + GAP, rect.centery), SMALL.in_(faint))


def key_name(key: str) -> str:
    """A key as it is printed on the keyboard.

    >>> key_name("return")
    'Enter'
    """
    return local_keys(key.title().replace("Return", "Enter").replace("Escape", "Esc"))


def columns(rect: FRect, count: int, gap: float = GAP) -> list[FRect]:
    width = (rect.w - gap * (count - 1)) / count
    return [FRect(rect.x + index * (width + gap), rect.y, width, rect.h) for index in range(count)]


def button_row(canvas: Canvas, rect: FRect, buttons: Sequence[Button]) -> None:
    for cell, spec in zip(columns(rect, len(buttons)), buttons, strict=True):
        button(canvas, cell, spec)


def button_grid(canvas: Canvas, rect: FRect, buttons: Sequence[Button], most_across: int) -> float:
    """Small buttons from the top of `rect`, in as many columns as their labels allow. Returns the y below."""
    widest = max((canvas.width(spec.label, _COMPACT) for spec in buttons), default=0) + GAP
    across = max(1, min(most_across, len(buttons), int(rect.w // widest)))
    for index, spec in enumerate(buttons):
        row, col = divmod(index, across)
        cells = columns(FRect(rect.x, rect.y + row * _GRID_ROW, rect.w, _GRID_ROW - 3), across, 3)
        button(canvas, cells[col], spec, _COMPACT)
    return rect.y + _GRID_ROW * -(-len(buttons) // across)


def choice(
    canvas: Canvas,
    rect: FRect,
    name: str,
    options: Mapping[T, tuple[str, str]],
    chosen: T,
    choose: Callable[[T], object],
) -> None:
    """One of a few values side by side, each with a label and a tip."""
    for cell, (value, (label, tip)) in zip(columns(rect, len(options), 3), options.items(), strict=True):
        is_hot = canvas.hit_area(HitArea(cell, f"{name}: {label}", tip, partial(choose, value)))
        canvas.box(cell, theme.GOLD if value == chosen else theme.LIT if is_hot else theme.RAISED, radius=5)
        style = STRONG.in_(theme.INK) if value == chosen else BODY
        canvas.text(label, cell.center, style._replace(size=13), "center", cell.w - 4)


def tick_box(canvas: Canvas, at: Point, label: str, is_ticked: bool, toggle: Call, id: str = "") -> None:
    rect = FRect(at[0], at[1] - 12, 26 + canvas.width(label, BODY), 24)
    is_hot = canvas.hit_area(HitArea(rect, label, click=toggle, id=id))
    square = FRect(rect.x, rect.centery - 9, 18, 18)
    canvas.box(square, theme.BACK, theme.GOLD if is_hot else theme.MUTED, 4)
    if is_ticked:
        canvas.box(square.inflate(-8, -8), theme.GOLD, radius=2)
    canvas.text(label, (square.right + GAP, rect.centery), BODY)


def note(
    canvas: Canvas,
    text: str,
    at: Point,
    anchor: str,
    within: FRect,
    *,
    widest: float = 300,
    edge: Colour = theme.DULL_GOLD,
    style: Style = BODY,
) -> FRect:
    """A tooltip-style box of text, kept inside some bounds and off any pieces."""
    width = max(canvas.width(line, style) for line in canvas.lines(text, style, widest))
    rect = FRect(0, 0, width + 22, canvas.height(text, style, widest) + 12)
    rect = rect.move_to(**{anchor: at}).clamp(within.inflate(-8, -8))
    if rect.collidelist(canvas.pieces) >= 0:
        pointed = FRect(0, 0, 24, 24).move_to(center=canvas.pointer)
        rect = clear_place(rect, within.inflate(-8, -8), [*canvas.pieces, pointed]) or rect
    canvas.box(rect, theme.GLASS, edge, 8)
    canvas.paragraph(text, (rect.x + 11, rect.y + 6), style, widest)
    return rect


def fitted_lines(canvas: Canvas, text: str, style: Style, width: float, most: int) -> list[str]:
    """At most so many lines, of which the last holds all that is left."""
    lines = canvas.lines(text, style, width)
    return [*lines[: most - 1], *filter(None, [" ".join(lines[most - 1 :])])]


def fitted_title(canvas: Canvas, title: str, at: Point, style: Style, width: float) -> FRect:
    """A title from the middle of its left edge. One too wide for a line is set smaller, on two."""
    if canvas.width(title, style) <= width:
        return canvas.text(title, at, style)
    style = style._replace(size=style.size * 0.7)
    first, *rest = fitted_lines(canvas, title, style, width, 2)
    rise = style.size * 0.6 * bool(rest)
    box = canvas.text(first, (at[0], at[1] - rise), style)
    return box.union(canvas.text("".join(rest), (at[0], at[1] + rise), style, width=width))


def badge(canvas: Canvas, side: Side, at: Point, size: float) -> None:
    """A side's emblem on a disc of its colour."""
    colour = rgb(side.colour)
    canvas.box(FRect(0, 0, size, size).move_to(center=at), colour, theme.MUTED, size / 2)
    canvas.emblem(side.badge, at, size * 0.66, ink_on(colour))


class TextField:
    """One line of text. At first, and after a click, typing replaces it; after End, it adds to it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._is_selected = True

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.on_text = self._type
        canvas.bind("backspace", self._backspace)
        canvas.bind("end right", self._deselect)
        canvas.hit_area(HitArea(rect, "Name", click=self._select))
        canvas.box(rect, theme.INK, theme.GOLD)
        inside, width = rect.inflate(-20, -12), canvas.width(self.text, BODY)
        left = min(inside.left, inside.right - width - 2)
        with canvas.clipped(inside):
            if self._is_selected:
                canvas.fill(FRect(left, inside.y, width, inside.h), theme.DULL_GOLD)
            canvas.text(self.text, (left, rect.centery), BODY)
            canvas.fill(FRect(left + width, inside.y, 1.5, inside.h), theme.TEXT)

    def _select(self) -> None:
        self._is_selected = True

    def _deselect(self) -> None:
        self._is_selected = False

    def _type(self, letters: str) -> None:
        self.text = (("" if self._is_selected else self.text) + letters)[:LONGEST_NAME]
        self._deselect()

    def _backspace(self) -> None:
        self.text = "" if self._is_selected else self.text[:-1]
        self._deselect()


class Scroll:
    """A scrolling area, which remembers its offset between frames."""

    def __init__(self) -> None:
        self.offset = 0.0

    @contextmanager
    def area(self, canvas: Canvas, rect: FRect, height: float) -> Iterator[float]:
        """Clips to `rect`, and gives the y at which content `height` tall begins."""
        hidden = max(0.0, height - rect.h)
        self.offset = min(max(self.offset, 0), hidden)
        canvas.hit_area(HitArea(rect, wheel=lambda notches: self._move(-notches * _WHEEL_STEP)))
        with canvas.clipped(rect):
            yield rect.y - self.offset
        if hidden:
            tall = max(24, rect.h * rect.h / height)
            bar = FRect(rect.right + 3, rect.y + (rect.h - tall) * self.offset / hidden, 4, tall)

            def drag(drag: Drag) -> None:
                self._move(drag.step.y * hidden / max(1, rect.h - tall))

            is_hot = canvas.hit_area(HitArea(FRect(bar.x - 3, rect.y, 10, rect.h), "Scroll bar", drag=drag))
            canvas.box(bar, theme.MUTED if is_hot else theme.LIT, radius=2)

    def _move(self, by: float) -> None:
        self.offset += by
