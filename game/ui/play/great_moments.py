"""The animations of great moments, for any rule set with a map. `Staging` centres the camera on each."""

from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.hexes import Hex
from game.ui.map.map_view import MapView
from game.ui.play import stage_effects as effects
from game.ui.play.move_animations import ease
from game.ui.play.playback import Animation
from game.ui.play.stage_effects import between, held
from game.ui.widgets import theme

# Draws the pieces that a moment is about, at some opacity.
DrawPieces = Callable[[MapView, float], None]

_WOOD = ((150, 102, 54), (112, 72, 38), (204, 160, 104))
_STONE = ((186, 182, 172), (138, 134, 128), (214, 208, 196))
_SPLINTER = ((-0.24, 0.0), (-0.1, -0.05), (0.26, -0.02), (0.12, 0.05))
_BLOCK = ((-0.16, -0.1), (0.06, -0.16), (0.17, 0.0), (0.09, 0.13), (-0.13, 0.12))
DUST, SOOT, FLAME, GLARE = (206, 190, 160), (58, 54, 56), (255, 128, 32), (255, 238, 180)
_GLOOM, _SUN = (40, 6, 4), (255, 196, 110)
_STRIPS = 24  # across the soft edge of the dawn


def gate_bursts(outer: Hex, inner: Hex, title: str, remark: str = "") -> Animation:
    """A gate or a door between two hexes flies to splinters."""

    def draw(view: MapView, progress: float) -> None:
        at = view.centre(outer).lerp(view.centre(inner), 0.5)
        effects.smoke(view, at, progress, 2.1, DUST, 12)
        effects.glow(view, at, 1.8, GLARE, 1 - between(progress, 0, 0.15))
        effects.shock_ring(view, at, between(progress, 0, 0.25), 3)
        effects.debris(view, at, progress, 3.4, _WOOD, _SPLINTER, 34)
        effects.shake(view, between(progress, 0, 0.4), 9)
        effects.caption(view, title, remark, held(progress), at)

    return Animation(1.8, draw, inner, is_great=True, applied_at=0, sounds=(("crash", 0),))


def wall_blows_up(hex: Hex, title: str, remark: str) -> Animation:
    """A fuse glows, the wall goes up, and the smoke clears from the breach."""
    bang = 0.18

    def draw(view: MapView, progress: float) -> None:
        at, after = view.centre(hex), between(progress, bang, 1)
        if not after:
            effects.spotlight(view, at, 3, 0.5 * progress / bang)
            effects.glow(view, at, 0.3 + 0.7 * progress / bang, FLAME, 0.9)
            return
        effects.smoke(view, at, after, 4.2, SOOT, 20)
        effects.smoke(view, at, between(after, 0, 0.6), 3.2, FLAME, 14)
        effects.smoke(view, at, between(after, 0, 0.45), 1.9, GLARE, 7)
        effects.shock_ring(view, at, between(after, 0, 0.3), 8)
        effects.debris(view, at, after, 5.5, _STONE, _BLOCK, 46)
        effects.flash(view, GLARE, 0.7 * (1 - between(after, 0, 0.14)))
        effects.shake(view, between(after, 0, 0.5), 15)
        effects.caption(view, title, remark, held(after), at)

    return Animation(2.5, draw, hex, is_great=True, applied_at=bang, sounds=(("blast", bang),))


def wall_falls(hex: Hex, title: str, remark: str) -> Animation:
    def draw(view: MapView, progress: float) -> None:
        at = view.centre(hex)
        effects.smoke(view, at, progress, 3, DUST, 18)
        effects.debris(view, at, progress, 2.6, _STONE, _BLOCK, 36)
        effects.shake(view, between(progress, 0, 0.5), 11)
        effects.caption(view, title, remark, held(progress), at)

    return Animation(1.9, draw, hex, is_great=True, applied_at=0.1, sounds=(("crash", 0),))


def deed_is_done(hex: Hex, target: Hex, title: str, remark: str, is_dark: bool) -> Animation:
    """Light goes out from a hero, or gloom, and strikes at the target if that is another hex."""

    def draw(view: MapView, progress: float) -> None:
        at, strength = view.centre(hex), held(progress, 0.2, 0.3)
        effects.spotlight(view, at, 4, 0.6 * strength, _GLOOM if is_dark else theme.INK)
        if not is_dark:
            effects.rays(view, at, 3.5, 0.7 * strength)
        effects.shock_ring(view, at, between(progress, 0.1, 0.6), 4)
        blow = at.lerp(view.centre(target), between(progress, 0.3, 0.6))
        effects.glow(view, blow, 0.9, theme.RED if is_dark else GLARE, 0.7 * strength)
        effects.caption(view, title, remark, held(progress), at)

    return Animation(1.7, draw, hex, is_great=True, sounds=(("shriek" if is_dark else "horn", 0),))


def bridge_breaks(hex: Hex, title: str) -> Animation:
    crack = 0.12

    def draw(view: MapView, progress: float) -> None:
        at, after = view.centre(hex), between(progress, crack, 1)
        effects.spotlight(view, at, 4, 0.5 * held(progress))
        effects.smoke(view, at, after, 1.9, DUST, 10)
        effects.glow(view, at, 2.6, theme.WHITE, held(between(progress, 0, 0.35), 0.35, 0.65))
        effects.shock_ring(view, at, between(after, 0, 0.3), 5)
        effects.debris(view, at, after, 2, _STONE, _BLOCK, 30)
        effects.shake(view, between(after, 0, 0.6), 11)
        effects.caption(view, title, "", held(progress), at)

    return Animation(2.1, draw, hex, is_great=True, applied_at=crack, sounds=(("crash", crack),))


def hero_falls(hex: Hex, title: str, remark: str, pieces: DrawPieces, hides: frozenset[object]) -> Animation:
    """The field darkens round the piece, which stands for a beat and then fades."""

    def draw(view: MapView, progress: float) -> None:
        at = view.centre(hex)
        effects.spotlight(view, at, 2.4, 0.72 * held(progress))
        effects.glow(view, at, 1.3, theme.RED, 0.75 * held(progress, 0.2, 0.4))
        pieces(view, 1 - ease(between(progress, 0.55, 0.9)))
        effects.caption(view, title, remark, held(progress), at)

    return Animation(2.2, draw, hex, hides, is_great=True, sounds=(("drums", 0), ("fall", 0.6)))


def leader_arrives(hex: Hex, title: str, remark: str, pieces: DrawPieces, events: int) -> Animation:
    def draw(view: MapView, progress: float) -> None:
        at = view.centre(hex)
        effects.rays(view, at, 5.5, held(progress, 0.3, 0.3))
        effects.glow(view, at, 1.7, GLARE, held(progress, 0.2, 0.4))
        pieces(view, ease(between(progress, 0.1, 0.4)))
        effects.caption(view, title, remark, held(progress), at)

    return Animation(2.1, draw, hex, events=events, is_great=True, sounds=(("horn", 0),))


def monster_comes(hex: Hex, title: str, pieces: DrawPieces) -> Animation:
    """The ground shakes at each of three footfalls as it looms out of the dark."""

    def draw(view: MapView, progress: float) -> None:
        at, footfall = view.centre(hex), between(progress, 0.1, 0.85) * 3 % 1
        effects.spotlight(view, at, 5, 0.75 * held(progress), _GLOOM)
        effects.glow(view, at, 2.2, FLAME, 0.6 * held(progress) * (1 - footfall / 2))
        pieces(view, ease(between(progress, 0.1, 0.4)))
        effects.shake(view, footfall, 7)
        effects.caption(view, title, "", held(progress), at)

    return Animation(2.2, draw, hex, is_great=True, sounds=(("drums", 0), ("ram", 0.35), ("ram", 0.6)))


def dawn_breaks(title: str, remark: str) -> Animation:
    """The light changes at once, under a picture of the night that is then wiped away from the east."""
    turn = 0.06
    night: list[tuple[Surface, Vector2]] = []  # the field as last drawn by night, and the map's offset then

    def draw(view: MapView, progress: float) -> None:
        area = view.canvas.pixels(view.rect)
        if progress < turn:
            night[:] = [(view.surface.subsurface(area).copy(), view.offset)]
            return
        soft = area.w // 3 // _STRIPS * _STRIPS
        edge = round(pygame.math.lerp(area.w, -soft, between(progress, turn, 0.9)))
        for picture, offset in night:
            if offset.distance_to(view.offset) < view.radius:
                _wipe(view.surface, picture, area, edge, soft)
        sun = _sunlight((soft * 2, area.h))
        sun.set_alpha(round(255 * held(progress, 0.2, 0.25)))
        view.surface.blit(sun, (area.x + edge - soft // 4, area.y))
        effects.caption(view, title, remark, held(between(progress, turn, 1)))

    return Animation(2.5, draw, is_great=True, applied_at=turn, sounds=(("horn", turn),))


def _wipe(surface: Surface, picture: Surface, area: Rect, edge: int, soft: int) -> None:
    """Draw a picture whole to the left of `edge`, and fading for `soft` pixels beyond."""
    picture.set_alpha(None)
    surface.blit(picture, area, (0, 0, max(0, edge), area.h))
    width = soft // _STRIPS
    for strip in range(_STRIPS):
        if (x := edge + strip * width) >= 0:
            picture.set_alpha(255 - 255 * strip // _STRIPS)
            surface.blit(picture, (area.x + x, area.y), (x, 0, width, area.h))


@lru_cache(maxsize=1)
def _sunlight(size: tuple[int, int]) -> Surface:
    band = Surface((6, 1), pygame.SRCALPHA)
    for x, colour in enumerate(((*FLAME, 0), (*FLAME, 70), (*_SUN, 150), (*GLARE, 120), (*GLARE, 45))):
        band.set_at((x, 0), colour)
    band.set_at((5, 0), (*GLARE, 0))
    return pygame.transform.smoothscale(band, size)
