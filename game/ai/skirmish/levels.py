"""The three levels of opponent in a skirmish."""

from game.ai.skirmish.captain import Captain
from game.ai.skirmish.doctrine import RECRUIT


def commander(level: str, seed: int) -> Captain:
    return Captain(seed, RECRUIT) if level == "recruit" else Captain(seed)
