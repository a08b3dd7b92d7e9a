"""The three levels of opponent in a battle."""

from game.ai.battle.captain import Captain
from game.ai.battle.general import General
from game.ai.battle.weights import RECRUIT


def player(level: str, seed: int) -> Captain:
    if level == "general":
        return General(seed)
    return Captain(seed, RECRUIT) if level == "recruit" else Captain(seed)
