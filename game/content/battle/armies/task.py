"""What an army is bought for, and which items are of no use for that."""

from typing import Literal, NamedTuple

from game.content.battle.armies.lists import Item
from game.content.reachability import flood
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.siege_towers import docking_tops
from game.rules.battle.terrain import Damage
from game.rules.hexes import Hex

Role = Literal["besieger", "garrison", "field"]
_ROLE_OF_ARM: dict[str, Role] = {
    **dict.fromkeys(("rams", "towers", "ladders", "blasting-fire", "fire-shot"), "besieger"),
    **dict.fromkeys(("trebuchets", "oil", "timbers"), "garrison"),
}


class Task(NamedTuple):
    role: Role
    has_gate: bool = True
    has_culvert: bool = False
    has_houses: bool = False
    present: frozenset[str] = frozenset()  # the names of counters that are in the battle already
    barred: tuple[str, ...] = ()  # arms for which the ground has no place

    def why_useless(self, item: Item) -> str:
        if _ROLE_OF_ARM.get(item.arm, self.role) != self.role:
            return {
                "besieger": "This side has no wall to hold.",
                "garrison": "This side has no wall to storm.",
                "field": "There is no wall here.",
            }[self.role]
        if item.arm in self.barred:
            return "The ground here has no place for it."
        if item.arm in ("rams", "timbers") and not self.has_gate:
            return "There is no gate here."
        if item.arm == "blasting-fire" and not self.has_culvert:
            return "There is no culvert here."
        if item.arm == "fire-shot" and not self.has_houses:
            return "There are no houses here."
        return ""


def task_in(scenario: BattleScenario, side: str, present: frozenset[str]) -> Task:
    hexsides, terrains = {side.kind for side in scenario.board.hexsides}, {*scenario.board.terrain.values()}
    role: Role = "garrison" if side == scenario.garrison else "besieger"
    return Task(
        role if hexsides & {"parapet", "gate"} else "field",
        has_gate="gate" in hexsides,
        has_culvert="culvert" in terrains,
        has_houses="village" in terrains,
        present=present,
        barred=() if role == "garrison" or _can_dock(scenario, side) else ("towers",),
    )


def _can_dock(scenario: BattleScenario, side: str) -> bool:
    """Whether a siege tower could roll from where the side begins to some wall."""
    ground = scenario.ground(Damage())

    def rolls(hex: Hex) -> list[Hex]:
        return [to for to in ground.zone(hex) if ground.terrain.get(to) in ground.open_ground]

    reach = flood((unit.hex for unit in scenario.units if unit.side == side), rolls)
    return any(docking_tops(ground, hex) for hex in reach & ground.by_walls)
