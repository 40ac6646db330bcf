"""Sharing calls out: in this process, among worker processes, or on the user's executor."""

from __future__ import annotations

import queue
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
)
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from ...core import PlataninaError
from ...core.validation import require_type, whole_number
from ...text import study as say
from .failures import described
from .workers import WorkerPool, has_processes

K = TypeVar("K")
T = TypeVar("T")

Calls = Iterator[tuple[K, Callable[[], T]]]
Finished = Generator[tuple[K, T | Exception], None, None]
"""Each call's key with what it returned, or with the error that kept it from running."""

MAX_WORKERS = 100_000

_CALLS_AHEAD_A_WORKER = 2
_CALLS_AHEAD_ELSEWHERE = 2000
_POLL_SECONDS = 0.2  # On Windows an endless wait cannot be interrupted.


class ExecutorLostError(PlataninaError):
    """The executor takes no more work."""

    def __init__(self, cause: BaseException) -> None:
        super().__init__(say.EXECUTOR_LOST(reason=described(cause)))


def read_workers(workers: object, executor: Executor | None) -> int | None:
    """How many calls run at once: by default one a core, or whatever the executor takes."""
    if executor is not None:
        require_type(executor, "executor", Executor)
    if workers is None:
        return None if executor else _core_count()
    count = whole_number(workers, "workers", 1, MAX_WORKERS)
    if count > 1 and executor is None and not has_processes():
        raise PlataninaError(say.NO_PROCESSES(workers=count))
    return count


def _core_count() -> int:
    if not has_processes():
        return 1
    import loky  # It knows of a container's quota, as the standard library does not.

    return int(loky.cpu_count())


def run_here(calls: Calls[K, T]) -> Finished[K, T]:
    for key, call in calls:
        yield key, call()


def run_beside(pool: WorkerPool, calls: Calls[K, T], workers: int | None) -> Finished[K, T]:
    """For calls that only wait for one of the pool's processes, and so can share this one."""
    with ThreadPoolExecutor(workers, "platanina-worker") as threads, pool:
        yield from run_on(threads, calls, workers)


def run_on(executor: Executor, calls: Calls[K, T], workers: int | None) -> Finished[K, T]:
    """Keep a few calls ahead of the workers, so that a million need not queue at once."""
    ahead = _CALLS_AHEAD_A_WORKER * workers if workers else _CALLS_AHEAD_ELSEWHERE
    running: dict[Future[T], K] = {}
    done: queue.SimpleQueue[Future[T]] = queue.SimpleQueue()
    has_begun = False
    try:
        while True:
            for key, call in islice(calls, ahead - len(running)):
                future = _submitted(executor, call, has_begun)
                running[future], has_begun = key, True
                future.add_done_callback(done.put)
            if not running:
                return
            future = _next_of(done)
            answer: T | Exception
            try:
                answer = future.result()
            except (BrokenExecutor, CancelledError) as error:
                raise ExecutorLostError(error) from error
            except Exception as error:
                answer = error
            yield running.pop(future), answer
    except (KeyboardInterrupt, ExecutorLostError):
        for future in list(running):
            if future.done() and not future.cancelled() and not future.exception():
                yield running.pop(future), future.result()
        raise
    finally:
        for future in running:
            future.cancel()


def _submitted(executor: Executor, call: Callable[[], T], has_begun: bool) -> Future[T]:
    try:
        return executor.submit(call)
    except Exception as error:
        # The standard library's executors raise `RuntimeError` once they have stopped.
        if has_begun or isinstance(error, RuntimeError):
            raise ExecutorLostError(error) from error
        raise PlataninaError(say.EXECUTOR_REFUSED(reason=described(error))) from error


def _next_of(done: queue.SimpleQueue[Future[T]]) -> Future[T]:
    while True:
        with suppress(queue.Empty):
            return done.get(timeout=_POLL_SECONDS)
