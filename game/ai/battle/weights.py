"""How a commander leans. The levels share one way of planning, and differ in these figures."""

from typing import NamedTuple

from game.rules.dice import draw
from game.rules.hexes import Hex

ANY_DISTANCE = 99
HANDFUL, CROWD = 10, 20


class Weights(NamedTuple):
    """Weights are percentages."""

    caution: int = 50  # of the harm that the enemy could do next turn
    nerve: int = 50  # of the danger that attackers are in already, and so need not count against attacking
    drive: int = 100  # of the pull towards the army's goals
    zeal: int = 100  # of the harm that an attack would do
    tenacity: int = 100  # of the worth of walls and objectives
    thrift: int = 10  # the cost of each unit drawn into an attack, in hundredths of a point
    bias: int = 0  # how far he overrates some targets and posts, and underrates others
    hunch: int = 0  # a seed that says which
    leader_range: int = 2  # how many hexes a leader goes from his own troops to others who need him more
    risks_leaders: bool = True
    combines: bool = True  # brings several hexes to bear on one target
    shares_blows: bool = False  # weighs all the attacks of a Melee phase together
    minds_culvert: bool = True

    def facing(self, counters: int) -> "Weights":
        """Anyone sees a handful of counters clearly. Bias grows with the size of the battle."""
        crowd = min(max(counters, HANDFUL), CROWD) - HANDFUL
        return self._replace(bias=self.bias * crowd // (CROWD - HANDFUL))

    def favour(self, hex: Hex) -> int:
        """The percentage of its true worth that a hex has in his eyes: up to two steps of bias either way."""
        if not self.bias:
            return 100
        step = 100 + self.bias
        favours = (1_000_000 // step**2, 10_000 // step, 100, step, step**2 // 100)
        return int(favours[draw(len(favours), "favour", self.hunch, *hex)])


# What the general expects of anyone, when he rehearses.
TEXTBOOK = Weights()
# A beginner rushes in piecemeal, never asks what the enemy will do next, keeps his heroes safe at the
# back, and forgets the culvert.
RECRUIT = Weights(caution=0, bias=60, risks_leaders=False, combines=False, minds_culvert=False)
CAPTAIN = Weights(bias=45)
GENERAL = Weights(nerve=90, zeal=160, tenacity=75, leader_range=ANY_DISTANCE, shares_blows=True)
