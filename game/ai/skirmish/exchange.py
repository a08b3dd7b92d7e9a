"""Forecasts the rest of a turn's blows and shots without dice, in the order in which figures act.

Each figure's damage is kept as a spread of chances, so a forecast counts what it is worth to fell an enemy
before it strikes, and to hurt one that a friend will finish.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from game.ai.skirmish import values
from game.ai.skirmish.attack_values import CLEARING
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.values import WHOLE, likelihood
from game.rules.hexes import distance
from game.rules.skirmish import action_table, melee, missiles, rolls, turn, wounds
from game.rules.skirmish import actions as do
from game.rules.skirmish.attacks import Attack
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import GUARDS
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import MULTIPLIERS
from game.rules.skirmish.weapons import Damage

CERTAIN = 1 << 16
SHAKEN_PERCENT = 65  # of its hits are left to a figure that is shaken
AIM_TARGETS = 3
PRESSED_CAUTION = 55  # percent of its own losses that a side counts when time is against it
SPELL = 110  # the points that a wizard's turn is taken to be worth

Spread = tuple[tuple[int, int], ...]  # each amount of damage above none, and its chance


class Blow(NamedTuple):
    target: str
    spread: Spread
    gains: tuple[int, ...]  # the share of the target that it takes, by the damage already done
    reaches: int = WHOLE  # the chance that it gets past those in the way


@cache
def _effect(
    dice: int, needed: int, damage: Damage, least: int, stops: int, st: int, limits: tuple[int, int]
) -> tuple[Spread, tuple[int, ...]]:
    ways, found = rolls.ways(dice, needed), dict[int, int]()
    for result, times in MULTIPLIERS.items():
        for total, count in rolls.totals(damage.dice).items():
            if (dealt := min(st, max(least, total + damage.plus) * times - stops)) > 0:
                found[dealt] = found.get(dealt, 0) + ways.get(result, 0) * count
    spread = tuple((dealt, CERTAIN * count // 6 ** (dice + damage.dice)) for dealt, count in found.items())
    losses = [values.loss(dealt, st, limits) for dealt in range(2 * st + 1)]
    gains = (
        sum(chance * (losses[done + dealt] - losses[done]) for dealt, chance in spread) // CERTAIN
        for done in range(st + 1)
    )
    return spread, tuple(gains)


def blow_of(attack: Attack) -> Blow:
    chance, target = attack.chance, attack.target
    stops, reaches = sum(amount for _, amount in attack.protection), WHOLE
    for _, to_miss in attack.in_the_way:
        reaches = reaches * likelihood(to_miss) // WHOLE
    effect = _effect(
        chance.dice,
        chance.needed,
        attack.damage,
        attack.least,
        stops,
        target.st_left,
        wounds.thresholds(target),
    )
    return Blow(target.id, *effect, reaches)


def blows_of(skirmish: Skirmish, figure: Figure) -> list[Blow]:
    """What a figure could do when its turn comes. One that has chosen to guard itself does nothing."""
    if figure.option in GUARDS and (figure.is_chosen or figure.is_committed):
        return []
    return list(map(blow_of, _attacks(skirmish, figure)))


def _attacks(skirmish: Skirmish, figure: Figure) -> Iterator[Attack]:
    weapon = skirmish.weapon(figure)
    if weapon and weapon.is_missile:
        if action_table.can(skirmish, figure, do.Shoot):
            enemies = sorted(skirmish.enemies(figure), key=lambda enemy: distance(figure.hex, enemy.hex))
            shots = (do.Shoot(figure.id, enemy.id) for enemy in enemies)
            aimed = (shot for shot in shots if not missiles.shoot_fault(skirmish, figure, shot))
            yield from (
                missiles.shot(skirmish, figure, shot)
                for shot, _ in zip(aimed, range(AIM_TARGETS), strict=False)
            )
    elif any(melee.strikes(skirmish, figure)):
        for strike in action_table.possible(skirmish, figure, do.Strike):
            yield melee.blow(skirmish, figure, skirmish[strike.targets[0]])


class Exchange:
    """The attacks still to come in a position where both sides have moved."""

    def __init__(
        self, planner: GoalPlanner, skirmish: Skirmish, known: Mapping[str, list[Blow]] = {}
    ) -> None:
        self.planner, self.assessment, self.skirmish = planner, planner.assessment, skirmish
        self.order = [place.figure for place in turn.order_of_acting(skirmish)]
        self.blows = {
            figure.id: known[figure.id] if figure.id in known else blows_of(skirmish, figure)
            for figure in self.order
        }

    def with_figure(self, figure: Figure) -> "Exchange":
        """With one figure placed or guarded differently. Only attacks by it and at it are reckoned anew."""
        before, skirmish = self.skirmish[figure.id], self.skirmish.copy()
        if (before.hexes, before.facing) == (figure.hexes, figure.facing):
            skirmish.state.figures[figure.id] = figure
        else:
            skirmish.add(figure)

        def is_touched(other: Figure) -> bool:
            is_aiming = any(blow.target == figure.id for blow in self.blows[other.id])
            is_near = distance(other.hex, figure.hex) <= 2 or self.assessment.is_archer(other)
            return other.id == figure.id or is_aiming or (other.side != figure.side and is_near)

        known = {other.id: self.blows[other.id] for other in self.order if not is_touched(other)}
        return Exchange(self.planner, skirmish, known)

    def balance(self, given: Mapping[str, list[Blow]] = {}) -> int:
        """What the enemy stands to lose, less what the assessing side does."""
        assessment, figures = self.assessment, self.skirmish.state.figures
        harmed: dict[str, dict[int, int]] = {}
        total = 0
        for figure in self.order:
            able = self._ability(figure, harmed.get(figure.id))
            if blows := given.get(figure.id, self.blows[figure.id]):
                gain, blow = max(
                    ((self._gain(blow, harmed), blow) for blow in blows), key=lambda pair: pair[0]
                )
                likely = able * blow.reaches // WHOLE
                harmed[blow.target] = _after(
                    harmed.get(blow.target), blow.spread, likely, figures[blow.target].st_left
                )
            else:
                gain = SPELL * assessment.is_caster(figure) * (figure.id not in given)
            total += gain * able * (1 if figure.side == assessment.side else -1)
        return total // CERTAIN

    def worth(self, figure: Figure) -> int:
        """Hunters can spare their own, and so can fugitives who are held up."""
        assessment, in_the_way = self.assessment, self.planner.in_the_way
        if figure.side != assessment.side:
            return assessment.worth(figure) * (CLEARING if figure.id in in_the_way else 100) // 100
        is_pressed = assessment.must_hunt or bool(in_the_way)
        return assessment.worth(figure) * (PRESSED_CAUTION if is_pressed else 100) // 100

    def _gain(self, blow: Blow, harmed: dict[str, dict[int, int]]) -> int:
        so_far = harmed.get(blow.target)
        share = (
            sum(chance * blow.gains[done] for done, chance in so_far.items()) // CERTAIN
            if so_far
            else blow.gains[0]
        )
        return self.worth(self.skirmish[blow.target]) * share * blow.reaches // WHOLE**2

    @staticmethod
    def _ability(figure: Figure, so_far: dict[int, int] | None) -> int:
        """The chance that it is still on its feet to act, less something for being shaken."""
        if not so_far:
            return CERTAIN
        shakes, fells = (limit - figure.damage for limit in wounds.thresholds(figure))
        standing = (
            (done, chance) for done, chance in so_far.items() if not done or done < min(fells, figure.st_left)
        )
        return (
            sum(chance * (SHAKEN_PERCENT if 0 < shakes <= done else 100) for done, chance in standing) // 100
        )


def _after(so_far: dict[int, int] | None, spread: Spread, likely: int, st: int) -> dict[int, int]:
    after = dict(so_far or {0: CERTAIN})
    for done, chance in (so_far or {0: CERTAIN}).items():
        share = chance * likely // CERTAIN
        for dealt, odds in spread if done < st else ():
            moved, total = share * odds // CERTAIN, min(st, done + dealt)
            after[done] -= moved
            after[total] = after.get(total, 0) + moved
    return after
