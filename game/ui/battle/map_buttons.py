"""Siege work and the like, offered as buttons on the map where each applies."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.battle import tables
from game.rules.battle.actions import (
    Batter,
    Blast,
    Climb,
    Collapse,
    ManLadder,
    Move,
    RaiseLadder,
    TakeLadder,
    ThrowDown,
)
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.rules.view import View


class MapButton(NamedTuple):
    action: Action
    label: str
    emblem: str
    tip: str
    start: Hex
    end: Hex


def offers(view: View[Battle], units: list[Unit]) -> list[MapButton]:
    """One offer for each piece of work, however many of the units could do it.

    The strongest go up ladders and fire-bearers into tunnels; the chores go to the weakest.
    """
    found: dict[tuple[str, Hex, Hex], MapButton] = {}
    for unit in sorted(units, key=lambda unit: (unit.attack, -unit.spent)):
        for offer in _offers_to(view, unit, units):
            key = offer.label, offer.start, offer.end
            if key not in found or isinstance(offer.action, Climb | ManLadder) or _bears_fire(offer, unit):
                found[key] = offer
    return list(found.values())


def _bears_fire(offer: MapButton, unit: Unit) -> bool:
    return offer.end.level != 0 and unit.has_blasting_fire


def _offers_to(view: View[Battle], unit: Unit, chosen: list[Unit]) -> Iterator[MapButton]:
    here, name = unit.hex, unit.name
    for action in view.actions(unit.id):
        match action:
            case RaiseLadder(top=top):
                tip = f"{name}: raise a ladder here, for {tables.RAISE_COST} movement points."
                yield MapButton(action, "Raise", "ladder", tip, here, top)
            case Climb(to=to):
                led = Climb((unit.id, *ids(it for it in chosen if it.is_leader and it.hex == here)), to)
                label = "Climb" if view.position.ladder(here, to) else "Climb down"
                tip = f"{name}: cross by the ladder. It takes the whole move."
                yield MapButton(action if view.why_not(led) else led, label, "ladder", tip, here, to)
            case ManLadder(top=top) if view.position.troops(top):
                yield MapButton(action, "Man", "ladder", f"{name}: take the place on this ladder.", here, top)
            case TakeLadder():
                yield MapButton(
                    action, "Pick up", "ladder", f"{name}: carry off the felled ladder.", here, here
                )
            case Move(to=to) if to.level:
                tip = f"{name}: enter the tunnel, for one use of Orc Cunning."
                yield MapButton(action, "Tunnel", "eye", tip, to, to)
            case ThrowDown(foot=foot):
                yield MapButton(
                    action,
                    "Throw down",
                    "ladder",
                    f"{name}: give up the melee to try to throw it down.",
                    here,
                    foot,
                )
            case Batter(gate=gate):
                yield MapButton(action, "Batter", "ram", "Swing the ram at the gate.", here, gate)
            case Collapse(culvert=culvert):
                tip = f"{name}: give up the melee to try to bring down the tunnel."
                yield MapButton(action, "Collapse", "mattock", tip, here, culvert)
            case Blast():
                tip = f"{name}: set off the blasting fire. Click for the odds."
                yield MapButton(action, "Blast", "flame", tip, here.surface, here.surface)
