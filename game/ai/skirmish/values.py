"""What figures, weapons and wounds are worth, in points. A common soldier is worth about 650."""

from functools import cache
from typing import NamedTuple

from game.rules.rule_set import Action
from game.rules.skirmish import rolls, wounds
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import MULTIPLIERS, Chance
from game.rules.skirmish.weapons import Damage, Weapon

WHOLE = 1000  # chances, and shares of a figure, are counted in thousandths

BODY = 300
PER_DAMAGE = 8
PER_ST = 15
PER_WIZARD_ST = 30
FUGITIVE = 500  # more, for one of those who must get out
MUST_SURVIVE = 2000  # more, for one whose fall loses the fight
RING = 400  # more, for the Ring-bearer
CREATURE_PERCENT = 60

# The share of a figure that is lost with all but the last of its ST, when it is shaken, and when it falls.
BLEEDING, SHAKEN, FELLED = 700, 50, 150


class Choice(NamedTuple):
    value: int
    action: Action
    reason: str


def best(choices: list[Choice]) -> Choice:
    """The first of the most valuable."""
    return max(choices, key=lambda choice: choice.value)


@cache
def likelihood_of(needed: int, dice: int = 3) -> int:
    return int(WHOLE * Chance(needed, (), dice).success)


def likelihood(chance: Chance) -> int:
    return likelihood_of(chance.needed, chance.dice)


def mean_damage(figure: Figure, weapon: Weapon | None) -> int:
    """The damage that a figure does in a turn to a foe without armour, in tenths."""
    if weapon is None:
        return 0
    twice_mean = 7 * weapon.damage.dice + 2 * weapon.damage.plus
    return likelihood_of(figure.dx) * twice_mean * 5 // WHOLE


def weapons(skirmish: Skirmish, figure: Figure) -> list[Weapon]:
    """Those that a figure holds or carries."""
    known = skirmish.scenario.armoury.weapons
    return [known[id] for id in (figure.weapon, *figure.carried) if id in known]


def worth(skirmish: Skirmish, figure: Figure) -> int:
    """Every conjured creature is worth the same, whatever it really is."""
    strongest = max((mean_damage(figure, weapon) for weapon in weapons(skirmish, figure)), default=0)
    points = BODY + PER_DAMAGE * strongest + PER_ST * figure.st
    if figure.maker:
        return points * CREATURE_PERCENT // 100
    if figure.is_wizard:
        points += PER_WIZARD_ST * figure.st
    points += RING * ("ring" in figure.abilities)
    return points + MUST_SURVIVE * figure.must_survive + FUGITIVE * bool(skirmish.scenario.exits[figure.side])


def expected_loss(chance: Chance, damage: Damage, stops: int, target: Figure, least: int = 0) -> int:
    """The share of a figure that an attack is expected to take."""
    thresholds = wounds.thresholds(target)
    return _expected_loss(chance.dice, chance.needed, damage, least, stops, target.st_left, thresholds)


@cache
def _expected_loss(
    dice: int, needed: int, damage: Damage, least: int, stops: int, st: int, thresholds: tuple[int, int]
) -> int:
    ways = rolls.ways(dice, needed)
    weighted = sum(
        ways.get(result, 0) * count * loss(max(least, total + damage.plus) * times - stops, st, thresholds)
        for result, times in MULTIPLIERS.items()
        for total, count in rolls.totals(damage.dice).items()
    )
    return int(weighted // 6 ** (dice + damage.dice))


def loss(damage: int, st: int, thresholds: tuple[int, int]) -> int:
    """The share of a figure with so much ST left that a wound takes."""
    if damage >= st:
        return WHOLE
    shakes, fells = thresholds
    return BLEEDING * max(0, damage) // st + SHAKEN * (damage >= shakes) + FELLED * (damage >= fells)
