"""How a large figure's other two hexes follow its leading one."""

from collections.abc import Sequence

from game.rules.hexes import Hex, neighbours
from game.rules.refusals import RuleId
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish

LARGE_FIGURES = RuleId("skirmish-large-figures")


def tail(skirmish: Skirmish, figure: Figure, path: Sequence[Hex], facing: int) -> tuple[Hex, ...]:
    """Where the rest of a figure lies after a path: in a triangle if there is room, else in file."""
    if not figure.is_large:
        return ()
    ground, lead = skirmish.ground_for(figure), path[-1]

    def has_room(hex: Hex) -> bool:
        return hex in ground.floor and skirmish.occupants.get(hex, (figure.id,)) == (figure.id,)

    def is_wide(a: Hex, b: Hex) -> bool:
        is_plain = (a, b) not in skirmish.scenario.board.sides and not ground.is_edge(a, b)
        return is_plain and ground.terrain[a] != "bridge"

    around = neighbours(lead)
    for turn in (2, 4):
        back, flank = around[(facing + 3) % 6], around[(facing + turn) % 6]
        sides = ((lead, back), (back, flank), (flank, lead))
        if has_room(back) and has_room(flank) and all(is_wide(*side) for side in sides):
            return back, flank

    body = [lead]
    for hex in (*reversed(path), *figure.hexes, around[(facing + 3) % 6], *around):
        is_wanted = len(body) < 3 and hex not in body
        if is_wanted and has_room(hex) and any(ground.touches(hex, part) for part in body):
            body.append(hex)
    return tuple(body[1:])
