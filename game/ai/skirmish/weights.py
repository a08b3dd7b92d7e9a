"""How a leader leans. The levels share one way of weighing a choice, and differ in these figures."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Weights are percentages."""

    caution: int = 60  # of the harm that the enemy could do this turn
    foresight: int = 30  # of that caution, for harm that cannot come before next turn
    drive: int = 100  # of the pull towards a figure's goal
    whim: int = 0  # the most points by which it misjudges a choice
    is_schooled: bool = True  # it flanks, defends, works doors, disbelieves and knows more spells than bolts


CAPTAIN = Weights()
# The general's plans: the usual way, a warier one, a bolder one, and one that hangs back for the counterblow.
LEANINGS = (CAPTAIN, Weights(caution=130), Weights(caution=20, drive=150), Weights(caution=90, drive=30))
# A beginner walks up to the nearest foe's face, never asks what comes next, and burns a wizard out on bolts.
RECRUIT = Weights(caution=0, whim=120, is_schooled=False)
