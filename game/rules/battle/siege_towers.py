"""Docking a siege tower. It is then a ladder with a `tower`, which a whole stack fights and crosses by."""

from collections.abc import Iterator

from game.rules.battle.action_button import MapButton
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.events import BattleEvent
from game.rules.battle.ladders import LadderFell
from game.rules.battle.movement import SIEGE_TOWER, mover_fault
from game.rules.battle.position import Battle, Ladder
from game.rules.battle.terrain import Ground
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.refusals import Refusal, forbid
from game.rules.rule_set import Action, Event


class Dock(Action, frozen=True):
    """Let a siege tower's bridge down on the wall hex `top`."""

    unit: str
    top: Hex


class TowerDocked(BattleEvent, frozen=True, tag="tower_docked"):
    unit: str
    foot: Hex
    top: Hex

    def apply(self, battle: Battle) -> None:
        unit = battle.state.units[self.unit]
        battle.change(unit.id, is_docked=True, spent=unit.move)
        battle.state.ladders += (Ladder(self.foot, self.top, unit.side, tower=unit.id),)

    def tell(self, log: ChronicleWriter) -> None:
        log.add(
            f"{log.names([self.unit])} let down its bridge {log.where(self.top)}.", self.top, weight="great"
        )


def docking_tops(ground: Ground, foot: Hex) -> list[Hex]:
    """The wall hexes that a siege tower at `foot` could let its bridge down on."""
    tops = (top for top in ground.crossings(foot) if ground.takes_ladder(foot, top))
    return [top for top in tops if not ground.is_tower(top)]


def candidates(battle: Battle, unit: Unit) -> list[Dock]:
    around = battle.ground.crossings(unit.hex) if "siege-tower" in unit.abilities else ()
    return [Dock(unit.id, hex) for hex in around if battle.ground.takes_ladder(unit.hex, hex)]


def by_walls(battle: Battle, units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if "siege-tower" in unit.abilities and unit.hex in battle.ground.by_walls]


def button(battle: Battle, unit: Unit, action: Dock) -> MapButton:
    tip = f"{unit.name}: let down the bridge here. The tower will not move again."
    return MapButton("Dock", "siege-tower", tip, unit.hex, action.top)


def check(battle: Battle, action: Dock) -> None:
    [unit] = battle.own([action.unit])
    if "siege-tower" not in unit.abilities:
        raise Refusal("Only a siege tower can dock.", SIEGE_TOWER)
    if action.top not in docking_tops(battle.ground, unit.hex):
        raise Refusal("A siege tower docks at a parapet next to it. A stone tower is too high.", SIEGE_TOWER)
    if battle.is_bridged(unit.hex, action.top) and not unit.is_docked:
        raise Refusal("Another siege tower is docked there.", SIEGE_TOWER)
    if unit.spent and not unit.is_docked:
        raise Refusal("Docking takes a siege tower’s whole move, and this one has moved.", SIEGE_TOWER)
    forbid(mover_fault(battle, unit))


def resolve(battle: Battle, action: Dock, dice: Dice) -> Iterator[Event]:
    foot = battle.state.units[action.unit].hex
    if battle.ladder(foot, action.top):
        yield LadderFell(foot, action.top)
    yield TowerDocked(action.unit, foot, action.top)
