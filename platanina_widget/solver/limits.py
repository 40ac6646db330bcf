"""What bounds a search, and how a running one is watched."""

from __future__ import annotations

import math
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from ..core import PlataninaError
from ..core.validation import as_seconds, quoted, require_type, whole_number
from ..text import solver

IN_BROWSER = sys.platform == "emscripten"

# A page has 4 GB at most, never gives memory back, and may run several searches at once.
MEMORY_LIMIT = 400_000_000 if IN_BROWSER else 800_000_000
MAX_WORKERS = 64
UNLIMITED = 2**62

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    """How far `solve` has got. `seconds` counts from the start of the stage.

    `share` is a rough estimate of how much of the compiling is done, from 0 to 1.
    """

    stage: Literal["compiling", "searching"]
    nodes: int
    seconds: float
    share: float = field(default=0.0, repr=False)


ProgressListener = Callable[[Progress], object]

Slices = Generator[Progress | None, None, T]
"""Work that pauses many times a second, so that its caller can do other things or drop it."""


def at_once(outcome: T) -> Slices[T]:
    """Wrap a finished value as work that takes no slices."""
    yield from ()
    return outcome


def run_slices(slices: Slices[T], progress: ProgressListener | None = None) -> T:
    """Run the work to its end. Without `progress`, a wait for the compiler is printed."""
    is_announced = False
    with closing(slices), passing_interrupts():
        while True:
            try:
                report = next(slices)
            except StopIteration as end:
                outcome: T = end.value
                return outcome
            if report and progress:
                progress(report)
            elif report and report.stage == "compiling" and not is_announced:
                print(solver.COMPILING.text(), flush=True)
                is_announced = True


@contextmanager
def passing_interrupts() -> Iterator[None]:
    """Restore a `KeyboardInterrupt` that Numba has turned into a `SystemError`."""
    try:
        yield
    except SystemError as error:
        cause: BaseException | None = error
        while cause and not isinstance(cause, KeyboardInterrupt):
            cause = cause.__cause__ or cause.__context__
        if cause:
            raise KeyboardInterrupt from None
        raise


@dataclass(frozen=True)
class Limits:
    """The checked arguments of `solve`. A limit that was not set is too large to be reached."""

    seconds: float = math.inf
    nodes: int = UNLIMITED
    memory: int = MEMORY_LIMIT
    workers: int = 1
    cancel: threading.Event = field(default_factory=threading.Event)


def read_limits(
    time_limit: object,
    node_limit: object,
    memory_limit: object,
    workers: object,
    cancel: threading.Event | None,
) -> Limits:
    if cancel is not None:
        require_type(cancel, "cancel", threading.Event)
    return Limits(
        seconds=read_seconds(time_limit),
        nodes=UNLIMITED if node_limit is None else _count(node_limit, "node_limit"),
        memory=_count(memory_limit, "memory_limit"),
        workers=whole_number(workers, "workers", 1, MAX_WORKERS),
        cancel=cancel or threading.Event(),
    )


def read_seconds(time_limit: object) -> float:
    is_endless = time_limit is None or (isinstance(time_limit, float) and time_limit == math.inf)
    return math.inf if is_endless else as_seconds(time_limit, "time_limit")


def require_listener(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise PlataninaError(solver.NOT_CALLABLE(name="progress", value=quoted(progress)))


def require_callable(function: object, name: str) -> None:
    if not callable(function):
        raise PlataninaError(solver.NOT_A_FUNCTION(name=name, value=quoted(function)))


def _count(value: object, name: str) -> int:
    """A positive whole number, which may be written as 1e6."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return whole_number(value, name, 1, UNLIMITED)
