"""How a commander leans. The levels share one way of planning, and differ in these figures."""

from typing import NamedTuple

from game.rules.dice import draw
from game.rules.hexes import Hex

_FAVOURS = (30, 70, 100, 140, 220)


class Doctrine(NamedTuple):
    """Weights are percentages."""

    caution: int = 50  # of the harm that the enemy could do next turn
    drive: int = 100  # of the pull towards the army's goals
    zeal: int = 100  # of the harm that an attack would do
    tenacity: int = 100  # of the worth of walls and objectives
    nerve: int = 50  # of the danger that attackers are in already, and so need not count against attacking
    hunch: int = 0  # any but 0 picks one way of favouring some targets and posts over others
    combines: bool = True  # brings several hexes to bear on one target
    shares_blows: bool = False  # weighs all the attacks of a Melee phase together
    leader_range: int = 3  # how many hexes from his own troops a leader goes to where he counts for more
    minds_culvert: bool = True

    def favour(self, hex: Hex) -> int:
        """The percentage of its usual worth that a hex has, by this hunch."""
        return _FAVOURS[draw(len(_FAVOURS), self.hunch, *hex)] if self.hunch else 100


CAPTAIN = Doctrine()
GENERAL = Doctrine(zeal=170, tenacity=65, nerve=90, shares_blows=True, leader_range=99)
# A beginner rushes in piecemeal, never asks what the enemy will do next, and forgets the culvert.
RECRUIT = Doctrine(caution=0, combines=False, leader_range=0, minds_culvert=False)
