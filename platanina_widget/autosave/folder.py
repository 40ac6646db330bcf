"""The player's data folder, and writing to it without keeping a move waiting."""

from __future__ import annotations

import asyncio
import os
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import platformdirs

from ..solver.limits import IN_BROWSER

Write = Callable[[], None]

OWN_APP = "PLATANINA_OWN_APP"  # Set by the command, whose Voilà serves one player.

_FLUSH_SECONDS = 5.0
# Long enough that a gesture which waits in the browser is answered before the write.
_QUIET_SECONDS = 0.25
_LONGEST_DELAY_SECONDS = 1.0  # js/src/table/unsaved.ts keeps the moves for longer than this.
_LITE_DRIVE = Path("/drive")  # In JupyterLite, no other folder outlives the page.


def data_folder() -> Path | None:
    """`None` in an app that serves many visitors, who must not get each other's games."""
    marimo = sys.modules.get("marimo")
    is_shared_voila = "VOILA_SERVER_URL" in os.environ and OWN_APP not in os.environ
    if is_shared_voila or (marimo and marimo.app_meta().mode == "run"):
        return None
    named = os.environ.get("PLATANINA_HOME")
    if not named and IN_BROWSER and _LITE_DRIVE.is_dir():
        return _LITE_DRIVE / "kept_games"
    folder = named or platformdirs.user_data_dir("platanina_widget", appauthor=False)
    return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (this one never raises)


def is_in_memory(folder: Path) -> bool:
    """JupyterLite has a drive only with a service worker, which plain http does not allow."""
    return IN_BROWSER and not folder.is_relative_to(_LITE_DRIVE)


class ThreadWriter:
    """Writes in the background, one job at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: dict[Hashable, Write] = {}
        # Unlike a daemon thread, an executor finishes its work before Python exits.
        self._executor = ThreadPoolExecutor(1, "platanina-autosave")

    def write_later(self, key: Hashable, write: Write) -> None:
        """Call `write` later. If another with the same key comes first, only that one is called."""
        with self._lock:
            self._waiting[key] = write
        try:
            self._executor.submit(self._write, key)
        except RuntimeError:  # Python is exiting, and refuses to start a thread.
            self._write(key)

    def write_soon(self, key: Hashable, write: Write) -> None:
        """Call `write` before anything is read. A thread's writer can simply call it at once."""
        write()

    def before_reading(self) -> None:
        """Carry out any `write_soon` that is still waiting."""

    def flush(self) -> None:
        """Wait for the writes so far, unless the disk hangs."""
        with suppress(RuntimeError):
            wait([self._executor.submit(lambda: None)], _FLUSH_SECONDS)

    def _write(self, key: Hashable) -> None:
        with self._lock:
            write = self._waiting.pop(key, None)
        if write:
            write()


class IdleWriter:
    """The same for a browser, which has no threads, and where each call to a file is slow.

    It writes once the player pauses, and at least once a second during quick play.
    """

    def __init__(self) -> None:
        self._waiting: dict[Hashable, Write] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._deadline = 0.0

    def write_later(self, key: Hashable, write: Write) -> None:
        loop = asyncio.get_event_loop()
        if not self._waiting:
            self._deadline = loop.time() + _LONGEST_DELAY_SECONDS
        self._waiting[key] = write
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(min(_QUIET_SECONDS, self._deadline - loop.time()), self.flush)

    def flush(self) -> None:
        while self._waiting:
            self._waiting.pop(next(iter(self._waiting)))()

    write_soon, before_reading = write_later, flush


writer = IdleWriter() if IN_BROWSER else ThreadWriter()
