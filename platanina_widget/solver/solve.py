"""`solve`, and which engine it runs on."""

from __future__ import annotations

import threading

from ..core import Position, Rules
from ..core.position import require_position
from ..core.validation import require_type
from .engines import EngineName, engine_for
from .limits import MEMORY_LIMIT, ProgressListener, read_limits, require_listener
from .result import Result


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
    chosen = engine_for(position.rules)
    return chosen.run(chosen.solve(position, limits, trace), progress)


def engine() -> EngineName:
    """Which engine runs here: "compiled", or the much weaker "python". It compiles if need be."""
    chosen = engine_for(Rules())
    chosen.run(chosen.warm_up(only_solver=True))
    return chosen.name
