"""Runs the computer's thinking in a thread, so that the window stays responsive."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import Any, Generic, TypeVar

from game.ai.levels import decide
from game.ai.player import Advice, Player
from game.rules.match import Match

T = TypeVar("T")


class BackgroundTask(Generic[T]):
    """Runs `work` in a daemon thread, passing it an event that is set when it should stop."""

    def __init__(self, work: Callable[[Event], T]) -> None:
        self.future: Future[T] = Future()
        self._cancelled = Event()
        Thread(target=self._run, args=(work,), daemon=True).start()

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, work: Callable[[Event], T]) -> None:
        try:
            self.future.set_result(work(self._cancelled))
        except Exception as error:
            self.future.set_exception(error)


def play_turn(player: Player, copy: Match[Any], cancelled: Event) -> list[Advice]:
    """Play on a copy of the match until the turn or the decision passes, and return what was done.

    The player sees each die only once it has been rolled, just as on the match itself.
    """
    orders = []
    began = copy.whose_turn
    while copy.whose_turn == began and not cancelled.is_set():
        orders.append(decide(player, copy.view()))
        copy.play(orders[-1].action)
    return orders
