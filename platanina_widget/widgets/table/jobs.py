"""Work that runs beside the game, and lapses when it is no longer wanted."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable

from ...solver.limits import Progress
from ...text import Localized, solver
from ...text import table as say
from .desk import Desk
from .notices import Notice

_REPORT_EVERY_S = 0.25

logger = logging.getLogger("platanina_widget")


class Job:
    """Runs `work(job)` in a thread of its own. Nothing reaches the desk once it is cancelled."""

    def __init__(self, desk: Desk, work: Callable[[Job], None]) -> None:
        self.cancel = threading.Event()
        self._desk = desk
        self._work = work
        self._reported = 0.0

    def start(self) -> None:
        try:
            threading.Thread(target=self._run, name="platanina-search", daemon=True).start()
        except RuntimeError:  # Pyodide has no threads.
            self._run()

    def apply(self, change: Callable[[], object]) -> None:
        """Change the desk, unless the job has lapsed."""
        with self._desk.lock:
            if not self.cancel.is_set():
                with self._desk.changing():
                    change()

    def report(self, text: Localized | None) -> None:
        """Show what the job is doing, with a button to cancel it; `None` takes that away."""
        if text is None or time.monotonic() - self._reported > _REPORT_EVERY_S:
            self._reported = time.monotonic()
            self.apply(lambda: setattr(self._desk, "search", text))

    def reporter(self, searching: Callable[[int], Localized | None]) -> Callable[[Progress], None]:
        """A `progress` for the solver. `searching` words a number of positions."""

        def report(progress: Progress) -> None:
            compiling = progress.stage == "compiling"
            text = solver.COMPILING if compiling else searching(progress.nodes)
            if text is not None:
                self.report(text)

        return report

    def _run(self) -> None:
        try:
            self._work(self)
        except Exception as error:
            # An exception in a thread would never reach the notebook.
            notice = unexpected(error)
            self.apply(lambda: self._desk.say(notice))


def unexpected(error: Exception) -> Notice:
    logger.error("The table met an error", exc_info=error)
    return Notice(say.UNEXPECTED(error=repr(error)), "refusal")
