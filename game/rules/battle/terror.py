"""Terror: troops next to a terrible enemy attack one column to the left, unless they are led."""

from collections.abc import Sequence

from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import without_leader
from game.rules.battle.events import BattleEvent
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit
from game.rules.board import mid_sentence
from game.rules.hexes import distance
from game.rules.odds import Factor
from game.rules.refusals import RuleId

TERROR = RuleId("terror")


class Daunted(BattleEvent, frozen=True, tag="daunted"):
    """It comes just before the attack that it weakens."""

    units: tuple[str, ...]
    by: str

    def tell(self, log: ChronicleWriter) -> None:
        text = f"{log.names(self.units)} quailed before {mid_sentence(log.names([self.by]))}."
        log.add(text, log.places[self.by], weight="routine")


def terrible(battle: Battle, side: str) -> list[Unit]:
    """A side's units that spread terror. A disrupted one does not."""
    units = (battle.state.units.get(id) for id in battle.scenario.terrible)
    return [unit for unit in units if unit and unit.side == side and not unit.is_disrupted]


def daunting(battle: Battle, troops: Sequence[Unit]) -> Daunted | None:
    """Who quails in an attack, and before whom. Terror strikes only troops that have none of their own."""
    for enemy in terrible(battle, battle.enemy) if battle.scenario.terrible else ():
        near = [
            unit for unit in troops if distance(unit.hex, enemy.hex) <= 1 and "terror" not in unit.abilities
        ]
        if afraid := without_leader(battle, near):
            return Daunted(ids(afraid), enemy.id)
    return None


def factors(battle: Battle, troops: Sequence[Unit]) -> list[Factor]:
    daunted = daunting(battle, troops)
    return (
        [Factor(f"Terror of {mid_sentence(battle.state.units[daunted.by].name)}", "column −1", TERROR)]
        if daunted
        else []
    )
