"""Which enemies could strike or shoot at each hex in their next turn, for the preview of a move."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from game.rules.battle import fire
from game.rules.battle.high_ground import longest_range
from game.rules.battle.line_of_sight import within
from game.rules.battle.position import Battle
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.ui.battle.map_tools import Forecast, next_turn

# A blow down from a wall, a blow from where the enemy stands, a blow after a move, or a shot.
Way = Literal["down", "beside", "charge", "shot"]


class Danger(NamedTuple):
    enemy: Unit
    way: Way


class Dangers:
    """As things stand, but with the movers gone from where they now bar the enemy's way.

    An enemy is studied only when a hex near it is asked about.
    """

    def __init__(self, battle: Battle, movers: Iterable[Unit]) -> None:
        without = battle.copy()
        for unit in movers:
            without.remove(unit.id)
        later = next_turn(without, battle.enemy)
        self._later, self._forecast = later or without, Forecast(later or without)
        enemies = later.army(battle.enemy) if later else ()
        self._enemies = [(enemy.hex.q, enemy.hex.r, _furthest(enemy), enemy) for enemy in enemies]
        self._posed_by = cache(self._study)
        self.at = cache(self._at)

    def _at(self, hex: Hex) -> Sequence[Danger]:
        q, r, _ = hex
        near = (enemy for x, y, most, enemy in self._enemies if abs(x - q) <= most and abs(y - r) <= most)
        return [danger for enemy in near for danger in self._posed_by(enemy).get(hex, ())]

    def _study(self, enemy: Unit) -> Mapping[Hex, Sequence[Danger]]:
        later, forecast = self._later, self._forecast
        found: dict[Hex, list[Danger]] = defaultdict(list)
        at_once, crossings = forecast.blows(enemy, {enemy.hex}), later.ground.crossings(enemy.hex)
        for hex in at_once:
            found[hex].append(Danger(enemy, "down" if crossings.get(hex) is Crossing.DOWN else "beside"))
        for hex in forecast.blows(enemy, forecast.stands(enemy)) - at_once:
            found[hex].append(Danger(enemy, "charge"))
        for hex in within(enemy.hex, longest_range(enemy)) if enemy.fire else ():
            if not fire.aim_fault(later, enemy, hex):
                found[hex].append(Danger(enemy, "shot"))
        return found


def _furthest(enemy: Unit) -> int:
    """In hexes: a shot, or else a whole move, a climb and a blow."""
    return max(enemy.points_left + 2, longest_range(enemy) if enemy.fire else 0)


def is_at_hand(threats: Iterable[Danger]) -> bool:
    """Whether some enemy can strike without moving."""
    return any(danger.way in ("down", "beside") for danger in threats)


def warning(threats: Sequence[Danger], target: str = "this hex") -> str:
    if not threats:
        return f"No enemy can strike or shoot at {target} next turn."
    strikers = len({danger.enemy.id for danger in threats if danger.way != "shot"})
    shooters = sum(danger.way == "shot" for danger in threats)
    counts = [f"{count} can {verb}" for count, verb in ((strikers, "attack"), (shooters, "shoot")) if count]
    is_below = any(danger.way == "down" for danger in threats)
    lead = f"The wall can strike down at {target}. " if is_below else ""
    return f"{lead}Next turn, of those ringed, {' and '.join(counts)}."
