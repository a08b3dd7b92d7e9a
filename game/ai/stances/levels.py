"""The three levels of opponent in stance combat."""

from game.ai.stances.captain import Captain
from game.ai.stances.weights import CAPTAIN, GENERAL, RECRUIT


def player(level: str, seed: int) -> Captain:
    return Captain(seed, {"recruit": RECRUIT, "general": GENERAL}.get(level, CAPTAIN))
