"""The values of units, and the expected results of attacks, in hundredths of a victory point."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from game.rules.battle import tables
from game.rules.battle.combat_results import DIE, Attack, Harm, die_bonus, harm
from game.rules.battle.units import Unit

POINT = 100
# What a unit can do besides melee, in points on top of its worth.
RAM = 8
BLASTING_FIRE = 5
MUST_SURVIVE = 60
# The percentage of a unit's value that a D takes: it is halfway to being destroyed, and cannot move.
MELEE_DISRUPTION = 40
FIRE_DISRUPTION = 25
WOUND = 330  # a leader's grade

# How many faces give each result, by die bonus and column.
_FACES = tuple(
    tuple(Counter(tables.result(column, die + bonus) for die in DIE) for column in range(len(tables.COLUMNS)))
    for bonus in (0, 1)
)


class MeanResult(NamedTuple):
    """The mean result of an attack on a stack."""

    harm: int = 0
    cleared: int = 0  # the percentage chance that no troops are left
    silenced: int = 0  # the same, that none are left in good order
    points: int = 0  # the part of the harm that would show in the score

    @property
    def hex_won(self) -> int:
        """How much of the hex is won, in percent. Disrupting its holders is half the work."""
        return (self.cleared + self.silenced) // 2


def value(unit: Unit) -> int:
    gear = RAM * unit.is_ram + BLASTING_FIRE * unit.has_blasting_fire
    return POINT * (unit.worth + unit.fire + gear + MUST_SURVIVE * unit.must_survive)


def power(units: Iterable[Unit]) -> int:
    """A rough measure of fighting strength, for comparing forces."""
    return sum((unit.worth + unit.fire) // (1 + unit.is_disrupted) for unit in units)


def cost_of(hurt: Harm, disruption: int) -> int:
    """The value that some harm takes away. The disrupted have lost part of theirs already."""
    total = WOUND * len(hurt.reduced) + sum(value(unit) * disruption for unit in hurt.disrupted) // 100
    lost = sum(value(unit) * (100 - FIRE_DISRUPTION * unit.is_disrupted) for unit in hurt.destroyed)
    return total + lost // 100


@lru_cache(maxsize=4096)
def _outcomes(stack: tuple[Unit, ...], is_fire: bool) -> dict[tables.Result, MeanResult]:
    troops = [unit for unit in stack if not unit.is_leader]
    outcomes: dict[tables.Result, MeanResult] = {}
    for result in ("D", "½E", "E"):
        hurt = harm(stack, result, is_fire=is_fire)
        left = len(troops) - sum(not unit.is_leader for unit in hurt.destroyed)
        cost = cost_of(hurt, FIRE_DISRUPTION if is_fire else MELEE_DISRUPTION)
        points = POINT * sum(unit.worth + MUST_SURVIVE * unit.must_survive for unit in hurt.destroyed)
        outcomes[result] = MeanResult(cost, 100 * (not left), 100 * (left == len(hurt.disrupted)), points)
    return outcomes


@lru_cache(maxsize=16384)
def _mean_result(stack: tuple[Unit, ...], column: int, is_fire: bool) -> MeanResult:
    faces = _FACES[die_bonus(stack)][column]
    hurt = cleared = silenced = points = 0
    for result, outcome in _outcomes(stack, is_fire).items():
        count = faces.get(result, 0)
        hurt += count * outcome.harm
        cleared += count * outcome.cleared
        silenced += count * outcome.silenced
        points += count * outcome.points
    return MeanResult(hurt // len(DIE), cleared // len(DIE), silenced // len(DIE), points // len(DIE))


def mean_result(stack: tuple[Unit, ...], strength: int, armour: int, *, is_fire: bool = False) -> MeanResult:
    """The mean of the six faces, or nothing if the attack is too weak to be made."""
    column = tables.column(strength, armour)
    return MeanResult() if column is None else _mean_result(stack, column, is_fire)


def expected(attack: Attack) -> MeanResult:
    return mean_result(attack.defenders, attack.strength, attack.armour, is_fire=attack.is_fire)


def repulse_risk(attack: Attack) -> int:
    """What the attackers may expect to lose by being thrown back."""
    if attack.fault or not attack.is_repulse(DIE[0]):
        return 0
    led = [unit.hex for unit in attack.units if unit.is_leader]
    shaken = tuple(unit for unit in attack.units if unit.hex not in led)
    return cost_of(Harm(disrupted=shaken), FIRE_DISRUPTION) // len(DIE)
