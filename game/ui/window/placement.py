"""Remembers the window's position and size, and fits them to the present monitors."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from pygame import Rect

from game.files import BadFile
from game.saves.json_file import JsonFile
from game.ui.widgets.canvas import LEAST_LAYOUT, USUAL_WINDOW

_SHARE_OF_MONITOR = 0.85
_MARGINS = (16, 96)  # across and down: room for the window's frame and a task bar
_TITLE_BAR = 20  # as much of it as must show for the window to be dragged

_Coordinate = Annotated[int, msgspec.Meta(ge=-100_000, le=100_000)]


class Placement(msgspec.Struct):
    format: Literal[1] = 1
    # Left, top, width and height, when it was last neither maximised nor full screen.
    rect: tuple[_Coordinate, _Coordinate, _Coordinate, _Coordinate] | None = None
    maximised: bool = False


PLACEMENT = JsonFile("window", Placement)


def recall() -> Placement:
    """An unreadable file is not worth a message, here or in `remember`."""
    with suppress(BadFile):
        return PLACEMENT.read()
    return Placement()


def remember(placement: Placement) -> None:
    with suppress(BadFile):
        PLACEMENT.write(placement)


def least_size(monitors: Sequence[Rect]) -> tuple[int, int]:
    """The least layout, unless a monitor is too small even for that."""
    rooms = [_room(monitor) for monitor in monitors]
    width, height = LEAST_LAYOUT
    return min(width, *(room.w for room in rooms)), min(height, *(room.h for room in rooms))


def opening_rect(placement: Placement, monitors: Sequence[Rect]) -> Rect:
    """Wholly on the monitor that shows most of the remembered place, or else centred on the first."""
    last = Rect(placement.rect or (0, 0, 0, 0))
    monitor = max(monitors, key=lambda monitor: monitor.clip(last).w * monitor.clip(last).h)
    if not monitor.colliderect(last):
        share = monitor.scale_by(_SHARE_OF_MONITOR)
        wanted = last.size if placement.rect else tuple(map(max, USUAL_WINDOW, share.size))
        return _sized(wanted, _room(monitor), monitors).move_to(center=monitor.center)
    bounds = Rect(monitor.x, monitor.y + _TITLE_BAR, monitor.w, monitor.h - _TITLE_BAR)
    return _sized(last.size, bounds, monitors).move_to(topleft=last.topleft).clamp(bounds)


def _room(monitor: Rect) -> Rect:
    return monitor.inflate(-_MARGINS[0], -_MARGINS[1])


def _sized(wanted: Sequence[int], bounds: Rect, monitors: Sequence[Rect]) -> Rect:
    return Rect((0, 0), [*map(min, map(max, wanted, least_size(monitors)), bounds.size)])
