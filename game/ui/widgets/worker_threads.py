"""Threads that work through ranked lists of jobs between frames, and stand still while one is drawn."""

import atexit
import os
import threading
from collections.abc import Callable, Hashable, Mapping

from game.frame_gate import become_background, give_way

Job = Callable[[], object]

# Only the rasteriser runs outside the interpreter's lock, so more threads would gain nothing.
_MOST_THREADS = 3


class JobQueue:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._wanted: dict[int, dict[Hashable, Job]] = {}
        self._running: set[Hashable] = set()
        self._failures: dict[Hashable, Exception] = {}
        self._has_threads = False
        self.jobs_ended = 0

    def want(self, rank: int, jobs: Mapping[Hashable, Job]) -> None:
        """Replace the waiting jobs of one rank. Lower ranks go first. A failed job raises its error."""
        with self._changed:
            if failed := self._failures.keys() & jobs.keys():
                raise self._failures.pop(failed.pop())
            self._wanted[rank] = {key: job for key, job in jobs.items() if key not in self._running}
            if jobs:
                self._changed.notify_all()
        if jobs and not self._has_threads:
            self._has_threads = True
            atexit.register(self.cancel)  # before pygame shuts down
            for _ in range(min(_MOST_THREADS, os.cpu_count() or 1)):
                threading.Thread(target=self._work, daemon=True).start()

    def wait(self, seconds: float | None = None) -> bool:
        """Wait until there is nothing to do, and return whether that came in time."""
        with self._changed:
            return self._changed.wait_for(lambda: not (self._running or any(self._wanted.values())), seconds)

    def cancel(self) -> None:
        """Drop the jobs that wait, and let the others end."""
        with self._changed:
            self._wanted.clear()
        self.wait()

    def _work(self) -> None:
        become_background()
        while True:
            key, job = self._take()
            try:
                give_way()
                job()
            except Exception as error:
                self._failures[key] = error
            with self._changed:
                self._running.remove(key)
                self.jobs_ended += 1
                self._changed.notify_all()

    def _take(self) -> tuple[Hashable, Job]:
        with self._changed:
            self._changed.wait_for(lambda: any(self._wanted.values()))
            lists = [jobs for _, jobs in sorted(self._wanted.items()) if jobs]
            key, job = next(iter(lists[0].items()))
            for jobs in lists:
                jobs.pop(key, None)
            self._running.add(key)
            return key, job


JOBS = JobQueue()
