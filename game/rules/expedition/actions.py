"""The actions of an expedition, which are public as `api.expedition`."""

from typing import ClassVar

from game.rules.expedition.position import PaceName
from game.rules.hexes import Hex
from game.rules.rule_set import Action


class PaceAction(Action, frozen=True):
    """How the Company spends a watch."""

    pace: ClassVar[PaceName]


class Journey(PaceAction, frozen=True):
    """Go towards a hex by the shortest way known. An unseen warband stops it short."""

    to: Hex


class Hasten(Journey, frozen=True):
    """March: far, loud and risky."""

    pace = "march"


class Creep(Journey, frozen=True):
    """Go slowly and quietly, with the light shaded."""

    pace = "creep"


class Grope(Journey, frozen=True):
    """Go slowly with no light: it passes sentries, but is blind and risky."""

    pace = "grope"


class Search(PaceAction, frozen=True):
    """Search the place that the Company is in, and claim it if it is a prize."""

    pace = "search"


class Rest(PaceAction, frozen=True):
    pace = "rest"


class ChooseCompany(Action, frozen=True):
    """Say who sets out and what they pack, before the first pace."""

    heroes: tuple[str, ...]
    gear: tuple[str, ...] = ()


class Attempt(Action, frozen=True):
    """Meet the test or encounter that is waiting, by the choice of that number."""

    spends_hope: bool = False
    choice: int = 0


class GiveBattle(Action, frozen=True):
    """Fight the warbands in contact, on the combat diagram or on the map of that place or passage."""

    on_map: bool = False


class SlipAway(Action, frozen=True):
    """Try by Stealth to reach a hex without a fight."""

    to: Hex
    spends_hope: bool = False


class Muster(Action, frozen=True):
    kind: str
    lair: str


class Prowl(Action, frozen=True):
    """Move a warband towards a hex. It stops, and attacks, on coming beside the Company."""

    band: str
    to: Hex


class EndWatch(Action, frozen=True):
    pass


JOURNEYS: dict[PaceName, type[Journey]] = {kind.pace: kind for kind in (Creep, Hasten, Grope)}
