"""What things are worth in a fight, in whole numbers.

A side's strength is the harm it deals in a round times the Endurance it has left. Every value is the change
that something makes to one side's strength, in ten-thousandths, so harm dealt and harm taken can be compared.
"""

from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from game.rules.rule_set import Side
from game.rules.stances import attacks
from game.rules.stances.actions import Attack
from game.rules.stances.attack_outcomes import Stroke, chances
from game.rules.stances.fighters import Foe, Hero
from game.rules.stances.position import Fight
from game.rules.stances.rounds import opening
from game.rules.stances.scenario import NO_BOARD, StanceScenario

WHOLE = 10_000
# A wound takes this many hundredths of what is left of someone, by the wounds still needed to fell them.
_WOUND = {1: 90, 2: 35}
_SCRATCH = 25
# The part of someone's share of the attacks that is won only by the blow that fells them.
_FELLING = 3
_ENDURANCE = attrgetter("endurance")
_DUELLISTS = Side(id="hero", name=""), Side(id="foe", name="")


def harm(stroke: Stroke) -> int:
    """The Endurance that an attack may be expected to take, wounds included, in hundredths."""
    ways = chances(stroke)
    left = max(0, stroke.endurance - stroke.damage)
    return (100 * ways.damage + ways.wound * left * _WOUND.get(stroke.wounds_to_go, _SCRATCH)) // ways.total


class Survey:
    """The two sides weighed up at one moment."""

    def __init__(self, fight: Fight) -> None:
        heroes, foes = fight.heroes, fight.foes
        champion, mark = _fresh(max(foes, key=_ENDURANCE)), _fresh(max(heroes, key=_ENDURANCE))
        self.offence = {hero.id: _offence(_fresh(hero), champion, hero.is_weary) for hero in heroes}
        self.offence |= {foe.id: _offence(_fresh(foe), mark, not foe.hate) * foe.might for foe in foes}
        # For each fighter: its share of its side's attacks, and what a point of its Endurance is worth.
        self._shares: dict[str, int] = {}
        self._points: dict[str, int] = {}
        strengths = []
        for band in (heroes, foes):
            offence, life = sum(self.offence[fighter.id] for fighter in band), sum(map(_ENDURANCE, band))
            strengths.append(offence * life)
            for it in band:
                share = self._shares[it.id] = WHOLE * self.offence[it.id] // offence
                self._points[it.id] = WHOLE // life + (share - share // _FELLING) // it.endurance
        # The heroes' strength, in hundredths of the foes'.
        self.balance = 100 * strengths[0] // strengths[1]

    def worth(self, stroke: Stroke, target: str) -> int:
        ways = chances(stroke)
        felling = self._shares[target] * ways.fells // (_FELLING * ways.total)
        return harm(stroke) * self._points[target] // 100 + felling

    def attack(self, fight: Fight, attack: Attack) -> int:
        return self.worth(attacks.stroke(fight, attack), attack.target)

    def with_dice(self, stroke: Stroke, target: str, dice: int) -> int:
        """The worth of an attack with some success dice more, or fewer."""
        pool = stroke.pool._replace(dice=max(0, stroke.pool.dice + dice))
        return self.worth(stroke._replace(pool=pool), target)

    def loss(self, id: str, endurance: int) -> int:
        return endurance * self._points[id]


def _fresh(it: Hero | Foe) -> Hero | Foe:
    """Someone as if the fight had not begun. All foes of a kind are then the same."""
    endurance = it.max_endurance
    if isinstance(it, Foe):
        return replace(it, id="foe", name="Foe", endurance=endurance, wounds=0, hate=it.max_hate)
    return replace(it, id="hero", endurance=endurance, wounds=0, hope=it.max_hope)


@lru_cache(maxsize=512)
def _offence(fighter: Hero | Foe, target: Hero | Foe, is_weary: bool) -> int:
    """The harm of someone's better weapon, in a duel with no stance and nothing spent."""
    heroes = tuple(it for it in (fighter, target) if isinstance(it, Hero))
    foes = tuple(it for it in (fighter, target) if isinstance(it, Foe))
    scenario = StanceScenario(id="", title="", sides=_DUELLISTS, board=NO_BOARD, heroes=heroes, foes=foes)
    duel, best = opening(scenario), 1
    for is_ranged in (False, True)[: 1 + bool(fighter.bow)]:
        stroke = attacks.stroke(duel, Attack(fighter.id, target.id, is_ranged))
        best = max(best, harm(stroke._replace(pool=stroke.pool._replace(is_weary=is_weary))))
    return best
