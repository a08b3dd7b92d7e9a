"""Rough measures of whole forces, by which a side chooses its plan."""

from collections.abc import Sequence
from functools import cache

from game.ai.skirmish import values
from game.ai.skirmish.values import WHOLE
from game.rules.skirmish import abilities, rolls, wounds
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.weapons import Damage, Weapon

SPELL = Damage(2, 0)  # what a wizard's turn is taken to be worth
RANGED_PERCENT = 70  # of a missile's damage, for blocked lines and the turns spent at close quarters
OVERWHELMING = 10_000  # percent: the odds against a force that can do no harm


@cache
def _mean_damage(needed: int, damage: Damage, stops: int) -> int:
    totals = rolls.totals(damage.dice).items()
    dealt = sum(count * max(0, total + damage.plus - stops) for total, count in totals)
    return int(100 * dealt * values.likelihood_of(needed) // (WHOLE * 6**damage.dice))


def armour(skirmish: Skirmish, figure: Figure) -> int:
    """What it stops of a blow from the front."""
    shield = skirmish.scenario.armoury.protections.get(figure.shield)
    return sum(stops for _, stops in wounds.protection(skirmish, figure)) + (shield.stops if shield else 0)


def vigour(force: Sequence[Figure]) -> int:
    """Its ST, less wounds. ST spent on spells is a secret, so no plan depends on it."""
    return sum(figure.st - figure.wounds for figure in force)


def toughness(skirmish: Skirmish, figure: Figure) -> int:
    """Its ST, weighted for its armour."""
    return vigour([figure]) * (3 + armour(skirmish, figure))


def _rate_of_fire(weapon: Weapon, adj_dx: int) -> int:
    """Its shots in a hundred turns."""
    is_quick = 0 < weapon.quick_dx <= adj_dx
    return 100 // (1 + weapon.reload - is_quick) if weapon.reload else 100 * (1 + is_quick)


def offence(
    skirmish: Skirmish, force: Sequence[Figure], foes: Sequence[Figure], *, at_range: bool = False
) -> int:
    """The damage that a force does to the foes' usual armour in a turn, in hundredths."""
    stops, total = sum(armour(skirmish, foe) for foe in foes) // max(1, len(foes)), 0
    for figure in force:
        needed = rolls.adj_dx(skirmish, figure)
        if len(foes) == 1:
            needed += sum(amount for _, amount, _ in abilities.attack_modifiers(skirmish, figure, foes[0]))
        if at_range:
            held = skirmish.weapon(figure)
            blows = [(held.damage, _rate_of_fire(held, needed))] if held and held.is_missile else []
        else:
            weapons = values.weapons(skirmish, figure)
            blows = [
                (weapon.damage, RANGED_PERCENT if weapon.is_missile else 100 * weapon.blows)
                for weapon in weapons
            ]
        blows += [(SPELL, 100 // (1 + at_range))] * figure.is_wizard
        total += max(
            (_mean_damage(needed, damage, stops) * share // 100 for damage, share in blows), default=0
        )
    return total


def odds(skirmish: Skirmish, force: Sequence[Figure], foes: Sequence[Figure]) -> int:
    """How long a force would last in the open, as a percentage of how long its foes would."""
    ours = offence(skirmish, force, foes) * vigour(force)
    theirs = offence(skirmish, foes, force) * vigour(foes)
    return min(OVERWHELMING, 100 * ours // theirs) if theirs else OVERWHELMING
