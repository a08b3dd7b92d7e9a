"""The pictures of figures, and of what they hold. Sizes are in pixels."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface, Vector2

from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import Footing
from game.rules.skirmish.scenario import SkirmishScenario
from game.ui.widgets import sprites, theme
from game.ui.widgets.theme import Colour

# A token's width, in hex radii. In a small hex it takes more, so that its face can be made out.
_WIDTH, _WIDTH_IF_SMALL, _SMALL_HEX = 1.32, 1.42, 28
FOOTINGS: dict[Footing, Colour] = {
    "disengaged": (236, 204, 96),
    "engaged": (132, 178, 232),
    "hand-to-hand": (226, 136, 128),
}
_BY_KIND = {"pole": "spear", "natural": "fist", "hand": "sword"}
_TEETH = 14
_TOOTH, _STAIN = (236, 138, 84), (124, 10, 10)
# The middle and the radius of each blot of a stain, in a token's radii.
_BLOTS = (
    (0.5, 0.4, 0.55),
    (-0.6, 0.35, 0.45),
    (0.1, 0.62, 0.42),
    (0.72, -0.2, 0.3),
    (-0.98, -0.3, 0.1),
    (1, -0.62, 0.08),
)

# The points that a base is drawn about, from the middle of its picture.
Spine = tuple[tuple[int, int], ...]


def size_in(radius: int) -> int:
    """The width of a token in a hex of some radius."""
    return round(radius * (_WIDTH_IF_SMALL if radius <= _SMALL_HEX else _WIDTH))


def item_emblem(scenario: SkirmishScenario, item: str) -> str:
    """The emblem that an item's id ends with, as "axe" for a battleaxe, or else that of its kind."""
    weapon = scenario.armoury.weapons.get(item)
    if weapon is None:
        return "shield"
    named = [name for name in sprites.picture_names("emblems") if item.endswith(name)]
    return max(named, key=len, default=_BY_KIND.get(weapon.kind, weapon.kind))


def colour_of(scenario: SkirmishScenario, figure: Figure) -> Colour:
    return sprites.rgb(figure.colour or scenario.side(figure.side).colour)


def is_toothed(scenario: SkirmishScenario, figure: Figure) -> bool:
    """The first side's figures have a smooth rim, and the second's a toothed one."""
    return scenario.seat(figure.side) == 1


def token(scenario: SkirmishScenario, figure: Figure, size: int, *, is_dim: bool = False) -> Surface:
    """A figure's portrait or emblem inside its side's rim. The prone lie on their side."""
    fill, is_prone = colour_of(scenario, figure), figure.posture == "prone"
    return _token(fill, is_toothed(scenario, figure), figure.emblem, is_prone, is_dim, size)


@lru_cache(maxsize=200)
def _token(fill: Colour, has_teeth: bool, emblem: str, is_prone: bool, is_dim: bool, size: int) -> Surface:
    picture, mark = base(((0, 0),), size, fill, has_teeth).copy(), face(emblem, size, fill)
    mark = pygame.transform.rotate(mark, 90) if is_prone else mark
    picture.blit(mark, mark.get_rect(center=picture.get_rect().center))
    return dimmed(picture) if is_dim or is_prone else picture


def face(emblem: str, size: int, fill: Colour) -> Surface:
    """What goes in the middle of a token. Its margin is even, so that it is centred to the pixel."""
    margin = round(size * (0.1 if sprites.has_portrait(emblem) else 0.2))
    return sprites.emblem(emblem, size - 2 * margin, sprites.ink_on(fill))


def dimmed(picture: Surface) -> Surface:
    darker = picture.copy()
    darker.fill((172, 172, 178), special_flags=pygame.BLEND_RGB_MULT)
    return darker


@lru_cache(maxsize=64)
def base(spine: Spine, size: int, fill: Colour, has_teeth: bool) -> Surface:
    """A shadow, a rim and a ground, `size` wide about a spine. About one point that is a disc."""
    large, points, radius = _sheet(spine, size)
    shadow = [point + Vector2(0.06, 0.08) * radius for point in points]
    _draw_band(large, shadow, radius * 1.03, (0, 0, 0, 110))
    _draw_band(large, points, radius, theme.INK)
    if has_teeth:
        for at, out in _outline(points, radius):
            root, side = at + out * 0.8, out.rotate(90) * 0.21
            pygame.draw.polygon(large, _TOOTH, (root - side, at + out * 1.02, root + side))
    else:
        _draw_band(large, points, radius * 0.96, theme.TEXT)
    _draw_band(large, points, radius * (0.83 if has_teeth else 0.88), fill)
    return sprites.shrunk(large)


@lru_cache(maxsize=32)
def glow(size: int, colour: Colour, spine: Spine = ((0, 0),)) -> Surface:
    """A bright edge to go behind a base."""
    large, points, radius = _sheet(spine, size + 2 * max(3, size // 14))
    large.fill((*colour[:3], 0))
    _draw_band(large, points, radius, colour)
    return sprites.shrunk(large)


@lru_cache(maxsize=64)
def pointer(size: int, degrees: int, colour: Colour) -> Surface:
    """An arrowhead on the rim of a token, for its facing."""
    large, (middle,), _ = _sheet(((0, 0),), size + 2 * (size // 5))
    way = Vector2(size * sprites.OVERSAMPLE / 2, 0).rotate(degrees)
    for ink, tip, spread, barb, notch in ((theme.INK, 1.54, 32, 0.93, 0.86), (colour, 1.44, 25, 0.98, 0.93)):
        corners = way * tip, way.rotate(spread) * barb, way * notch, way.rotate(-spread) * barb
        pygame.draw.polygon(large, ink, [middle + corner for corner in corners])
    return sprites.shrunk(large)


@lru_cache(maxsize=64)
def fallen(emblem: str, fill: Colour, size: int) -> Surface:
    """A face with no rim, lying aslant and half drained of colour, on a dark stain."""
    large, (middle,), radius = _sheet(((0, 0),), size)
    for x, y, share in _BLOTS:
        pygame.draw.circle(large, _STAIN, middle + Vector2(x, y) * radius, share * radius)
    pygame.draw.circle(large, theme.INK, middle, radius * 0.8)
    pygame.draw.circle(large, fill, middle, radius * 0.76)
    mark = pygame.transform.rotate(face(emblem, round(2 * radius), fill), 60)
    large.blit(mark, mark.get_rect(center=middle))
    grey = pygame.transform.grayscale(large)
    grey.set_alpha(90)
    large.blit(grey)
    return sprites.shrunk(large)


def _sheet(spine: Spine, size: int) -> tuple[Surface, list[Vector2], float]:
    """An oversampled surface with room for a base, the spine's points on it, and the base's radius."""
    times, room = sprites.OVERSAMPLE, size + 2 * max(2, size // 10)
    width, height = (room + 2 * max(abs(point[axis]) for point in spine) for axis in (0, 1))
    large = Surface((width * times, height * times), pygame.SRCALPHA)
    return large, [Vector2(large.size) / 2 + Vector2(point) * times for point in spine], size * times / 2


def _segments(points: list[Vector2]) -> list[tuple[Vector2, Vector2]]:
    return [(a, b) for a, b in pairwise(points) if a != b]


def _draw_band(surface: Surface, points: list[Vector2], radius: float, colour: Colour) -> None:
    """Everything within a radius of a line through some points."""
    for point in points:
        pygame.draw.circle(surface, colour, point, radius)
    for a, b in _segments(points):
        side = (b - a).normalize().rotate(90) * radius
        pygame.draw.polygon(surface, colour, (a + side, b + side, b - side, a - side))


def _outline(points: list[Vector2], radius: float) -> Iterator[tuple[Vector2, Vector2]]:
    """A point of the spine and the way out from it, for each tooth of a rim."""
    around = [Vector2(radius, 0).rotate(360 * tooth / _TEETH) for tooth in range(_TEETH)]
    for point in points:
        onwards = [b - a for pair in _segments(points) for a, b in (pair, pair[::-1]) if a == point]
        yield from ((point, out) for out in around if all(out.dot(way) <= 0 for way in onwards))
    for a, b in _segments(points):
        side, count = (b - a).normalize().rotate(90) * radius, round(a.distance_to(b) / radius / 0.42)
        yield from ((a.lerp(b, (n + 0.5) / count), out) for n in range(count) for out in (side, -side))
