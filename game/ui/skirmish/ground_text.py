"""What the screen says of the ground: of a hex under the pointer, and of the end of a move."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.rules.hexes import Hex, neighbours
from game.rules.skirmish import brinks, departures, ground_effects
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.ground_effects import DARK_BLOW, DARK_SHOT
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import WADING
from game.rules.skirmish.terrain import SHALLOW
from game.rules.text import counted

_BRINKS: dict[brinks.Brink, str] = {"chasm": "a chasm", "drop": "a drop", "water": "deep water"}
_LEAVING: dict[departures.WayOut, str] = {"exit": "gets out", "retreat": "withdraws from the fight"}


def notes(skirmish: Skirmish, hex: Hex) -> Iterator[str]:
    ground = skirmish.ground
    if hex in ground.floor:
        yield f"{ground.floor[hex]} MA to enter." + (" Nothing is seen through it." * (hex in ground.screens))
    elif ground.is_chasm(hex):
        yield "A fall here kills."
    elif ground.is_deep(hex):
        yield "Too deep to wade. Whoever is forced in comes out hurt, prone and disarmed."
    else:
        yield "Nobody can stand here." + (" It stops missiles." if ground.is_solid(hex) else "")
    if ground.terrain[hex] == SHALLOW:
        yield f"Wading is at −{-WADING}."
    if hex in ground.floor:
        if height := ground.height(hex):
            yield f"{counted(height, 'level')} up, which helps an attack on those below."
        if drop := max(ground.drop(hex, near) for near in neighbours(hex)):
            yield f"At the edge of a drop of {counted(drop, 'level')}."
        elif any(ground.drop(near, hex) for near in neighbours(hex)):
            yield "Under an edge that cannot be climbed."
    if skirmish.scenario.board.is_dark and not ground.is_solid(hex):
        unlit = f"Unlit: without night eyes, blows into it are at −{-DARK_BLOW} and shots at −{-DARK_SHOT}."
        yield "Lit." if ground_effects.is_lit(skirmish, hex) else unlit


def move_warnings(skirmish: Skirmish, figure: Figure, to: Hex) -> Iterator[str]:
    """What is worth knowing before a figure goes to a hex, a few words each."""
    if way := departures.way_out_by(skirmish, figure, to):
        yield _LEAVING[way]
        return
    ground, there = skirmish.ground, replace(figure, hex=to)
    if rise := ground.height(to) - ground.height(figure.hex):
        yield f"{counted(abs(rise), 'level')} {'up' if rise > 0 else 'down'}"
    if ground.terrain[to] == SHALLOW and not figure.is_aquatic:
        yield f"wading, −{-WADING}"
    beside = dict.fromkeys(brinks.brink_at(skirmish, there, near) for near in neighbours(to))
    yield from (f"beside {_BRINKS[brink]}" for brink in beside if brink)
