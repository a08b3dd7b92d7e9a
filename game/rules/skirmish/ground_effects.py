"""What height, water and darkness do to an attack, and which hexes are lit."""

from collections.abc import Iterator

from game.rules.hexes import Hex, distance
from game.rules.refusals import RuleId
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import Modifier

HEIGHT = RuleId("skirmish-height")
DEEP_WATER = RuleId("skirmish-deep-water")
DARKNESS = RuleId("skirmish-darkness")

FIRE_LIGHT = 2  # how many hexes a Fire spell lights
DARK_BLOW, DARK_SHOT = -2, -4
_SUBMERGED = -4


def moving_lights(skirmish: Skirmish) -> list[tuple[Hex, int]]:
    """Each torch and conjured fire, with how many hexes it lights."""
    torches = [(figure.hex, figure.light) for figure in skirmish.state.figures.values() if figure.light]
    return torches + [(hex, FIRE_LIGHT) for hex in sorted(skirmish.fires)]


def is_lit(skirmish: Skirmish, hex: Hex) -> bool:
    ground = skirmish.ground
    if not skirmish.scenario.board.is_dark or hex in ground.lamplit:
        return True
    lights = moving_lights(skirmish)
    return any(distance(source, hex) <= far and hex in ground.lit_from(source, far) for source, far in lights)


def is_in_darkness(skirmish: Skirmish, figure: Figure) -> bool:
    return skirmish.scenario.board.is_dark and not any(is_lit(skirmish, hex) for hex in figure.hexes)


def attack_modifiers(
    skirmish: Skirmish, figure: Figure, target: Figure, is_ranged: bool
) -> Iterator[Modifier]:
    ground = skirmish.ground
    if figure.hex == target.hex:
        return
    if rise := ground.height(figure.hex) - ground.height(target.hex):
        yield ("From higher ground", 1, HEIGHT) if rise > 0 else ("From lower ground", -1, HEIGHT)
    if is_ranged and ground.is_deep(target.hex):
        yield "Target is under water", _SUBMERGED, DEEP_WATER
    has_eyes = figure.sees_in_dark or (is_ranged and "sure-shot" in figure.abilities)
    if not has_eyes and is_in_darkness(skirmish, target):
        yield "Target is in darkness", DARK_SHOT if is_ranged else DARK_BLOW, DARKNESS
