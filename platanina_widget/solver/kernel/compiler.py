"""Whether there is compiled code to run, and waiting for it without seeming to hang.

This module imports Numba only when it is asked to compile.
"""

from __future__ import annotations

import atexit
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from importlib.util import find_spec

from ...core import Rules
from ...text import Localized
from ...text import solver as say
from ..limits import Progress, Slices, run_slices

Sample = Callable[[], None]
"""Imports one part of the solver, and calls each of its entry points."""

_Context = Callable[[], AbstractContextManager[object]]

_POLL_SECONDS = 0.05
_NICENESS = 5

_lock = threading.Lock()
_compilations: dict[Sample, _Compilation] = {}
_head_starts: dict[Sample, subprocess.Popen[bytes] | None] = {}
_announced: set[str] = set()
_obstacles: ContextVar[list[Localized | None] | None] = ContextVar("obstacles", default=None)
_around_waits: ContextVar[_Context] = ContextVar("around_waits", default=nullcontext)


def why_no_kernel(
    rules: Rules, *samples: Sample, cancel: threading.Event | None = None
) -> Slices[Localized | None]:
    """Wait until the samples have run, or find what keeps compiled code from playing this game.

    If the wait is cancelled, the compiler carries on alone.
    """
    obstacle = (yield from _wait_for(_import_kernel, cancel)) if _has_numba() else say.NO_NUMBA
    obstacle = obstacle or _unknown_rule(rules)
    for sample in samples:
        obstacle = obstacle or (yield from _wait_for(sample, cancel))
    if obstacle is not say.CANCELLED:
        if (noted := _obstacles.get()) is not None:
            noted.append(obstacle)
        elif obstacle:
            announce_fallback(say.FALLBACK(cause=obstacle).text())
    return obstacle


@contextmanager
def noting_obstacles(noted: list[Localized | None]) -> Iterator[None]:
    """Collect the answers of `why_no_kernel`, for a caller that tells of a fallback itself."""
    token = _obstacles.set(noted)
    try:
        yield
    finally:
        _obstacles.reset(token)


@contextmanager
def around_waits(context: _Context) -> Iterator[None]:
    """Within the block, each wait for compiled code is spent in that context."""
    token = _around_waits.set(context)
    try:
        yield
    finally:
        _around_waits.reset(token)


def announce_fallback(text: str) -> None:
    """Once in a process. It is logged, since a warning would stop a program that forbids them."""
    if text not in _announced:
        _announced.add(text)
        logging.getLogger("platanina_widget").warning(text)


def compile_ahead(sample: Sample) -> None:
    """Have another process fill the cache: in this one, the compiler would hold the GIL."""
    with _lock:
        if sample in _compilations or sample in _head_starts:
            return
        _head_starts[sample] = None
        if not _has_numba():
            return
        script = f"import {__name__} as compiler, {sample.__module__} as part;"
        with suppress(OSError):
            process = _head_starts[sample] = subprocess.Popen(
                [sys.executable, "-c", f"{script} compiler._fill_cache(part.{sample.__name__})"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            )
            atexit.register(process.kill)


def _fill_cache(sample: Sample) -> None:
    """The other process. It prints a line if it has to compile."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    from .jit import has_cache

    if has_cache():
        run_slices(_wait_for(sample, None))


def _has_numba() -> bool:
    with suppress(ImportError):
        return find_spec("numba") is not None
    return False


def _import_kernel() -> None:
    from . import rules  # noqa: F401


def _unknown_rule(rules: Rules) -> Localized | None:
    from .rules import KERNEL_SCOPE

    field = KERNEL_SCOPE.unknown_field(rules)
    return say.UNKNOWN_RULE(field=field) if field else None


def _wait_for(sample: Sample, cancel: threading.Event | None) -> Slices[Localized | None]:
    with _around_waits.get()():
        with _lock:
            compilation = _compilations[sample] = _compilations.get(sample) or _Compilation(sample)
        began = time.perf_counter()
        while not compilation.is_done.wait(_POLL_SECONDS):
            if cancel and cancel.is_set():
                return say.CANCELLED
            seconds = time.perf_counter() - began
            yield Progress("compiling", 0, seconds) if compilation.missed_cache else None
    return compilation.failure


class _Compilation:
    """Runs a sample in a thread of its own, where an interrupt cannot leave it half done."""

    def __init__(self, sample: Sample) -> None:
        self.is_done = threading.Event()
        self.missed_cache = False
        self.failure: Localized | None = None
        try:
            threading.Thread(target=self._run, args=[sample], name="platanina-compiler").start()
        except RuntimeError:  # There are no threads.
            self._run(sample)

    def _run(self, sample: Sample) -> None:
        try:
            if head_start := _head_starts.get(sample):
                with head_start:
                    self.missed_cache = bool(head_start.stdout and head_start.stdout.readline())
            from .jit import on_compiling

            with on_compiling(lambda: setattr(self, "missed_cache", True)):
                sample()
        except Exception as error:
            first_line = str(error).strip().partition("\n")[0]
            self.failure = say.NUMBA_FAILED(error=f"{type(error).__name__}: {first_line}")
        finally:
            self.is_done.set()
