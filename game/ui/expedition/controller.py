"""The base of both sides' controllers, with their action cards and planned moves."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import NamedTuple

from game.rules.expedition.passages import Ground
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex
from game.rules.odds import Odds
from game.rules.pathfinding import Routes
from game.rules.refusals import Reason
from game.rules.rule_set import Action
from game.ui.play.click_result import ClickResult
from game.ui.play.session import Session
from game.ui.widgets.canvas import Call


class ActionCard(NamedTuple):
    """A card in the tray. A click plays its action or, if it has none, chooses it."""

    id: str
    title: str
    emblem: str
    words: str
    figure: str = ""
    action: Action | None = None
    caution: str = ""  # beside the title, in small letters
    choose: Call | None = None
    is_chosen: bool = False
    fault: Reason | None = None
    tip: str = ""
    odds: Odds | None = None


class Way(NamedTuple):
    """`leg` is this watch's move, and `rest` goes on from its end."""

    leg: tuple[Hex, ...]
    rest: tuple[Hex, ...] = ()


class Plan(NamedTuple):
    """An order that is pointed at, as the map shows it."""

    action: Action
    way: Way
    words: str
    is_fight: bool = False


class Controller(ABC):
    """Turns one side's clicks into actions. It outlasts a watch, and knows only the position on screen."""

    def __init__(self, session: Session[Expedition]) -> None:
        self.session = session

    @property
    def position(self) -> Expedition:
        return self.session.playback.position

    @abstractmethod
    def cards(self) -> list[ActionCard]: ...

    @abstractmethod
    def reach(self) -> Collection[Hex]:
        """Where a click would give an order for this watch."""

    @abstractmethod
    def plan(self, hex: Hex) -> Plan | None:
        """The order that a click on a hex would give."""

    @abstractmethod
    def click_result(self, hex: Hex) -> ClickResult: ...

    @abstractmethod
    def default_order(self) -> tuple[str, Action | None]:
        """What Enter does, and its label."""

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def focus_hexes(self) -> list[Hex]:
        """What the camera should show when it is time to decide."""

    @abstractmethod
    def select_for(self, action: Action) -> Hex | None:
        """Make the choices that lead to an action, and say which hex is left to click."""

    @abstractmethod
    def cancel(self) -> None: ...


def towards(ground: Ground, routes: Routes, goal: Hex) -> Way | None:
    """As near to a hex as some routes go. None if they come no nearer."""
    away = ground.within(goal) if goal in ground else {}
    stop = min((hex for hex in routes.cost if hex in away), key=away.__getitem__, default=None)
    if stop is None or stop not in routes.previous:
        return None
    return Way(routes.path(stop), ground.shortest_path(stop, goal) if stop != goal else ())
