"""Keeps a screen's controller for one decision, and makes a fresh one for the next."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from game.rules.view import View
from game.ui.play.session import Session

C = TypeVar("C")


class ControllerCache(Generic[C]):
    def __init__(self, session: Session[Any], make: Callable[[View[Any]], C]) -> None:
        self._session, self._make = session, make
        self.renew()

    def renew(self) -> C:
        self._view = self._session.view
        self.latest = self._make(self._view)
        return self.latest

    @property
    def active(self) -> C | None:
        """The controller of the current decision, when it is a person's."""
        if not self._session.can_act:
            return None
        return self.latest if self._view is self._session.view else self.renew()
