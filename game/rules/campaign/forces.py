"""The forces of a part, whatever its rules: changing them before it, and counting them after it."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from game.rules.campaign.position import Campaign, Result
from game.rules.campaign.scenario import Change
from game.rules.nesting import Growth, InnerGame
from game.rules.story_entries import is_called


def pieces(part: InnerGame, side: str) -> list[Any]:
    inner_side, found = part.inner_side(side), getattr(part.scenario, _field(part, side), ())
    return [piece for piece in found if getattr(piece, "side", inner_side) == inner_side]


def names(part: InnerGame, side: str) -> list[str]:
    return list(dict.fromkeys(piece.name for piece in pieces(part, side)))


def called(part: InnerGame, side: str, wanted: Sequence[str]) -> list[Any]:
    return [piece for piece in pieces(part, side) if any(is_called(piece.name, name) for name in wanted)]


def counted(part: InnerGame, side: str, wanted: Iterable[str]) -> list[str]:
    """Each name, with how many it stands for if that is more than one."""
    counts = {name: len(called(part, side, [name])) for name in wanted}
    return [f"{name} ×{count}" if count > 1 else name for name, count in counts.items()]


def worth(part: InnerGame, some: Iterable[Any]) -> int:
    return sum(map(part.carry_over.worth, some))


def changed(part: InnerGame, change: Change) -> InnerGame:
    """The part with its scenario changed. A side is never left with nobody to fight."""
    scenario, carry_over, side = part.scenario, part.carry_over, part.inner_side(change.side)
    if own := pieces(part, change.side):
        absent = {piece.id for piece in called(part, change.side, change.without)}
        if not any(carry_over.can_fight_alone(piece) for piece in own if piece.id not in absent):
            absent = set()
        armed = {
            piece.id: carry_over.with_bonus(piece, change.attack, change.armour)
            for piece in (called(part, change.side, change.who) if change.who else own)
        }
        field = _field(part, change.side)
        coming = (armed.get(piece.id, piece) for piece in getattr(scenario, field) if piece.id not in absent)
        scenario = replace(scenario, **{field: tuple(coming)})
        scenario = carry_over.with_fewer(scenario, side, len(own) - len(absent))
    scenario = carry_over.with_conditions(scenario, change.light, change.drums)
    if change.weaker:
        scenario = part.rules.with_handicap(scenario, side, change.weaker)
    return replace(part, scenario=scenario)


def with_person(part: InnerGame, side: str, name: str, growth: Growth) -> InnerGame:
    for piece in pieces(part, side):
        if piece.name == name and any(growth):
            part = replace(part, scenario=part.carry_over.with_growth(part.scenario, piece, growth))
    return part


def with_quota_scaled(part: InnerGame, usual: InnerGame, side: str) -> InnerGame:
    """What a side must do is cut to its numbers. `usual` is the part with nobody missing."""
    count, full = len(pieces(part, side)), len(pieces(usual, side))
    if count >= full:
        return part
    scenario = part.carry_over.with_quota(part.scenario, usual.scenario, part.inner_side(side), count, full)
    return replace(part, scenario=scenario)


def result(campaign: Campaign, part: InnerGame) -> Result:
    """What a part that has ended hands on. A side that gave it up holds nothing."""
    scenario, state, outcome, carry_over = part.scenario, part.state, part.state.outcome, part.carry_over
    first, second = (side.id for side in campaign.scenario.sides)
    winner = outcome.winner and part.outer_side(outcome.winner)
    lost, roster = set(carry_over.lost(state)), [person.name for person in campaign.scenario.roster]
    dead = {piece.name for side in (first, second) for piece in pieces(part, side) if piece.id in lost}
    ids = {piece.name: piece.id for piece in pieces(part, first) if piece.name in campaign.scenario.people}
    hurt = set(carry_over.wounded(scenario, state))
    if winner == first:
        dead -= {name for name in roster if ids.get(name) in hurt}
    elif campaign.part.is_deadly:
        dead |= {name for name, id in ids.items() if id not in set(carry_over.escaped(state))}
    has_given_up = outcome.degree == "conceded" and winner == second
    return Result(
        outcome=replace(outcome, winner=winner),
        losses=(_percent_lost(part, first, lost), _percent_lost(part, second, lost)),
        fallen=tuple(name for name in campaign.scenario.people if name in dead),
        wounded=tuple(name for name in roster if ids.get(name) in hurt and name not in dead),
        held=() if has_given_up else tuple(carry_over.held(state, part.inner_side(first))),
        found=tuple(dict.fromkeys(carry_over.found(scenario, state))),
    )


def _field(part: InnerGame, side: str) -> str:
    seat: int = part.scenario.seat(part.inner_side(side))
    return part.carry_over.piece_fields[seat]


def _percent_lost(part: InnerGame, side: str, lost: set[str]) -> int:
    own = pieces(part, side)
    return 100 * worth(part, (piece for piece in own if piece.id in lost)) // max(worth(part, own), 1)
