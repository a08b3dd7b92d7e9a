"""The computer players, by name."""

from game.ai.player import Player, RandomPlayer

HUMAN = "human"
COMPUTERS = ("random",)


def computer(name: str, seed: int) -> Player:
    """A computer player. One seed gives the same play on every machine."""
    if name not in COMPUTERS:
        raise ValueError(f"There is no computer player called {name!r}. There are: {', '.join(COMPUTERS)}.")
    return RandomPlayer(seed)
