"""What things are worth in a fight, in whole numbers.

A side's strength is the harm it deals in a round times the Endurance it has left. Every value is the change
that something makes to one side's strength, in ten-thousandths, so harm dealt and harm taken can be compared.
"""

from game.rules.stances import attacks
from game.rules.stances.actions import Attack
from game.rules.stances.blows import Stroke, chances
from game.rules.stances.people import Foe, Hero
from game.rules.stances.position import Fight

WHOLE = 10_000
# A wound takes this many hundredths of what is left of someone, by the wounds still needed to fell them.
_WOUND = {1: 90, 2: 35}
_SCRATCH = 25
# The part of someone's share of the attacks that is won only by the blow that fells them.
_FELLING = 3


def harm(stroke: Stroke) -> int:
    """The Endurance that an attack may be expected to take, wounds included, in hundredths."""
    ways = chances(stroke)
    left = max(0, stroke.endurance - stroke.damage)
    return (100 * ways.damage + ways.wound * left * _WOUND.get(stroke.wounds_to_go, _SCRATCH)) // ways.total


class Survey:
    """The two sides weighed up at one moment."""

    def __init__(self, fight: Fight) -> None:
        heroes, foes = fight.heroes, fight.foes
        champion, mark = (max(band, key=lambda it: it.endurance).id for band in (foes, heroes))
        kinds = {(foe.kind, not foe.hate): foe for foe in foes}
        by_kind = {key: _offence(fight, foe, mark) * foe.might for key, foe in kinds.items()}
        self.offence = {hero.id: _offence(fight, hero, champion) for hero in heroes}
        self.offence |= {foe.id: by_kind[foe.kind, not foe.hate] for foe in foes}
        # For each fighter: its share of its side's attacks, and what a point of its Endurance is worth.
        self._shares: dict[str, int] = {}
        self._points: dict[str, int] = {}
        strengths = []
        for band in (heroes, foes):
            offence, life = sum(self.offence[it.id] for it in band), sum(it.endurance for it in band)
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


def _offence(fight: Fight, fighter: Hero | Foe, target: str) -> int:
    """The harm of someone's better weapon, with nothing of the moment counted but Weariness."""
    is_weary = fighter.is_weary if isinstance(fighter, Hero) else not fighter.hate
    best = 1
    for is_ranged in (False, True)[: 1 + bool(fighter.bow)]:
        attack = Attack(fighter.id, target, is_ranged)
        stroke, (_, rank) = attacks.stroke(fight, attack), attacks.weapon_of(fight, attack)
        pool = stroke.pool._replace(dice=rank, favour=0, is_weary=is_weary)
        best = max(best, harm(stroke._replace(pool=pool, endurance=fight[target].max_endurance)))
    return best
