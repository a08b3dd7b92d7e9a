"""The pictures of figures, and of what they hold. Sizes are in pixels."""

from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import Footing
from game.rules.skirmish.scenario import SkirmishScenario
from game.ui.widgets import sprites, theme
from game.ui.widgets.theme import Colour

# A token's width, in hex radii.
SIZE = 1.16
FOOTINGS: dict[Footing, Colour] = {
    "disengaged": (236, 204, 96),
    "engaged": (132, 178, 232),
    "hand-to-hand": (226, 136, 128),
}
_BY_KIND = {"pole": "spear", "natural": "fist", "hand": "sword"}
_TEETH = 14


def item_emblem(scenario: SkirmishScenario, item: str) -> str:
    """The emblem that an item's id ends with, as "axe" for a battleaxe, or else that of its kind."""
    weapon = scenario.armoury.weapons.get(item)
    if weapon is None:
        return "shield"
    named = [name for name in sprites.picture_names("emblems") if item.endswith(name)]
    return max(named, key=len, default=_BY_KIND.get(weapon.kind, weapon.kind))


def colour_of(scenario: SkirmishScenario, figure: Figure) -> Colour:
    return sprites.rgb(figure.colour or scenario.side(figure.side).colour)


def token(scenario: SkirmishScenario, figure: Figure, size: int, *, is_dim: bool = False) -> Surface:
    """The first side's have a smooth rim, and the second's a toothed one. The prone lie on their side."""
    is_toothed, is_prone = scenario.seat(figure.side) == 1, figure.posture == "prone"
    return _token(colour_of(scenario, figure), is_toothed, figure.emblem, is_prone, is_dim, size)


@lru_cache(maxsize=200)
def _token(fill: Colour, is_toothed: bool, emblem: str, is_prone: bool, is_dim: bool, size: int) -> Surface:
    whole = size + 2 * max(2, size // 10)
    large = Surface((whole * sprites.OVERSAMPLE,) * 2, pygame.SRCALPHA)
    middle, radius = Vector2(large.size) / 2, size * sprites.OVERSAMPLE / 2
    pygame.draw.circle(large, (0, 0, 0, 110), middle + Vector2(0.07, 0.1) * radius, radius * 1.03)
    pygame.draw.circle(large, theme.INK, middle, radius)
    if is_toothed:
        reaches = [0.97, 0.8] * _TEETH
        teeth = [middle + Vector2(radius * out, 0).rotate(180 * n / _TEETH) for n, out in enumerate(reaches)]
        pygame.draw.polygon(large, (226, 132, 84), teeth)
    else:
        pygame.draw.circle(large, theme.TEXT, middle, radius * 0.94)
    pygame.draw.circle(large, fill, middle, radius * (0.78 if is_toothed else 0.84))
    picture = pygame.transform.smoothscale(large, (whole, whole))
    mark = sprites.emblem(emblem, round(size * 0.62), sprites.ink_on(fill))
    mark = pygame.transform.rotate(mark, 90) if is_prone else mark
    picture.blit(mark, mark.get_rect(center=picture.get_rect().center))
    if is_dim or is_prone:
        picture.fill((160, 160, 166), special_flags=pygame.BLEND_RGB_MULT)
    return picture


def glow(size: int, colour: Colour) -> Surface:
    """A bright edge to go behind a token."""
    wide = size + 2 * max(3, size // 11)
    return sprites.rounded((wide, wide), wide // 2, colour, None, 0)
