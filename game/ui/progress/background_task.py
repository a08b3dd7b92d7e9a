"""Runs work in a thread, so that the window stays responsive."""

from collections.abc import Callable
from threading import Event, Thread
from typing import Generic, TypeVar

from game.frame_gate import become_background

T = TypeVar("T")


class BackgroundTask(Generic[T]):
    """Runs `work` in a daemon thread, passing it an event that is set when it should stop."""

    _result: T

    def __init__(self, work: Callable[[Event], T], *, gives_way: bool = False) -> None:
        """Work that `gives_way` stands still during frames."""
        self._gives_way = gives_way
        self._cancelled, self._finished = Event(), Event()
        self._error: BaseException | None = None
        Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def is_done(self) -> bool:
        return self._finished.is_set()

    def join(self, seconds: float | None = None) -> bool:
        """Wait for it, for at most so long. Returns whether it is done."""
        return self._finished.wait(seconds)

    def result(self) -> T:
        """Wait for it, and return or raise what the work did."""
        self.join()
        if self._error:
            raise self._error
        return self._result

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, work: Callable[[Event], T]) -> None:
        if self._gives_way:
            become_background()
        try:
            self._result = work(self._cancelled)
        except BaseException as error:
            self._error = error
        self._finished.set()
