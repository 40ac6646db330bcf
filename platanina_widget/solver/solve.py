"""`solve`: the compiled search or, where that cannot run, the best-first teaching solver."""

from __future__ import annotations

import threading

from ..core import Position
from ..core.position import require_position
from ..core.validation import require_type
from ..text import Localized, Series, solver
from .kernel.compiler import ensure_compiled, why_no_kernel
from .limits import MEMORY_LIMIT, Limits, ProgressListener, read_limits
from .result import Result, result_of
from .teaching import best_first

# A generous guess at what the teaching solver keeps of a position.
_PYTHON_BYTES_A_NODE = 2000

_CANCELLED = Result(
    "unknown", nodes=0, seconds=0.0, reason=solver.CANCELLED, reason_code="cancelled"
)


def solve(
    position: Position,
    *,
    time_limit: float | None = 10.0,
    node_limit: int | None = None,
    memory_limit: int = MEMORY_LIMIT,
    workers: int = 1,
    trace: bool = False,
    progress: ProgressListener | None = None,
    cancel: threading.Event | None = None,
) -> Result:
    """Find a win, or prove that there is none. The solver sees every card.

    "winnable" comes with a line that the engine has replayed, and "unwinnable" with a reason.
    A search that meets a limit (seconds, positions or bytes) or is cancelled says "unknown".
    With `time_limit=None` and one worker, the result is the same every time.

    `progress` is called with a `Progress` many times a second, and `cancel.set()` ends the search
    from any thread. The first call ever compiles the search, which `time_limit` does not count.
    """
    require_position(position)
    require_type(trace, "trace", bool)
    limits = read_limits(time_limit, node_limit, memory_limit, workers, progress, cancel)
    if obstacle := why_no_kernel(position.rules):
        return _solve_in_python(position, limits, trace, obstacle)

    from .search.portfolio import run_portfolio, sample_search

    if not ensure_compiled(sample_search, progress=limits.progress, cancel=limits.cancel):
        return _CANCELLED
    return result_of(run_portfolio(position, limits, trace), position)


def _solve_in_python(position: Position, limits: Limits, trace: bool, cause: Localized) -> Result:
    if limits.cancel.is_set():
        return _CANCELLED
    node_limit = max(1, min(limits.nodes, limits.memory // _PYTHON_BYTES_A_NODE))
    result = best_first(position, node_limit=node_limit, time_limit=limits.seconds, trace=trace)
    sentences = [result.message, solver.BEST_FIRST_INSTEAD(cause=cause)]
    reason = Series([sentence for sentence in sentences if sentence], separator=" ")
    return result.with_reason(reason, result.reason_code)
