"""A game screen that has a fresh commander for each decision."""

from abc import abstractmethod
from typing import Any, Generic, Protocol, TypeVar

from game.rules.ruleset import P
from game.rules.view import View
from game.saves.format import SavedGame
from game.ui.app import App
from game.ui.table.playback import Stage
from game.ui.table.screen import GameScreen


class Commanding(Protocol):
    view: View[Any]

    def cancel(self) -> None: ...


C = TypeVar("C", bound=Commanding)


class Commanded(GameScreen[P], Generic[P, C]):
    def __init__(self, app: App, game: SavedGame, stage: Stage[P]) -> None:
        super().__init__(app, game, stage)
        self._commander = self.new_commander()

    @abstractmethod
    def new_commander(self) -> C:
        """One for the session's present view."""

    @property
    def commander(self) -> C | None:
        """The person's side of the decision in hand, when it is a person's."""
        if not self.session.can_act:
            return None
        if self._commander.view is not self.session.view:
            self._commander = self.new_commander()
        return self._commander

    def deselect(self) -> None:
        self._commander.cancel()
