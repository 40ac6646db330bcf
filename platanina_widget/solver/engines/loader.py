"""Loading each part of the compiled code, or compiling it, without seeming to hang."""

from __future__ import annotations

import atexit
import gc
import os
import pkgutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from ...text import Localized
from ...text import solver as say
from ..kernel.support import USES_WASM
from ..limits import Progress, Slices

Part = Callable[[], None]
"""Imports one part of the solver, and calls each of its entry points."""

_POLL_SECONDS = 0.05
_NICENESS = 5
# For an estimate of the progress. A part's last functions are its slowest, and the count varies.
_FUNCTIONS_A_PART, _MOST_SHARE_UNTIL_DONE = 100, 0.9
_FUNCTION_BEGUN, _PART_DONE = b".", b"\n"  # What another process reports.


class Loader:
    """Loads each part once, however many threads ask for it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loadings: dict[Part, _Loading] = {}
        self._head_starts: dict[Part, _Job | None] = {}
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._before_fork,
                after_in_parent=self._lock.release,
                after_in_child=self._after_fork_in_child,
            )

    def has_loaded(self, parts: Sequence[Part]) -> bool:
        loadings = map(self._loadings.get, parts)
        return all(each and each.is_done.is_set() and not each.failure for each in loadings)

    def load(
        self, parts: Sequence[Part], cancel: threading.Event | None = None, *, alone: bool = False
    ) -> Slices[Localized | None]:
        """Wait for the parts, and return why one failed if it did. A cancel ends only the wait.

        If they have to be compiled, another process takes the last one, unless `alone` is set.
        """
        began, is_compiling = time.perf_counter(), False
        for part in parts:
            with self._lock:
                if part not in self._loadings:
                    self._loadings[part] = _Loading(part, self._head_starts.get(part))
                loading = self._loadings[part]
            while not loading.is_done.wait(_POLL_SECONDS):
                if cancel and cancel.is_set():
                    return None
                is_compiling = is_compiling or any(job.is_compiling for job in self._jobs(parts))
                if not is_compiling:
                    yield None
                    continue
                if not alone:
                    self.start_ahead(parts[-1:])
                shares = [max((job.share for job in self._jobs([it])), default=0) for it in parts]
                yield Progress(
                    "compiling", 0, time.perf_counter() - began, sum(shares) / len(parts)
                )
            if loading.failure:
                return loading.failure
        return None

    def start_ahead(self, parts: Sequence[Part]) -> None:
        """Have another process fill Numba's cache: in this one, the compiler would hold the GIL.

        Any error is dropped, since a part is then simply compiled when it is needed.
        """
        with self._lock, suppress(Exception):
            parts = [it for it in parts if it not in self._loadings and it not in self._head_starts]
            if parts:
                self._head_starts.update(dict.fromkeys(parts))  # It is tried only once.
                self._head_starts.update(_compile_elsewhere(parts))

    def _jobs(self, parts: Sequence[Part]) -> list[_Job]:
        found = [*map(self._head_starts.get, parts), *map(self._loadings.get, parts)]
        return [job for job in found if job]

    def _before_fork(self) -> None:
        """A child has none of our threads, so it would wait for ever for what they have begun."""
        self._lock.acquire()
        for loading in self._loadings.values():
            loading.is_done.wait()

    def _after_fork_in_child(self) -> None:
        self._head_starts.clear()
        self._lock.release()


class _Job:
    """The work on one part, in this process or in another."""

    def __init__(self) -> None:
        self.is_done = threading.Event()
        self.missed_cache = False
        self._functions_begun = 0

    @property
    def is_compiling(self) -> bool:
        return self.missed_cache and not self.is_done.is_set()

    @property
    def share(self) -> float:
        counted = min(self._functions_begun / _FUNCTIONS_A_PART, _MOST_SHARE_UNTIL_DONE)
        return 1 if self.is_done.is_set() else counted

    def count_function(self) -> None:
        self.missed_cache = True
        self._functions_begun += 1


class _Loading(_Job):
    """Runs a part in a thread of its own, where an interrupt cannot leave it half done."""

    def __init__(self, part: Part, head_start: _Job | None) -> None:
        super().__init__()
        self.failure: Localized | None = None
        self._part, self._head_start = part, head_start
        try:
            threading.Thread(target=self._run, name="platanina-compiler", daemon=True).start()
        except RuntimeError:  # There are no threads.
            self._run()

    def _run(self) -> None:
        try:
            if self._head_start:
                self._head_start.is_done.wait()
            from ..kernel import jit

            with jit.on_compiling(self.count_function):
                self._part()
        except Exception as error:
            first_line = str(error).strip().partition("\n")[0]
            failed = say.WASM_FAILED if USES_WASM else say.NUMBA_FAILED
            self.failure = failed(error=f"{type(error).__name__}: {first_line}")
        finally:
            self.is_done.set()


def _compile_elsewhere(parts: Sequence[Part]) -> dict[Part, _Job]:
    names = [f"{part.__module__}:{part.__name__}" for part in parts]
    # `-c` puts the working folder first, where a user's random.py would hide Python's.
    script = (
        "import sys; sys.path[:] = sys.argv[1:];"
        f"import {__name__} as loader; loader._fill_cache({names})"
    )
    process = subprocess.Popen(
        [sys.executable, "-c", script, *map(str, sys.path)],
        bufsize=0,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    atexit.register(process.kill)
    jobs = {part: _Job() for part in parts}

    def follow() -> None:
        waiting = [*jobs.values()]
        with process:
            while waiting:
                if process.stdout and process.stdout.read(1) == _FUNCTION_BEGUN:
                    waiting[0].count_function()
                    for job in waiting:
                        job.missed_cache = True
                else:
                    waiting.pop(0).is_done.set()

    threading.Thread(target=follow, name="platanina-head-start", daemon=True).start()
    return jobs


def _fill_cache(names: Sequence[str]) -> None:
    """The other process. It ends at its first report that nobody is left to read."""
    reports = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Nothing else may print among the reports.

    def report(news: bytes) -> None:
        try:
            os.write(reports, news)
        except OSError:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # An interrupt is meant for the user's cell.
    gc.disable()  # Collecting takes time, and this process is soon over.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    from ..kernel.native import has_cache, on_compiling

    for name in names if has_cache() else ():
        with on_compiling(partial(report, _FUNCTION_BEGUN)):
            pkgutil.resolve_name(name)()
        report(_PART_DONE)
