"""Foretells a whole fight, from the balance of strength and what that leaves out.

The factors are in hundredths, and were fitted to games between captains with random line-ups.
"""

from game.ai.stances.values import Valuation
from game.rules.stances.engagement import is_archer
from game.rules.stances.position import Fight

# What the heroes gain by stances and special actions, and by each point of Hope up to a limit.
_STANCES, _A_HOPE, _MOST_HOPE = 150, 12, 6
# What they would lose if all the foes were archers, and what a volley by a whole side is worth to it.
_ARCHERS, _FOES_VOLLEY, _HEROES_VOLLEY = 23, 33, 22


def prospects(fight: Fight, values: Valuation) -> int:
    """The heroes' strength in hundredths of the foes': about 100 in a fight that either side may win."""
    heroes, foes, volleys = fight.heroes, fight.foes, fight.state.volleys
    hope = sum(min(hero.hope, _MOST_HOPE) for hero in heroes)
    shooting = sum(values.offence[foe.id] for foe in foes if is_archer(foe))
    archery = (_ARCHERS + _FOES_VOLLEY * volleys) * shooting // sum(values.offence[foe.id] for foe in foes)
    bows = _HEROES_VOLLEY * volleys * sum(bool(hero.bow) for hero in heroes) // len(heroes)
    spirit = _STANCES + _A_HOPE * hope // len(heroes)
    return max(1, values.balance * spirit * max(20, 100 - archery) * (100 + bows) // 100**3)
