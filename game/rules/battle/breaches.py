"""A wall hex's points, and the breach that is left when a catapult has taken them all."""

from collections.abc import Iterator

from game.rules.battle import tables
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import Harm, harm, inflict
from game.rules.battle.events import BattleEvent
from game.rules.battle.ladders import fall_from
from game.rules.battle.position import Battle
from game.rules.hexes import Hex
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event

BREACHING = RuleId("breaching-a-wall")


class WallBattered(BattleEvent, frozen=True, tag="wall_battered"):
    hex: Hex
    points: int  # what it has left

    def apply(self, battle: Battle) -> None:
        battle.state.battered = tuple((dict(battle.state.battered) | {self.hex: self.points}).items())

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result(f"The wall is down to {self.points} of {tables.WALL_POINTS} points.")


class WallBreached(BattleEvent, frozen=True, tag="wall_breached"):
    hex: Hex

    def apply(self, battle: Battle) -> None:
        state = battle.state
        state.battered = tuple(entry for entry in state.battered if entry[0] != self.hex)
        state.breached += (self.hex,)
        battle.rebuild_ground()

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result(f"The wall came down {log.where(self.hex)}.", is_great=True)


def wall_points(battle: Battle, hex: Hex) -> int:
    return dict(battle.state.battered).get(hex, tables.WALL_POINTS)


def wall_fault(battle: Battle, hex: Hex) -> Reason | None:
    """Why no stone could break a hex."""
    if battle.ground.terrain.get(hex) != "wall" or not battle.ground.is_protected(hex):
        return Reason("Only a wall hex behind a parapet can be broken: not a tower or a culvert.", BREACHING)
    if any(gate.inner == hex for gate in battle.state.gates):
        return Reason("The wall round a gate cannot be broken. Aim at the gate.", BREACHING)
    if hex in battle.scenario.unbreakable:
        return Reason("No engine can break this wall.", BREACHING)
    return None


def fall_harm(battle: Battle, hex: Hex) -> Harm:
    """Those on a wall take a D when it comes down."""
    return harm(battle.stack(hex), "D", is_fire=True)


def damage_wall(battle: Battle, hex: Hex, points: int) -> Iterator[Event]:
    left = wall_points(battle, hex) - points
    if left <= 0:
        yield WallBreached(hex)
        yield from fall_from(battle, hex)
        yield from inflict(battle, fall_harm(battle, hex), tables.OTHER_DISRUPTION)
    elif points:
        yield WallBattered(hex, left)
