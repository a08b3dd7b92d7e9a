"""The weights of the scoring, which are all that tells the recruit from the captain."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Weights are percentages."""

    caution: int = 60  # of the harm that the enemy could do this turn
    foresight: int = 30  # of that caution, for harm that cannot come before next turn
    drive: int = 100  # of the pull towards a figure's goal
    noise: int = 0  # the most points by which it misjudges a choice
    forecasts: bool = False  # it weighs each blow and parry by how the rest of the turn would go
    is_skilled: bool = True  # it flanks, defends, works doors, disbelieves and knows more spells than bolts


CAPTAIN = Weights()
GENERAL = Weights(forecasts=True)
# How the general drafts its moves: as usual, cautiously, boldly, and waiting to counterattack.
TEMPERS = (CAPTAIN, Weights(caution=130), Weights(caution=20, drive=150), Weights(caution=90, drive=30))
# The recruit attacks the nearest foe from the front, ignores threats, and spends all a wizard's ST on bolts.
RECRUIT = Weights(caution=0, noise=120, is_skilled=False)
