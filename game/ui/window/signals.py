"""Turns Ctrl+C, `kill` and the closing of the terminal into a request that the main loop answers."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from threading import Event

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all four
_CTRL_CLOSE_EVENT = 2


@dataclass
class QuitRequest:
    """A plain flag, since a signal handler must take no lock."""

    is_pending: bool = False

    def make(self, *_: object) -> None:
        self.is_pending = True


@contextmanager
def catching_signals() -> Iterator[QuitRequest]:
    """Within this, a signal only makes the request. One that is ignored, as under `nohup`, stays so."""
    request, finished = QuitRequest(), Event()
    with ExitStack() as stack:
        for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                stack.callback(signal.signal, number, signal.signal(number, request.make))
        if sys.platform == "win32":
            import ctypes

            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(console_handler(request, finished))
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
            stack.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, handler, False)
        stack.callback(finished.set)
        yield request


def console_handler(request: QuitRequest, finished: Event) -> Callable[[int], bool]:
    """Windows calls this in a thread when the console is closed, and ends the process once it returns."""

    def handle(event: int) -> bool:
        if event != _CTRL_CLOSE_EVENT:
            return False
        request.make()
        return finished.wait()

    return handle
