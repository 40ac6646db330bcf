"""Our solver: the way in to the compiled search, and the way round it where there is none."""

from __future__ import annotations

import threading

from ..core import Position
from ..core.position import require_position
from ..core.validation import require_type
from ..text import Series, solver
from .limits import MEMORY_LIMIT, Limits, Listener, read_limits, require_listener
from .result import Result, result_of
from .teaching import best_first

# A generous guess at what the teaching solver keeps of a position.
_PYTHON_BYTES_A_NODE = 2000


def solve(
    position: Position,
    *,
    time_limit: float | None = 10.0,
    node_limit: int | None = None,
    memory_limit: int = MEMORY_LIMIT,
    workers: int = 1,
    trace: bool = False,
    progress: Listener | None = None,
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
    if not has_numba():
        return _solve_in_python(position, limits, trace)

    from .search.crew import run_crew
    from .search.loading import load

    if not load(limits.progress, limits.cancel):
        return Result("unknown", nodes=0, seconds=0.0, reason=solver.CANCELLED)
    return result_of(run_crew(position, limits, trace), position)


def warm_up(*, progress: Listener | None = None) -> None:
    """Compile the solver now, so that no later `solve` on this machine has to wait for it."""
    require_listener(progress)
    if has_numba():
        from .search.loading import load

        load(progress, threading.Event())


def has_numba() -> bool:
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True


def _solve_in_python(position: Position, limits: Limits, trace: bool) -> Result:
    if limits.cancel.is_set():
        return Result("unknown", nodes=0, seconds=0.0, reason=solver.CANCELLED)
    node_limit = max(1, min(limits.nodes, limits.memory // _PYTHON_BYTES_A_NODE))
    result = best_first(position, node_limit=node_limit, time_limit=limits.seconds, trace=trace)
    reasons = [result._reason] if result._reason else []
    return result.with_reason(Series([*reasons, solver.WITHOUT_NUMBA], separator=" "))
