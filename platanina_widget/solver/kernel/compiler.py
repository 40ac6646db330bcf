"""Whether there is compiled code to run, and waiting for it without seeming to hang.

This module imports Numba only when it is asked to compile.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from ...core import Rules
from ...text import Localized
from ...text import solver as say
from ..limits import Progress, ProgressListener

Sample = Callable[[], None]
"""A small run that calls each entry point of one part of the solver."""

_POLL_SECONDS = 0.05

_lock = threading.Lock()
_compilations: dict[Sample, _Compilation] = {}


def has_numba() -> bool:
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True


def why_no_kernel(rules: Rules) -> Localized | None:
    """What keeps the compiled code from playing by these rules here, if anything does."""
    if not has_numba():
        return say.NO_NUMBA
    from .rules import KERNEL_SCOPE

    field = KERNEL_SCOPE.unknown_field(rules)
    return say.UNKNOWN_RULE(field=field) if field else None


def ensure_compiled(
    *samples: Sample,
    progress: ProgressListener | None = None,
    cancel: threading.Event | None = None,
) -> bool:
    """Wait until the samples have run. False if cancelled; the compiler then carries on alone.

    Unless the code comes from the cache, `progress` hears of the wait, or a line is printed.
    """
    began, is_announced = time.perf_counter(), False
    for compilation in map(_compilation_of, samples):
        while wait([compilation.future], _POLL_SECONDS).not_done:
            if cancel and cancel.is_set():
                return False
            if compilation.missed_cache and progress:
                progress(Progress("compiling", 0, time.perf_counter() - began))
            elif compilation.missed_cache and not is_announced:
                print(say.COMPILING.text(), flush=True)
                is_announced = True
        compilation.future.result()
    return True


class _Compilation:
    """Runs a sample in a thread of its own, where an interrupt cannot leave it half done."""

    def __init__(self, sample: Sample) -> None:
        from numba.core import event

        self._compiles = event.RecordingListener()
        executor = ThreadPoolExecutor(1, "platanina-compiler")
        self.future = executor.submit(
            event.install_listener("numba:compile", self._compiles)(sample)
        )
        executor.shutdown(wait=False)

    @property
    def missed_cache(self) -> bool:
        return bool(self._compiles.buffer)


def _compilation_of(sample: Sample) -> _Compilation:
    with _lock:
        if sample not in _compilations:
            _compilations[sample] = _Compilation(sample)
        return _compilations[sample]
