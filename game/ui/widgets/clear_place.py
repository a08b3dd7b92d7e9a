"""Finds a place for a box where it hides nothing that matters, such as the pieces on a map."""

from collections.abc import Sequence

from pygame import FRect

_GAP = 2


def clear_place(wanted: FRect, within: FRect, avoided: Sequence[FRect]) -> FRect | None:
    """The place nearest to `wanted` that lies within some bounds and touches nothing avoided, if any does."""
    wanted = wanted.clamp(within)
    if wanted.collidelist(avoided) < 0:
        return wanted
    # The nearest place is level with the wanted one or flush with something, along each axis.
    xs = {wanted.x, *(x for rect in avoided for x in (rect.right + _GAP, rect.x - wanted.w - _GAP))}
    ys = {wanted.y, *(y for rect in avoided for y in (rect.bottom + _GAP, rect.y - wanted.h - _GAP))}
    across = sorted((abs(x - wanted.x), x) for x in xs if within.x <= x <= within.right - wanted.w)
    down = sorted((abs(y - wanted.y), y) for y in ys if within.y <= y <= within.bottom - wanted.h)
    best, least = None, float("inf")
    for dy, y in down:
        for dx, x in across:
            if dx * dx + dy * dy >= least:
                break
            if (place := FRect((x, y), wanted.size)).collidelist(avoided) < 0:
                best, least = place, dx * dx + dy * dy
    return best
