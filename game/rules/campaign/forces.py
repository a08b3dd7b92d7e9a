"""The forces of a part, whatever its rules: changing them before it, and counting them after it."""

from typing import Any

from msgspec.structs import replace

from game.rules.campaign.position import Result
from game.rules.campaign.scenario import CampaignScenario, Change
from game.rules.nesting import InnerGame


def names(part: InnerGame, side: str) -> list[str]:
    return list(dict.fromkeys(piece.name for piece in _pieces(part, side)))


def changed(part: InnerGame, change: Change) -> InnerGame:
    """The part with its scenario changed. A side is never left with nobody to fight."""
    scenario, carry_over, side = part.scenario, part.carry_over, part.inner_side(change.side)
    if own := _pieces(part, change.side):
        coming = [piece for piece in own if piece.name not in change.without]
        if not any(map(carry_over.can_fight_alone, coming)):
            coming = own
        armed = {
            piece.id: carry_over.with_bonus(piece, change.attack, change.armour)
            for piece in coming
            if piece.name in (change.who or (piece.name,))
        }
        field, absent = _field(part, change.side), {piece.id for piece in own if piece not in coming}
        pieces = (armed.get(piece.id, piece) for piece in getattr(scenario, field) if piece.id not in absent)
        scenario = carry_over.with_fewer(replace(scenario, **{field: tuple(pieces)}), side, len(coming))
    scenario = carry_over.with_conditions(scenario, change.light, change.drums)
    if change.weaker:
        scenario = part.rules.with_handicap(scenario, side, change.weaker)
    return replace(part, scenario=scenario)


def result(campaign: CampaignScenario, part: InnerGame) -> Result:
    """What a part that has ended hands on."""
    state, outcome, carry_over = part.state, part.state.outcome, part.carry_over
    first, second = (side.id for side in campaign.sides)
    lost = set(carry_over.lost(state))
    dead = {piece.name for side in (first, second) for piece in _pieces(part, side) if piece.id in lost}
    return Result(
        outcome=replace(outcome, winner=outcome.winner and part.outer_side(outcome.winner)),
        losses=(_percent_lost(part, first, lost), _percent_lost(part, second, lost)),
        fallen=tuple(name for name in campaign.people if name in dead),
        held=tuple(carry_over.held(state, part.inner_side(first))),
        found=tuple(dict.fromkeys(carry_over.found(part.scenario, state))),
    )


def _field(part: InnerGame, side: str) -> str:
    seat: int = part.scenario.seat(part.inner_side(side))
    return part.carry_over.piece_fields[seat]


def _pieces(part: InnerGame, side: str) -> list[Any]:
    side, pieces = part.inner_side(side), getattr(part.scenario, _field(part, side), ())
    return [piece for piece in pieces if getattr(piece, "side", side) == side]


def _percent_lost(part: InnerGame, side: str, lost: set[str]) -> int:
    worth = {piece.id: part.carry_over.worth(piece) for piece in _pieces(part, side)}
    return 100 * sum(points for id, points in worth.items() if id in lost) // max(sum(worth.values()), 1)
