"""Work that runs beside the game, and lapses when it is no longer wanted."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable

from ...solver.limits import Progress, ProgressListener
from ...text import Localized, Phrase, solver
from .messages import unexpected
from .model import Table

_REPORT_EVERY_S = 0.25


class BackgroundTask:
    """Runs `work(task)` in a thread of its own. Once cancelled, it leaves the table alone."""

    def __init__(self, table: Table, work: Callable[[BackgroundTask], None]) -> None:
        self.cancel = threading.Event()
        self._table = table
        self._work = work
        self._reported = 0.0

    def start(self) -> None:
        try:
            threading.Thread(target=self._run, name="platanina-search", daemon=True).start()
        except RuntimeError:  # Pyodide has no threads.
            self._run()

    def apply(self, change: Callable[[], object]) -> None:
        """Change the table, unless the task has lapsed."""
        with self._table.lock:
            if not self.cancel.is_set():
                with self._table.transaction():
                    change()

    def report(self, text: Localized | None) -> None:
        """Show what the task is doing, with a button to cancel it; `None` takes that away."""
        if text is None or time.monotonic() - self._reported > _REPORT_EVERY_S:
            self._reported = time.monotonic()
            self.apply(lambda: self._table.show_progress(text))

    def reporter(self, searching: Phrase | None = None) -> ProgressListener:
        """A `progress` for the solver. It tells of compiling and, by `searching`, of the nodes."""

        def report(progress: Progress) -> None:
            if progress.stage == "compiling":
                self.report(solver.COMPILING)
            elif searching:
                self.report(searching(count=progress.nodes))

        return report

    def _run(self) -> None:
        try:
            self._work(self)
        except Exception as error:
            notice = unexpected(error)
            self.apply(lambda: self._table.say(notice))
