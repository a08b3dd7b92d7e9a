"""The three levels of opponent in a skirmish."""

from game.ai.skirmish.captain import Captain
from game.ai.skirmish.general import General
from game.ai.skirmish.weights import RECRUIT


def player(level: str, seed: int) -> Captain:
    if level == "general":
        return General(seed)
    return Captain(seed, RECRUIT) if level == "recruit" else Captain(seed)
