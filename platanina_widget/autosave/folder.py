"""The player's data folder, and writing to it without keeping a move waiting."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import platformdirs

_FLUSH_SECONDS = 5.0
_LITE_DRIVE = Path("/drive")  # In JupyterLite, no other folder outlives the page.

_lock = threading.Lock()
_waiting: dict[Path, Callable[[], None]] = {}
# Unlike a daemon thread, an executor finishes its work before Python exits.
_writer = ThreadPoolExecutor(1, "platanina-autosave")


def data_folder() -> Path | None:
    """`None` in an app that serves many visitors, who must not get each other's games."""
    marimo = sys.modules.get("marimo")
    if "VOILA_SERVER_URL" in os.environ or (marimo and marimo.app_meta().mode == "run"):
        return None
    named = os.environ.get("PLATANINA_HOME")
    if not named and sys.platform == "emscripten" and _LITE_DRIVE.is_dir():
        return _LITE_DRIVE / "kept_games"
    folder = named or platformdirs.user_data_dir("platanina_widget", appauthor=False)
    return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (this one never raises)


def write_later(path: Path, write: Callable[[], None]) -> None:
    """Call `write` in the background, unless a later one for the same file overtakes it."""
    with _lock:
        _waiting[path] = write
    try:
        _writer.submit(_write, path)
    except RuntimeError:  # Pyodide has no threads, and none starts while Python exits.
        _write(path)


def flush() -> None:
    """Wait for the writes so far, unless the disk hangs."""
    with suppress(RuntimeError):
        wait([_writer.submit(lambda: None)], _FLUSH_SECONDS)


def _write(path: Path) -> None:
    with _lock:
        write = _waiting.pop(path, None)
    if write:
        write()
