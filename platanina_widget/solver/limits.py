"""What bounds a search, and how a running one is watched."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ..core import PlataninaError
from ..core.validation import as_seconds, quoted, require_type, whole_number
from ..text import solver

MEMORY_LIMIT = 800_000_000
MAX_WORKERS = 64
_UNLIMITED = 2**62


@dataclass(frozen=True)
class Progress:
    """How far `solve` has got. `seconds` counts from the start of the stage."""

    stage: Literal["compiling", "searching"]
    nodes: int
    seconds: float


ProgressListener = Callable[[Progress], object]


@dataclass(frozen=True)
class Limits:
    """The checked arguments of `solve`. A limit that was not set is out of reach."""

    seconds: float
    nodes: int
    memory: int
    workers: int
    progress: ProgressListener | None
    cancel: threading.Event


def read_limits(
    time_limit: object,
    node_limit: object,
    memory_limit: object,
    workers: object,
    progress: ProgressListener | None,
    cancel: threading.Event | None,
) -> Limits:
    require_listener(progress)
    if cancel is not None:
        require_type(cancel, "cancel", threading.Event)
    is_endless = time_limit is None or (isinstance(time_limit, float) and time_limit == math.inf)
    return Limits(
        seconds=math.inf if is_endless else as_seconds(time_limit, "time_limit"),
        nodes=_UNLIMITED if node_limit is None else _count(node_limit, "node_limit"),
        memory=_count(memory_limit, "memory_limit"),
        workers=whole_number(workers, "workers", 1, MAX_WORKERS),
        progress=progress,
        cancel=cancel or threading.Event(),
    )


def require_listener(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise PlataninaError(solver.NOT_CALLABLE(name="progress", value=quoted(progress)))


def _count(value: object, name: str) -> int:
    """A positive whole number, which may be written as 1e6."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return whole_number(value, name, 1, _UNLIMITED)
