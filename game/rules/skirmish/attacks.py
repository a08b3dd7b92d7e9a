"""What every attack shares: its roll, its damage, and the odds of both."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import prod
from typing import NamedTuple

from game.rules.board import mid_sentence
from game.rules.cast_abilities import ABILITY_NAMES
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Face, Factor, Odds, percent
from game.rules.refusals import RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import abilities, ability_effects, ground_effects, rolls, wounds
from game.rules.skirmish import events as ev
from game.rules.skirmish.facing import arc
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import GUARDING, OPTIONS
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rolls import MULTIPLIERS, Chance, Modifier, Result, Roll, Wording, against_dx, totals
from game.rules.skirmish.weapons import Damage
from game.rules.text import capital

TARGETS = RuleId("skirmish-targets")
FLANKING = RuleId("skirmish-flanking")
BLUR = RuleId("skirmish-blur")
DAMAGE = RuleId("skirmish-damage")
ARMOUR = RuleId("skirmish-armour")
EXPECTED_DAMAGE = RuleId("skirmish-expected-damage")
BYSTANDERS = RuleId("skirmish-bystanders")

_WORDINGS: dict[Result, Wording] = {
    "triple": ("×3", "Triple damage", "best"),
    "double": ("×2", "Double damage", "best"),
    "hit": ("Hit", "A hit", "good"),
    "miss": ("Miss", "A miss", "none"),
    "drop": ("Drop", "The weapon is dropped", "bad"),
    "break": ("Break", "The weapon breaks", "bad"),
}

# Figures on a line of flight, each with the roll to miss it.
Bystanders = tuple[tuple[Figure, Chance], ...]


class Attack(NamedTuple):
    """A blow, throw, shot or missile spell, worked out but not yet rolled."""

    figure: Figure
    target: Figure
    path: tuple[Hex, ...]  # from the attacker to the target
    means: str  # the name of the weapon or spell
    chance: Chance
    damage: Damage
    protection: tuple[tuple[str, int], ...]  # each cause, and the damage that it stops
    least: int = 0  # the damage before armour is never less
    in_the_way: Bystanders = ()
    damage_rule: RuleId = DAMAGE
    is_blow: bool = False
    bonuses: tuple[abilities.Bonus, ...] = ()  # counted in `damage`
    effects: tuple[Factor, ...] = ()  # what else it may do

    @property
    def arrival(self) -> Fraction:
        """The chance that it gets past everyone in the way."""
        return _passes(self.in_the_way)

    @property
    def hit_chance(self) -> Fraction:
        return self.arrival * self.chance.success

    @property
    def expected_damage(self) -> Fraction:
        """To the target, after armour, with misses and criticals counted in."""
        stops = sum(amount for _, amount in self.protection)
        return self.arrival * _expected(self.chance.dice, self.chance.needed, self.damage, self.least, stops)

    def odds(self, verb: str, *more: Factor, beyond: Bystanders = ()) -> Odds:
        """`beyond` are those whom it flies on towards if it misses."""
        factors = list(self.chance.factors)
        if self.chance.dice > 3 and self.target.option:
            factors.append(Factor(f"Target’s {OPTIONS[self.target.option].title}", "four dice", GUARDING))
        for where, bystanders in (("in the way", self.in_the_way), ("beyond", beyond)):
            for other, to_miss in bystanders:
                passes = f"{percent(to_miss.success)} to pass"
                factors.append(Factor(f"{other.name} is {where}", passes, BYSTANDERS))
        plain = _added(self.damage, self.bonuses, -1)
        factors.append(Factor(capital(self.means), str(plain), self.damage_rule))
        for ability, bonus in self.bonuses:
            factors.append(Factor(ABILITY_NAMES[ability], f"+{bonus} damage", abilities.RULES[ability]))
        for cause, stops in self.protection:
            factors.append(Factor(f"Target’s {cause.lower()}", f"stops {stops}", ARMOUR))
        factors += [
            *self.effects,
            *more,
            Factor("Expected damage", tenths(self.expected_damage), EXPECTED_DAMAGE),
        ]
        title = f"{self.figure.name} {verb} {mid_sentence(self.target.name)}"
        headline = f"{percent(self.hit_chance)} to hit"
        return Odds(title, headline, self.chance.terms, tuple(factors), self._faces(beyond))

    def _faces(self, beyond: Bystanders) -> tuple[Face, ...]:
        """The roll to hit, less the flights that end in a bystander, which have a face of their own."""
        faces, bystanders = self.chance.faces(_WORDINGS), self.in_the_way + beyond
        if not bystanders:
            return faces
        rolls_to_miss = 6 ** sum(to_miss.dice for _, to_miss in bystanders)
        clear = []
        for face in faces:
            share = self.arrival * (_passes(beyond) if face.words == _WORDINGS["miss"][1] else 1)
            clear.append(face._replace(ways=int(face.ways * rolls_to_miss * share)))
        strays = 6**self.chance.dice * rolls_to_miss - sum(face.ways for face in clear)
        risks_friend = any(other.side == self.figure.side for other, _ in bystanders)
        words = "Strikes another figure on the line"
        return Face(0, "Stray", words, "bad" if risks_friend else "none", strays, caption="Line"), *clear


def _added(damage: Damage, bonuses: tuple[abilities.Bonus, ...], sign: int = 1) -> Damage:
    for _, bonus in bonuses:
        damage = Damage(damage.dice + sign * bonus.dice, damage.plus + sign * bonus.plus)
    return damage


def with_abilities(skirmish: Skirmish, attack: Attack) -> Attack:
    """An attack with what abilities add to its damage, and what else they make it do."""
    if not skirmish.scenario.bearers:
        return attack
    figure, target, stops = attack.figure, attack.target, sum(amount for _, amount in attack.protection)
    bonuses = tuple(abilities.damage_bonuses(skirmish, figure, target, stops, attack.is_blow))
    effects = tuple(ability_effects.factors(skirmish, figure, target, attack.is_blow))
    if not bonuses and not effects:
        return attack
    return attack._replace(damage=_added(attack.damage, bonuses), bonuses=bonuses, effects=effects)


def strayed(skirmish: Skirmish, attack: Attack, victim: Figure, source: Hex) -> Attack:
    """The plain hit of a missile on somebody that it was not meant for."""
    damage, protection = (
        _added(attack.damage, attack.bonuses, -1),
        wounds.protection(skirmish, victim, source),
    )
    return attack._replace(target=victim, damage=damage, protection=protection, bonuses=())


def _passes(bystanders: Bystanders) -> Fraction:
    return prod((to_miss.success for _, to_miss in bystanders), start=Fraction(1))


def tenths(number: Fraction) -> str:
    """A number to one decimal place.

    >>> tenths(Fraction(7, 3))
    '2.3'
    """
    return "{}.{}".format(*divmod(round(number * 10), 10))


def _before_armour(total: int, damage: Damage, least: int, times: int) -> int:
    return max(least, total + damage.plus) * times


@cache
def _expected(dice: int, needed: int, damage: Damage, least: int, stops: int) -> Fraction:
    weighted = sum(
        rolls.ways(dice, needed).get(result, 0)
        * count
        * max(0, _before_armour(total, damage, least, times) - stops)
        for result, times in MULTIPLIERS.items()
        for total, count in totals(damage.dice).items()
    )
    return Fraction(weighted, 6 ** (dice + damage.dice))


def flanking(target: Figure, source: Hex) -> Modifier:
    where = arc(target, source)
    if where == "rear" and target.posture == "prone":
        return "Target is prone", 4, FLANKING
    return f"From the {where}", {"front": 0, "side": 2, "rear": 4}[where], FLANKING


def blurring(skirmish: Skirmish, target: Figure) -> Modifier:
    return "Target is blurred", -4 * skirmish.is_under(target, "blur"), BLUR


def to_hit(
    skirmish: Skirmish, figure: Figure, target: Figure, guards: str, *more: Modifier, can_fumble: bool
) -> Chance:
    """The roll for an attack that takes a fourth die against the options whose letters are in `guards`."""
    is_disarmed = target.option == "k" and not skirmish.melee_weapon(target)
    dice = 4 if target.option and target.option in guards and not is_disarmed else 3
    ground = ground_effects.attack_modifiers(skirmish, figure, target, is_ranged="c" in guards)
    cast = abilities.attack_modifiers(skirmish, figure, target)
    chance = against_dx(skirmish, figure, *more, *ground, *cast, blurring(skirmish, target), dice=dice)
    return chance._replace(has_criticals=True, can_fumble=can_fumble)


def commit_guard(skirmish: Skirmish, attack: Attack) -> Iterator[Event]:
    if abilities.is_hidden_by_ring(attack.target, attack.figure) and not attack.target.wears_ring:
        yield ev.RingWorn(attack.target.id, abilities.RING_COST)
        yield from wounds.check_st(skirmish, attack.target.id)
    elif attack.chance.dice > 3 and not attack.target.is_committed:
        yield ev.Committed(attack.target.id)


def fumble(figure: Figure, roll: Roll) -> Iterator[Event]:
    if roll.result == "drop":
        yield ev.Dropped(figure.id, figure.weapon, figure.hex)
    elif roll.result == "break":
        yield ev.WeaponBroke(figure.id, figure.weapon)


def resolve_hit(
    skirmish: Skirmish, attack: Attack, result: Result, dice: Dice, *, is_melee: bool = False
) -> Iterator[Event]:
    """Multiply the damage, then take off the armour. An image vanishes instead of hitting or being hit."""
    figure, target = attack.figure, attack.target
    yield from wounds.dispel_images(skirmish, figure.id, target.id)
    if figure.id in skirmish and target.id in skirmish:
        thrown = rolls.roll_dice(dice, attack.damage.dice)
        dealt = _before_armour(sum(thrown), attack.damage, attack.least, MULTIPLIERS[result])
        stopped = min(dealt, sum(amount for _, amount in attack.protection))
        known_to = figure.side if attack.least else ""
        event = ev.Wounded(target.id, dealt - stopped, stopped, thrown, figure.id, is_melee, known_to)
        yield from wounds.wound(skirmish, event)
        yield from ability_effects.after_hit(skirmish, figure, event, attack.path, attack.is_blow, dice)
