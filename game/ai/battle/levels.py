"""The three levels of opponent in a battle."""

from game.ai.battle.captain import Captain
from game.ai.battle.doctrine import RECRUIT


def commander(level: str, seed: int) -> Captain:
    return Captain(seed, RECRUIT) if level == "recruit" else Captain(seed)
