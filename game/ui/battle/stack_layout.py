"""Lays out what is in one hex so that all of it shows: the stack, any in the tunnel, and fallen ladders."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

from pygame import Rect

from game.rules.battle.units import Unit

# How a unit is pictured, from the furthest zoom to the nearest.
Form = Literal["tile", "strip", "named strip", "counter"]
_SQUARES = ("tile", "counter")
# The least hex radius for each form but the first, in interface units.
_FORMS: tuple[tuple[float, Form], ...] = ((58, "counter"), (48, "named strip"), (26, "strip"))
# A hex with more units than these takes a plainer form; and so does one with counters smaller than this.
_MOST_STRIPS, _LEAST_COUNTER = 6, 46

# In hex radii. Rows of hexes are 1.5 apart, so stacks that keep within this height never touch.
_ROOM, _SQUARES_ROOM = 1.47, 1.36
_STRIP_WIDTH, _BANNER_WIDTH, _GRID_WIDTH = 1.48, 1.62, 1.48
_STRIP_HEIGHT, _BANNER_HEIGHT, _TALL_BANNER_HEIGHT = 0.43, 0.38, 0.62
_ROOMY_STRIP_HEIGHT = 0.5  # where a hex has only one or two
_LONE_SQUARE, _FALLEN_HEIGHT, _VAULT_RIM = 1.0, 0.27, 0.09
_CAPTION = 0.24
_MOST_LEAN = (0.11, 0.16)
# A leader's name with more letters than this gets two lines, if there is room.
_SHORT_NAME = 10
# Degrees between neighbours in a fan of counters.
_FAN = 7


class Contents(NamedTuple):
    """What a hex holds, each part in order from the top of the screen."""

    above: tuple[Unit, ...]
    below: tuple[Unit, ...] = ()  # in the tunnel
    fallen_ladders: int = 0
    lean: tuple[int, int] = (0, 0)  # the way, by its signs, that is away from the hex's ladders and gates
    is_mouth_up: bool = True  # whether the tunnel's outer mouth is towards the top of the screen


class Slot(NamedTuple):
    unit: Unit
    rect: Rect
    tilt: float = 0


class Arrangement(NamedTuple):
    """Rectangles are in pixels from the hex's centre, and are shared: do not change them."""

    form: Form
    slots: tuple[Slot, ...]
    vault: Rect | None  # round those in the tunnel
    caption: int  # the height that the vault has to spare for one
    fallen: Rect | None  # where the fallen ladders lie


class _Row(NamedTuple):
    """Units side by side, each of a size in hex radii. A row with no width is a gap."""

    units: tuple[Unit, ...]
    width: float
    height: float


@lru_cache(maxsize=512)
def arrange(contents: Contents, radius: int, scale: float, is_flat_topped: bool) -> Arrangement:
    form = _form(contents, radius / scale)
    is_square = form in _SQUARES
    rows = _rows(contents, form)
    shrink = _shrink(rows, form)
    heights = [max(1, int(row.height * shrink * radius + 0.3)) for row in rows]
    slack = max(0, _ROOM * radius - sum(heights)) / 2
    x = round(contents.lean[0] * _MOST_LEAN[0] * radius) if not is_square else 0
    y = round(contents.lean[1] * min(slack, _MOST_LEAN[1] * radius) - sum(heights) / 2)
    slots, fallen = [], None
    for row, height in zip(rows, heights, strict=True):
        width = round(min(row.width, _STRIP_WIDTH if is_flat_topped else row.width) * radius)
        if row.width and not row.units:
            fallen = Rect(x - width // 2, y, width, height)
        width = height if is_square else width
        for index, unit in enumerate(row.units):
            aside = index - (len(row.units) - 1) / 2
            rect = Rect(x - len(row.units) * width // 2 + index * width, y, width, height)
            slots.append(Slot(unit, rect, -aside * _FAN if form == "counter" else 0))
        y += height
    under = [slot.rect for slot in slots if slot.unit.hex.level]
    vault, caption = None, 0
    if under:
        rim = max(2, round(_VAULT_RIM * radius))
        caption = round((_headroom(contents, form) - _VAULT_RIM) * shrink * radius)
        vault = under[0].unionall(under).inflate(2 * rim, 2 * rim + caption).move(0, -(caption // 2))
    return Arrangement(form, tuple(slots), vault, caption, fallen)


def _headroom(contents: Contents, form: Form) -> float:
    """The gap above those in a tunnel, which takes a caption unless the hex is crowded."""
    has_room = form != "tile" and len(contents.above) + len(contents.below) <= 3
    return _VAULT_RIM + _CAPTION * has_room


def _form(contents: Contents, zoom: float) -> Form:
    form: Form = next((form for least, form in _FORMS if zoom >= least), "tile")
    if form == "counter":
        rows = _rows(contents, form)
        if all(row.height * _shrink(rows, form) * zoom >= _LEAST_COUNTER for row in rows if row.units):
            return form
        form = "named strip"
    return form if len(contents.above) + len(contents.below) <= _MOST_STRIPS else "tile"


def _shrink(rows: list[_Row], form: Form) -> float:
    room = _SQUARES_ROOM if form in _SQUARES else _ROOM
    return room / max(room, sum(row.height for row in rows))


def _rows(contents: Contents, form: Form) -> list[_Row]:
    count = len(contents.above) + len(contents.below)
    if form in _SQUARES:
        above, below = (_grid(units, count) for units in (contents.above, contents.below))
    else:
        lines = count + bool(contents.fallen_ladders)
        above, below = ([_strip(unit, lines) for unit in units] for units in contents[:2])
    if below:
        below = [_Row((), 0, _headroom(contents, form)), *below, _Row((), 0, _VAULT_RIM)]
    rows = below + above if contents.is_mouth_up else above + below
    if contents.fallen_ladders:
        rows.insert(len(rows) if contents.lean[1] > 0 else 0, _Row((), _STRIP_WIDTH, _FALLEN_HEIGHT))
    return rows


def _strip(unit: Unit, lines: int) -> _Row:
    if not unit.is_leader:
        return _Row((unit,), _STRIP_WIDTH, _STRIP_HEIGHT if lines > 2 else _ROOMY_STRIP_HEIGHT)
    is_tall = lines <= 3 and len(unit.name) > _SHORT_NAME and " " in unit.name
    return _Row((unit,), _BANNER_WIDTH, _TALL_BANNER_HEIGHT if is_tall else _BANNER_HEIGHT)


def _grid(units: tuple[Unit, ...], count: int) -> list[_Row]:
    """Rows of squares, as for `count` units in all. Only the first row may be short."""
    columns = max(1, math.ceil(math.sqrt(count)))
    side = min(_LONE_SQUARE, _GRID_WIDTH / columns)
    ends = reversed(range(len(units), 0, -columns))
    return [_Row(units[max(0, end - columns) : end], side, side) for end in ends]
