"""The charge: a move over open ground into contact adds to a unit's attack."""

from collections.abc import Iterator, Sequence

from game.rules.battle import tables
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.events import BattleEvent
from game.rules.battle.position import Battle, ids
from game.rules.battle.terrain import Ground
from game.rules.battle.units import Unit, names
from game.rules.hexes import Hex
from game.rules.odds import Factor
from game.rules.refusals import RuleId
from game.rules.rule_set import Event

CHARGING = RuleId("charge")


class Charged(BattleEvent, frozen=True, tag="charged"):
    """It ends their move."""

    units: tuple[str, ...]
    hex: Hex

    def apply(self, battle: Battle) -> None:
        for id in self.units:
            battle.change(id, is_charging=True, spent=battle.state.units[id].move)

    def tell(self, log: ChronicleWriter) -> None:
        chargers = log.join_run(self.kind, self.units)
        log.describe_run(f"{log.party(chargers)} charged, {log.where(self.hex)}.", self.hex)


def is_charge(battle: Battle, path: Sequence[Hex]) -> bool:
    """Whether a move of the acting side ends with enough open ground, and next to enemy troops."""
    ground = battle.ground
    return (
        len(path) > tables.CHARGE_HEXES
        and not battle.held(battle.enemy).isdisjoint(ground.zone(path[-1]))
        and all(ground.terrain.get(hex) in ground.open_ground for hex in path[-tables.CHARGE_HEXES :])
    )


def after_move(battle: Battle, units: Sequence[Unit], path: Sequence[Hex]) -> Iterator[Event]:
    if (chargers := ids(unit for unit in units if "charge" in unit.abilities)) and is_charge(battle, path):
        yield Charged(chargers, path[-1])


def ground_that_stops(ground: Ground, target: Hex) -> str:
    if ground.terrain.get(target) == "slope":
        return "uphill"
    return "at a wall" if ground.is_protected(target) else ""


def what_stops(battle: Battle, target: Hex) -> str:
    """Why a charge gains nothing against a hex, if it does not."""
    is_braced = any(unit.kind == "A" and not unit.is_disrupted for unit in battle.stack(target))
    return "at steady spears" if is_braced else ground_that_stops(battle.ground, target)


def bonus(battle: Battle, unit: Unit, target: Hex) -> int:
    return tables.CHARGE_BONUS if unit.is_charging and not what_stops(battle, target) else 0


def factors(battle: Battle, troops: Sequence[Unit], target: Hex) -> list[Factor]:
    if not (chargers := [unit for unit in troops if unit.is_charging]):
        return []
    if why := what_stops(battle, target):
        return [Factor(f"A charge {why}", "no gain", CHARGING)]
    return [Factor(f"{names(chargers)} charging", f"attack +{tables.CHARGE_BONUS * len(chargers)}", CHARGING)]
