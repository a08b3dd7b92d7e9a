"""The settings of each level of computer player. Worth is in points, and a hex of progress is ten."""

from typing import NamedTuple

HEX = 10


class Weights(NamedTuple):
    max_error: int = 6  # the most by which it misjudges a choice
    route_bias: int = 70  # how much it may favour a place, so that its route cannot be foretold
    heeds_danger: bool = True
    masses: bool = True  # it holds a weak warband back until another can join it
    saves: bool = True  # it lets a warband go unbought, to afford a better


RECRUIT = Weights(max_error=40, heeds_danger=False, masses=False, saves=False)
CAPTAIN = Weights()
GENERAL = Weights(max_error=0)
