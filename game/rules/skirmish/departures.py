"""Leaving the map alive: by the side's exit, which counts towards winning, or by its retreat."""

from collections.abc import Iterator
from typing import Literal

from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish import wounds
from game.rules.skirmish.actions import Leave
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish

LEAVING = RuleId("skirmish-leaving")

WayOut = Literal["exit", "retreat"]


def way_out_at(skirmish: Skirmish, figure: Figure, hex: Hex) -> WayOut | None:
    """The way off the map that a hex is part of, for this figure."""
    if figure.maker:
        return None
    if hex in skirmish.scenario.exits[figure.side]:
        return "exit"
    return "retreat" if hex in skirmish.scenario.retreats[figure.side] else None


def way_out_by(skirmish: Skirmish, figure: Figure, to: Hex) -> WayOut | None:
    """The way by which a figure leaves if it chooses to go to a hex. A move within one is not leaving."""
    way = way_out_at(skirmish, figure, to)
    return way if way and way != way_out_at(skirmish, figure, figure.hex) else None


def depart(skirmish: Skirmish, id: str, way: WayOut | None) -> Iterator[Event]:
    if way and id in skirmish:
        yield (ev.Escaped if way == "exit" else ev.Withdrew)(id, skirmish[id].hex)
        yield from wounds.end_spells(skirmish, id)


def leave_fault(skirmish: Skirmish, figure: Figure, action: Leave) -> Reason | None:
    if not way_out_at(skirmish, figure, figure.hex):
        return Reason(f"{figure.name} is not at a way out.", LEAVING)
    if figure.steps or figure.is_down or figure.seized_by:
        return Reason("A figure leaves on its feet and free, in place of its move.", LEAVING)
    return None


def resolve_leave(skirmish: Skirmish, figure: Figure, action: Leave, dice: Dice) -> Iterator[Event]:
    return depart(skirmish, figure.id, way_out_at(skirmish, figure, figure.hex))
