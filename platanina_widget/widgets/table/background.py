"""Work that runs beside the game, and lapses when it is no longer wanted."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import closing
from typing import Generic, TypeVar

from ...solver.limits import Progress, Slices
from ...text import Localized, solver

T = TypeVar("T")
Report = TypeVar("Report")

Work = Generator[Report, None, Callable[[], object]]
"""Works in short slices, reports after each, and returns what to do with its outcome."""

_TURN_SECONDS = 0.1
_POLL_MS = 120


class BackgroundTask(Generic[Report]):
    """A thread runs the slices or, where there are no threads, each `poll` runs a few.

    Either way only `poll` passes anything on, since some hosts drop whatever a thread sends.
    """

    def __init__(self, work: Work[Report], report: Report) -> None:
        self.report = report
        self._work = work
        self._outcome: Future[Callable[[], object]] = Future()
        self._is_cancelled = False
        self._has_thread = True
        try:
            threading.Thread(target=self._run, name="platanina-search", daemon=True).start()
        except RuntimeError:  # Pyodide has no threads.
            self._has_thread = False

    @property
    def poll_ms(self) -> int:
        """How long the browser should wait before it asks again."""
        return _POLL_MS if self._has_thread else 0

    def poll(self) -> Future[Callable[[], object]] | None:
        """The outcome, once there is one."""
        if not self._has_thread:
            self._run(until=time.monotonic() + _TURN_SECONDS)
        return self._outcome if self._outcome.done() else None

    def cancel(self) -> None:
        self._is_cancelled = True

    def _run(self, until: float = float("inf")) -> None:
        try:
            while not self._is_cancelled and time.monotonic() < until:
                self.report = next(self._work)
        except StopIteration as end:
            self._outcome.set_result(end.value)
        except BaseException as error:  # An interrupt ends the work too.
            self._outcome.set_exception(error)


def worded(
    slices: Slices[T], word: Callable[[Progress | None], Report]
) -> Generator[Report, None, T]:
    """The same slices, with their progress as the table says it."""
    with closing(slices):
        while True:
            try:
                progress = next(slices)
            except StopIteration as end:
                outcome: T = end.value
                return outcome
            yield word(progress)


def describe_work(searching: Localized, progress: Progress | None) -> Localized:
    if progress and is_compiling(progress):
        return solver.COMPILED_SO_FAR(percent=5 * int(19 * progress.share))
    return searching


def is_compiling(progress: Progress | None) -> bool:
    return progress is not None and progress.stage == "compiling"
