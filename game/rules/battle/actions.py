"""All that a player can choose to do in a battle. Units are named by id.

Those that are listed by the hundred are kept from the garbage collector, which they could never need.
"""

from game.rules.hexes import Hex
from game.rules.rule_set import Action


class EndPhase(Action, frozen=True):
    """Finish setting up, or the Fire, Move or Melee phase."""


class Deploy(Action, frozen=True, gc=False):
    """During set-up, put units on another hex of their area."""

    units: tuple[str, ...]
    to: Hex


class Fire(Action, frozen=True):
    units: tuple[str, ...]
    target: Hex


class Blast(Action, frozen=True):
    """Set off blasting fire in a culvert's tunnel."""

    unit: str


class Move(Action, frozen=True, gc=False):
    """Move units of one hex together, by the cheapest way."""

    units: tuple[str, ...]
    to: Hex


class March(Action, frozen=True):
    """Move units of any hexes as far towards a hex as they can, keeping their formation."""

    units: tuple[str, ...]
    towards: Hex


class RaiseLadder(Action, frozen=True):
    unit: str
    top: Hex


class TakeLadder(Action, frozen=True):
    """Pick up a felled ladder."""

    unit: str


class ManLadder(Action, frozen=True):
    """Choose which unit at a ladder's foot is on it."""

    unit: str
    top: Hex


class Climb(Action, frozen=True):
    """Take one foot unit, and any leaders with it, up or down a ladder."""

    units: tuple[str, ...]
    to: Hex


class Melee(Action, frozen=True):
    """Attack a hex. The best leader in each attacking hex joins in by himself."""

    units: tuple[str, ...]
    target: Hex


class Advance(Action, frozen=True):
    """Enter the hex that melee has just emptied. With no units, stand fast."""

    units: tuple[str, ...]


class ThrowDown(Action, frozen=True):
    """Try to fell the ladder that leans on a unit's hex from `foot`."""

    target_fields = ("foot",)
    unit: str
    foot: Hex


class Batter(Action, frozen=True):
    """Swing a ram at the gate in front of hex `gate`."""

    target_fields = ("gate",)
    unit: str
    gate: Hex


class Collapse(Action, frozen=True):
    """Try to bring down the tunnel under a culvert hex."""

    target_fields = ("culvert",)
    unit: str
    culvert: Hex
