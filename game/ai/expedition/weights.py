"""The settings of each level of computer player. Worth is in points, and a hex of progress is ten."""

from typing import NamedTuple

HEX = 10


class Weights(NamedTuple):
    max_error: int = 6  # the most by which it misjudges a choice
    route_bias: int = 70  # how much it may favour a place, so that its route cannot be foretold
    whim: int = 20  # and a hero, or a thing in the stores
    hazard: int = 12  # what one from the deck costs
    discovery: int = 10  # and what one is worth
    blindness: int = 5  # the cost of a pace that invites surprise
    slips_at: int = 70  # the threat and the chance of slipping away, added, at which it tries
    takes_map_at: int = 90  # the threat at which it fights on a map, which has a way out
    uses_ground: bool = True  # it fights on a map when only its own side may deploy
    strong_enough: int = 60  # the threat at which an attack need not wait for help
    musters_within: int = 45  # tenths of a watch, of a meeting
    variety: int = 15  # taken off a kind of warband for each that it has used
    chooses_company: bool = True
    heeds_danger: bool = True
    masses: bool = True  # it holds a weak warband back until another can join it
    saves: bool = True  # it lets a warband go unbought, to afford a better


RECRUIT = Weights(max_error=40, chooses_company=False, heeds_danger=False, masses=False, saves=False)
CAPTAIN = Weights()
GENERAL = Weights(max_error=0, whim=0, takes_map_at=400, uses_ground=False, strong_enough=120)
