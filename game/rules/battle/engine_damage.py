"""An engine's hit points, which stones and oil take off."""

from collections.abc import Iterator

from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import Destroyed
from game.rules.battle.events import BattleEvent
from game.rules.battle.position import Battle
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.refusals import RuleId
from game.rules.rule_set import Event

HIT_POINTS = RuleId("hit-points")


class EngineDamaged(BattleEvent, frozen=True, tag="engine_damaged"):
    unit: str
    hit_points: int  # what it has left

    def apply(self, battle: Battle) -> None:
        battle.change(self.unit, hit_points=self.hit_points)

    def tell(self, log: ChronicleWriter) -> None:
        full = log.scenario.roster[self.unit].hit_points
        log.add_result(f"{log.names([self.unit])} damaged, down to {self.hit_points} of {full} points.")


def engines_in(battle: Battle, hex: Hex) -> list[Unit]:
    """Those that have hit points, the most damaged first."""
    return sorted((unit for unit in battle.stack(hex) if unit.hit_points), key=lambda unit: unit.hit_points)


def damage_engine(engine: Unit, points: int) -> Iterator[Event]:
    if points >= engine.hit_points:
        yield Destroyed((engine.id,))
    elif points:
        yield EngineDamaged(engine.id, engine.hit_points - points)


def damage_words(engine: Unit, points: int) -> str:
    left = engine.hit_points - points
    return f"{engine.name} down to {left}" if left > 0 else f"{engine.name} wrecked"
