"""What sets one level of play apart from another. Worth is in points, and a hex of the way is ten."""

from typing import NamedTuple

HEX = 10


class Weights(NamedTuple):
    blur: int = 6  # the most by which it misjudges a choice
    whim: int = 70  # how much it may fancy a place, so that its route cannot be foretold
    heeds_danger: bool = True
    masses: bool = True  # it holds a weak warband back until another can join it
    saves: bool = True  # it lets a warband go unbought, to afford a better


RECRUIT = Weights(blur=40, heeds_danger=False, masses=False, saves=False)
CAPTAIN = Weights()
GENERAL = Weights(blur=0)
