"""Puts a contact into a skirmish scenario whose own figures mark where the sides stand and arrive."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from game.rules.board import mid_sentence
from game.rules.expedition.scenario import SetPiece
from game.rules.hexes import distance
from game.rules.rule_set import Side
from game.rules.skirmish.battlefields import Arms
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.scenario import SkirmishScenario


def arms(piece: SetPiece) -> Arms:
    template = piece.template
    return Arms(weapons=template.weapons, protections=template.protections, creature=template.creature)


def fight_in(
    piece: SetPiece, arms: Arms, sides: Sequence[Side], heroes: list[Figure], foes: list[Figure], needed: int
) -> SkirmishScenario:
    template = piece.template
    small, large = _slots(template, 1), _slots(template, 1, is_large=True)
    placed = [*zip(heroes, _slots(template, 0), strict=False)]
    placed += [(foe, next(large if foe.is_large else small)) for foe in foes]
    orders = (
        f"Get {needed} out by {mid_sentence(template.sides[0].exit)} by turn {template.turns}, "
        "or leave no enemy standing. Either way you are rid of these warbands.",
        f"Keep the heroes from getting {needed} out until turn {template.turns} is over.",
    )
    first, second = (
        replace(band, id=side.id, name=side.name, colour=side.colour, badge=side.badge, orders=words)
        for band, side, words in zip(template.sides, sides, orders, strict=True)
    )
    return replace(
        template,
        briefing="",
        story=(),
        epilogues=(),
        sides=(replace(first, must_escape=needed, wins_by_taking=""), replace(second, wins_by_taking="")),
        weapons=arms.weapons,
        figures=tuple(
            replace(figure, hex=slot.hex, facing=slot.facing, area=slot.area, arrives=slot.arrives)
            for figure, slot in placed
        ),
    )


def _slots(template: SkirmishScenario, seat: int, *, is_large: bool = False) -> Iterator[Figure]:
    """The template's figures of a side and size, and then the same again, each time a turn later.

    The first to come are first, and of those the nearest to the way out. All arrive in half the time.
    """
    way_out = template.exits[template.sides[0].id][0]
    side = [figure for figure in template.figures if figure.side == template.sides[seat].id]
    if seat:
        side.sort(key=lambda figure: (figure.arrives, distance(figure.hex, way_out)))
    slots = [figure for figure in side if figure.is_large == is_large]
    slots = slots or [replace(side[-1], arrives=side[-1].arrives + 2)]
    return (replace(slot, arrives=slot.arrives // 2 + delay) for delay in count() for slot in slots)
