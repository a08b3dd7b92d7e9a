"""How a commander leans. The levels share one way of planning, and differ in these figures."""

from typing import NamedTuple


class Doctrine(NamedTuple):
    """Weights are percentages."""

    caution: int = 50  # of the harm that the enemy could do next turn
    drive: int = 100  # of the pull towards the army's goals
    zeal: int = 100  # of the harm that an attack would do
    tenacity: int = 100  # of the worth of walls and objectives
    combines: bool = True  # brings several hexes to bear on one target
    uses_leaders: bool = True  # sends leaders where they count, and not just along with their troops
    minds_culvert: bool = True


CAPTAIN = Doctrine()
GENERAL = Doctrine()
# A beginner rushes in piecemeal, never asks what the enemy will do next, and forgets the culvert.
RECRUIT = Doctrine(caution=0, combines=False, uses_leaders=False, minds_culvert=False)
