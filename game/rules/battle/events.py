"""The base classes of a battle's events. Each event itself is in the file of its mechanic.

An event's tag and field names are part of the save format.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.position import Battle
from game.rules.battle.tables import Result
from game.rules.hexes import Hex
from game.rules.rule_set import Event


class BattleEvent(Event, frozen=True):
    """Every subclass of this, other than these base classes, is one of the rule set's `event_types`."""

    def tell(self, log: ChronicleWriter) -> None:
        """Write its line in the chronicle. One that has none is listed in `chronicle.SILENT_EVENTS`."""


class Placed(BattleEvent, frozen=True):
    """Units go along a path. The screen slides their counters."""

    units: tuple[str, ...]
    path: tuple[Hex, ...]

    def apply(self, battle: Battle) -> None:
        for id in self.units:
            battle.change(id, hex=self.path[-1])


class Attacked(BattleEvent, frozen=True):
    """A roll on the results table."""

    units: tuple[str, ...]
    defenders: tuple[str, ...]
    target: Hex
    odds: str
    die: int
    bonus: int
    result: Result


class ShownRoll(NamedTuple):
    target: Hex
    die: int
    caption: str


class SiegeRoll(BattleEvent, frozen=True):
    """One unit rolls a die for siege work. The screen shows it lunge at the target, and then the die."""

    unit: str

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, has_fought=True)

    @property
    def roll(self) -> ShownRoll:
        raise NotImplementedError


def event_types(base: type[BattleEvent] = BattleEvent) -> Iterator[type[BattleEvent]]:
    """The events of every mechanic that has been imported."""
    for kind in base.__subclasses__():
        if kind.__module__ != __name__:
            yield kind
        yield from event_types(kind)
