"""Estimates each side's strength, and what harm to a fighter is worth, in whole numbers.

A side's strength is the harm it deals in a round times the Endurance it has left. Every value is the change
that something makes to one side's strength, in ten-thousandths, so harm dealt and harm taken can be compared.
"""

from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from game.ai.stances.weights import CAPTAIN, Weights
from game.rules.rule_set import Side
from game.rules.stances import attacks
from game.rules.stances.actions import Attack
from game.rules.stances.attack_outcomes import AttackProfile, chances
from game.rules.stances.fighters import Foe, Hero
from game.rules.stances.hero_abilities import has
from game.rules.stances.position import Fight
from game.rules.stances.rounds import opening
from game.rules.stances.scenario import NO_BOARD, StanceScenario

WHOLE = 10_000
# Above this balance of strength, foes that can slip away do.
ROUT = 2500
# A wound takes this many hundredths of what is left of a fighter, by the wounds still needed to fell them.
_WOUND = {1: 90, 2: 35}
_SCRATCH = 25
# The part of a fighter's share of the attacks that is won only by the blow that fells them.
_FELLING = 3
# What the company loses by its Ring-bearer's fall, besides his attacks.
_DESPAIR = 700
_ENDURANCE = attrgetter("endurance")
_DUELLISTS = Side(id="hero", name=""), Side(id="foe", name="")


def harm(profile: AttackProfile) -> int:
    """The Endurance that an attack may be expected to take, wounds included, in hundredths."""
    ways = chances(profile)
    left = max(0, profile.endurance - profile.damage)
    return (100 * ways.damage + ways.wound * left * _WOUND.get(profile.wounds_left, _SCRATCH)) // ways.total


class Valuation:
    """The strength of the two sides in one position."""

    def __init__(self, fight: Fight, weights: Weights = CAPTAIN) -> None:
        heroes, foes = fight.heroes, fight.foes
        champion, mark = _unhurt(max(foes, key=_ENDURANCE)), _unhurt(max(heroes, key=_ENDURANCE))
        self.offence = {hero.id: _offence(_unhurt(hero), champion, hero.is_weary) for hero in heroes}
        self.offence |= {foe.id: _offence(_unhurt(foe), mark, not foe.hate) * foe.might for foe in foes}
        # For each fighter: its share of its side's attacks, and what a point of its Endurance is worth.
        self._shares: dict[str, int] = {}
        self._points: dict[str, int] = {}
        strengths = []
        for fighters in (heroes, foes):
            offence = sum(self.offence[fighter.id] for fighter in fighters)
            life = sum(map(_ENDURANCE, fighters))
            strengths.append(offence * life)
            for fighter in fighters:
                share = self._shares[fighter.id] = WHOLE * self.offence[fighter.id] // offence
                self._points[fighter.id] = WHOLE // life + (share - share // _FELLING) // fighter.endurance
                self._points[fighter.id] += (
                    (share // fighter.endurance - WHOLE // life) * weights.focus // 100
                )
        self._shares |= {
            hero.id: self._shares[hero.id] + _FELLING * _DESPAIR for hero in heroes if has(hero, "ring")
        }
        # The heroes' strength, in hundredths of the foes'.
        self.balance = 100 * strengths[0] // strengths[1]

    def worth(self, profile: AttackProfile, target: str) -> int:
        ways = chances(profile)
        felling = self._shares[target] * ways.fells // (_FELLING * ways.total)
        return harm(profile) * self._points[target] // 100 + felling

    def attack(self, fight: Fight, attack: Attack) -> int:
        return self.worth(attacks.profile_of(fight, attack), attack.target)

    def with_dice(self, profile: AttackProfile, target: str, dice: int) -> int:
        """The worth of an attack with some success dice more, or fewer."""
        pool = profile.pool._replace(dice=max(0, profile.pool.dice + dice))
        return self.worth(profile._replace(pool=pool), target)

    def prize(self, fighter: Hero | Foe) -> int:
        """What it is worth to put a fighter out of the fight."""
        return self.loss(fighter.id, fighter.endurance) + self._shares[fighter.id] // _FELLING

    def loss(self, id: str, endurance: int) -> int:
        return endurance * self._points[id]


def _unhurt(fighter: Hero | Foe) -> Hero | Foe:
    """A fighter as if the fight had not begun. All foes of a kind are then the same."""
    endurance = fighter.max_endurance
    if isinstance(fighter, Foe):
        return replace(fighter, id="foe", name="Foe", endurance=endurance, wounds=0, hate=fighter.max_hate)
    return replace(fighter, id="hero", endurance=endurance, wounds=0, hope=fighter.max_hope)


@lru_cache(maxsize=512)
def _offence(fighter: Hero | Foe, target: Hero | Foe, is_weary: bool) -> int:
    """The harm of a fighter's better weapon, in a duel with no stance and nothing spent."""
    heroes = tuple(one for one in (fighter, target) if isinstance(one, Hero))
    foes = tuple(one for one in (fighter, target) if isinstance(one, Foe))
    scenario = StanceScenario(id="", title="", sides=_DUELLISTS, board=NO_BOARD, heroes=heroes, foes=foes)
    duel, best = opening(scenario), 1
    for is_ranged in (False, True)[: 1 + bool(fighter.bow)]:
        profile = attacks.profile_of(duel, Attack(fighter.id, target.id, is_ranged))
        best = max(best, harm(profile._replace(pool=profile.pool._replace(is_weary=is_weary))))
    return best
