"""The weights that tell the levels of computer player apart."""

from typing import NamedTuple

from game.rules.stances.position import Stance


class Weights(NamedTuple):
    noise: int = 0  # how far it misjudges any choice, in hundredths
    is_plain: bool = False  # it neither spends Hope or Hate, nor picks engagements
    weighs_icons: bool = False  # it looks at Fend Off and Shield Thrust
    caution: int = 100  # what harm taken weighs against harm dealt, in hundredths
    held_to: Stance | None = None  # for measuring how much stances matter


RECRUIT = Weights(noise=60, is_plain=True)
CAPTAIN = Weights()
GENERAL = Weights(weighs_icons=True)
