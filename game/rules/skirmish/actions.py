"""All that a player can choose to do in a skirmish. Figures, weapons, shields and spells are named by id.

A facing is an index of `DIRECTIONS`, and None means the obvious one.
"""

from typing import Literal

from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.rules.skirmish.figures import Letter

# The turn


class Begin(Action, frozen=True):
    """End any deployment, and roll for the first turn's initiative."""


class ChooseFirst(Action, frozen=True):
    """With the initiative won, say which side moves first."""

    side: str


class EndPhase(Action, frozen=True):
    """Finish moving, looking over the options held, or forcing retreats."""


class March(Action, frozen=True):
    """Move several figures as far towards a hex as they can get."""

    figures: tuple[str, ...]
    towards: Hex


class FigureAction(Action, frozen=True):
    figure: str


class Deploy(FigureAction, frozen=True):
    """Before the first turn, stand in a hex of the side's area. A friend who is there changes places."""

    to: Hex
    facing: int | None = None


# Movement, free actions and retreats


class Move(FigureAction, frozen=True):
    """Make the figure's one move of the turn, by the cheapest way. To its own hex, it stands still."""

    to: Hex
    facing: int | None = None
    through_fire: bool = False


class Turn(FigureAction, frozen=True):
    """Face another way, before or after moving."""

    facing: int


class Leave(FigureAction, frozen=True):
    """Leave the map by the exit or retreat that the figure stands in already."""


class Shove(FigureAction, frozen=True):
    """End a large figure's move by stepping into a small one's hex."""

    target: str


class Hold(FigureAction, frozen=True):
    """Change the option of a figure that has yet to act."""

    option: Letter


class Release(FigureAction, frozen=True):
    """Let the wizard's spell on a figure, or a creature of its making, lapse when this turn ends."""

    subject: str
    spell: str


class Push(FigureAction, frozen=True):
    """Force an enemy to retreat."""

    target: str
    to: Hex
    follow: bool = False


# Turn actions: each is the one action of a figure's turn


class Pass(FigureAction, frozen=True):
    """Keep the option held, and do no more."""


class Guard(FigureAction, frozen=True):
    """Dodge or Defend for the rest of the turn, whichever the figure's footing allows."""


class Strike(FigureAction, frozen=True):
    """A blow in melee, a pole weapon's jab, or a blow in hand-to-hand."""

    target: str


class Throw(FigureAction, frozen=True):
    target: str


class Shoot(FigureAction, frozen=True):
    target: str
    posture: Literal["kneeling", "prone"] | None = None  # taken first


class Grapple(FigureAction, frozen=True):
    """Try to enter hand-to-hand, and strike."""

    target: str


class DrawDagger(FigureAction, frozen=True):
    pass


class BreakFree(FigureAction, frozen=True):
    to: Hex


class Disengage(FigureAction, frozen=True):
    to: Hex
    facing: int | None = None


class Drop(FigureAction, frozen=True):
    posture: Literal["kneeling", "prone"]


class Stand(FigureAction, frozen=True):
    facing: int | None = None


class Ready(FigureAction, frozen=True):
    """End with just these in hand, out of what the figure holds and carries."""

    weapon: str = ""
    shield: str = ""


class PickUp(FigureAction, frozen=True):
    hex: Hex
    weapon: str = ""
    shield: str = ""


class WorkDoor(FigureAction, frozen=True):
    door: int  # an index of the scenario's doorways
    state: Literal["open", "shut", "wedged"]


class Batter(FigureAction, frozen=True):
    target_fields = ("door",)
    door: int


class Cast(FigureAction, frozen=True):
    """A missile, charm or curse has a target, a work or creature a hex. `power` is a missile's ST."""

    target_fields = ("target", "hex")
    spell: str
    target: str = ""
    hex: Hex | None = None
    power: int = 1


class BreakBridge(FigureAction, frozen=True):
    target_fields = ("hex",)
    hex: Hex


class Disbelieve(FigureAction, frozen=True):
    target: str
