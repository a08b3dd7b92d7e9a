"""The three levels of opponent in a battle."""

from game.ai.battle.captain import Captain
from game.ai.battle.doctrine import RECRUIT
from game.ai.battle.general import General


def commander(level: str, seed: int) -> Captain:
    if level == "general":
        return General(seed)
    return Captain(seed, RECRUIT) if level == "recruit" else Captain(seed)
