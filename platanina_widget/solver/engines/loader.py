"""Loading each part of the compiled code, or compiling it, without seeming to hang."""

from __future__ import annotations

import atexit
import os
import pkgutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from ...text import Localized
from ...text import solver as say
from ..kernel.support import USES_WASM
from ..limits import Progress, Slices, run_slices

Part = Callable[[], None]
"""Imports one part of the solver, and calls each of its entry points."""

_POLL_SECONDS = 0.05
_NICENESS = 5


class Loader:
    """Loads each part once, however many threads ask for it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loadings: dict[Part, _Loading] = {}
        self._head_starts: dict[Part, subprocess.Popen[bytes] | None] = {}

    def has_loaded(self, parts: Sequence[Part]) -> bool:
        loadings = map(self._loadings.get, parts)
        return all(each and each.is_done.is_set() and not each.failure for each in loadings)

    def load(
        self, parts: Sequence[Part], cancel: threading.Event | None = None, *, alone: bool = False
    ) -> Slices[Localized | None]:
        """Wait for the parts, and return why one failed if it did. A cancel ends only the wait.

        If they have to be compiled, another process takes the last one, unless `alone` is set.
        """
        began = time.perf_counter()
        for part in parts:
            with self._lock:
                if part not in self._loadings:
                    self._loadings[part] = _Loading(part, self._head_starts.get(part))
                loading = self._loadings[part]
            while not loading.is_done.wait(_POLL_SECONDS):
                if cancel and cancel.is_set():
                    return None
                if loading.missed_cache and not alone:
                    self.start_ahead(parts[-1:])
                seconds = time.perf_counter() - began
                yield Progress("compiling", 0, seconds) if loading.missed_cache else None
            if loading.failure:
                return loading.failure
        return None

    def start_ahead(self, parts: Sequence[Part]) -> None:
        """Have another process fill Numba's cache: in this one, the compiler would hold the GIL.

        Any error is dropped, since a part is then simply compiled when it is needed.
        """
        with self._lock, suppress(Exception):
            parts = [it for it in parts if it not in self._loadings and it not in self._head_starts]
            if not parts:
                return
            self._head_starts.update(dict.fromkeys(parts))
            names = [f"{part.__module__}:{part.__name__}" for part in parts]
            # `-c` puts the working folder first, where a user's random.py would hide Python's.
            script = (
                "import sys; sys.path[:] = sys.argv[1:];"
                f"import {__name__} as loader; loader._fill_cache({names})"
            )
            process = subprocess.Popen(
                [sys.executable, "-c", script, *map(str, sys.path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            atexit.register(process.kill)
            self._head_starts.update(dict.fromkeys(parts, process))


def _fill_cache(names: Sequence[str]) -> None:
    """The other process. It prints a line if it has to compile."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    from ..kernel.native import has_cache

    if has_cache():
        run_slices(Loader().load([*map(pkgutil.resolve_name, names)], alone=True))


class _Loading:
    """Runs a part in a thread of its own, where an interrupt cannot leave it half done."""

    def __init__(self, part: Part, head_start: subprocess.Popen[bytes] | None) -> None:
        self.is_done = threading.Event()
        self.missed_cache = False
        self.failure: Localized | None = None
        self._part, self._head_start = part, head_start
        try:
            threading.Thread(target=self._run, name="platanina-compiler").start()
        except RuntimeError:  # There are no threads.
            self._run()

    def _run(self) -> None:
        try:
            if head_start := self._head_start:
                with suppress(Exception), head_start:
                    self.missed_cache = bool(head_start.stdout and head_start.stdout.readline())
            from ..kernel import jit

            with jit.on_compiling(lambda: setattr(self, "missed_cache", True)):
                self._part()
        except Exception as error:
            first_line = str(error).strip().partition("\n")[0]
            failed = say.WASM_FAILED if USES_WASM else say.NUMBA_FAILED
            self.failure = failed(error=f"{type(error).__name__}: {first_line}")
        finally:
            self.is_done.set()
