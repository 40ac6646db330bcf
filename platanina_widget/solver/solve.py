"""`solve`: the compiled search or, where that cannot run, the best-first teaching solver."""

from __future__ import annotations

import heapq
import threading
from typing import Literal

from ..core import Position, Rules
from ..core.position import require_position
from ..core.validation import require_type
from ..text import Localized, Series, solver, traces
from .kernel.compiler import why_no_kernel
from .limits import (
    MEMORY_LIMIT,
    Limits,
    Progress,
    ProgressListener,
    Slices,
    compiled_work,
    read_limits,
    require_listener,
    run_slices,
)
from .result import Result, proved, result_of
from .search_tree import SearchTree
from .teaching import work_left

Engine = Literal["compiled", "python"]

# A generous guess at what the teaching solver keeps of a position.
_PYTHON_BYTES_A_NODE = 2000
_PYTHON_SLICE_NODES = 300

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
    require_listener(progress)
    limits = read_limits(time_limit, node_limit, memory_limit, workers, cancel)
    return run_slices(solving(position, limits, trace), progress)


def engine() -> Engine:
    """Which engine runs here: "compiled", or the much weaker "python". It compiles if need be."""
    return "python" if run_slices(why_no_kernel(Rules(), load_search)) else "compiled"


def solving(position: Position, limits: Limits, trace: bool = False) -> Slices[Result]:
    if obstacle := (yield from why_no_kernel(position.rules, load_search, cancel=limits.cancel)):
        return proved((yield from _solving_in_python(position, limits, trace, obstacle)), position)

    from .search.portfolio import run_portfolio

    result = yield from run_portfolio(position, limits, trace)
    compiled_work.nodes += result.nodes or 0
    return proved(result_of(result, position), position)


def load_search() -> None:
    from .search.portfolio import sample_search

    sample_search()


def _solving_in_python(
    position: Position, limits: Limits, trace: bool, cause: Localized
) -> Slices[Result]:
    """The search of `solvers.best_first`, in slices."""
    if limits.cancel.is_set():
        return _CANCELLED
    node_limit = max(1, min(limits.nodes, limits.memory // _PYTHON_BYTES_A_NODE))
    tree = SearchTree(position, traces.BEST_FIRST, node_limit, limits.seconds, trace, work_left)
    heap, reported = [(tree.root.score, 0, tree.root)], 0
    while heap and not tree.is_over:
        for child in tree.children(heapq.heappop(heap)[-1]):
            heapq.heappush(heap, (child.score, -tree.count, child))
        if tree.count - reported >= _PYTHON_SLICE_NODES:
            reported = tree.count
            yield Progress("searching", tree.count, tree.seconds)
        if limits.cancel.is_set():
            tree.stopped = "cancelled", solver.CANCELLED
    result = tree.result()
    sentences = [result.message, solver.BEST_FIRST_INSTEAD(cause=cause)]
    reason = Series([sentence for sentence in sentences if sentence], separator=" ")
    return result.with_reason(reason, result.reason_code)
