"""What an army is bought for, and which items are of no use for that."""

from typing import Literal, NamedTuple

from game.content.battle.armies.lists import Item
from game.rules.battle.scenario import BattleScenario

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
    )
