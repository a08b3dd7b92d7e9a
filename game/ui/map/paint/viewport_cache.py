"""Caches the visible map as one surface, which is scrolled when the view moves and scaled when it zooms."""

from collections.abc import Sequence
from operator import itemgetter

from pygame import FRect, Rect, Surface, transform

# Pictures to draw on the land, each with its area.
Pictures = Sequence[tuple[Surface, Rect]]


class ViewportCache:
    """Areas are in pixels of the whole map's picture.

    Sliding one surface and copying it to the screen takes half as long as copying every chunk there.
    """

    def __init__(self) -> None:
        self.surface = self._spare = Surface((0, 0))
        self.view, self.radius = Rect(), 0
        self.pictures: Pictures = ()  # what it has on it besides land

    def move_to(self, view: Rect, radius: int) -> list[Rect]:
        """Keep what the last view shares with a new one, and return the areas that are still to be filled."""
        old, zoom = self.view, radius / (self.radius or radius)
        self.view, self.radius = view, radius
        if view.size != old.size:
            self.surface, self._spare = Surface(view.size, depth=32), Surface(view.size, depth=32)
            return [view]
        if zoom == 1:
            if view != old:
                self.surface.scroll(old.x - view.x, old.y - view.y)
            return outside(view, old)
        kept = Rect([round(length * zoom) for length in old]).clip(view)
        part = Rect(FRect([length / zoom for length in kept]).move(0.5 - old.x, 0.5 - old.y))
        if not (part := part.clip(self.surface.get_rect())):
            return [view]
        self.surface, self._spare = self._spare, self.surface
        transform.scale(self._spare.subsurface(part), kept.size, self.part(kept))
        return outside(view, kept)

    def part(self, area: Rect) -> Surface:
        """The pixels of an area within the view, to be drawn on."""
        return self.surface.subsurface(area.move(-self.view.x, -self.view.y))


def put(target: Surface, pictures: Pictures, area: Rect) -> None:
    """Show on a target, which covers an area, its share of some pictures."""
    left, top = area.topleft
    shared = area.collideobjectsall(pictures, key=itemgetter(1))
    target.fblits([(picture, (at.x - left, at.y - top)) for picture, at in shared])


def outside(whole: Rect, hole: Rect) -> list[Rect]:
    """What is left of one area without another.

    >>> outside(Rect(0, 0, 9, 9), Rect(2, 0, 20, 6))
    [Rect(0, 6, 9, 3), Rect(0, 0, 2, 6)]
    """
    if not (hole := hole.clip(whole)):
        return [whole]
    above = Rect(whole.x, whole.y, whole.w, hole.top - whole.top)
    below = Rect(whole.x, hole.bottom, whole.w, whole.bottom - hole.bottom)
    left = Rect(whole.x, hole.y, hole.left - whole.left, hole.h)
    right = Rect(hole.right, hole.y, whole.right - hole.right, hole.h)
    return [part for part in (above, below, left, right) if part]
