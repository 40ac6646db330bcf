"""Running the calls of a survey or a contest: here, in worker processes, or on an executor."""

from __future__ import annotations

import math
import os
import queue
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
)
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from ...core import PlataninaError, SaveFileError
from ...core.validation import as_language, require_type, whole_number
from ...text import Localized, in_both_languages
from ...text import study as say
from ..progress import progress_bar
from .failures import described
from .workers import HAS_PROCESSES, CannotRunError, WorkerPool

K = TypeVar("K")
T = TypeVar("T")

Calls = Iterator[tuple[K, Callable[[WorkerPool], T]]]
"""Each job with the call that does it. The call may borrow a worker process from the pool."""

MAX_WORKERS = 100_000

_CALLS_AHEAD_A_WORKER = 2
_CALLS_AHEAD_ELSEWHERE = 2000
_POLL_SECONDS = 0.2  # On Windows an endless wait cannot be interrupted.
_CPU_QUOTAS = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


class Runner:
    """An interrupt, a lost executor or a failed write stops it for good, and sets `stopped`.

    It `is_here` if it makes the calls one by one in this thread.
    """

    def __init__(
        self,
        workers: object,
        executor: Executor | None,
        progress: bool,
        lang: str | None,
        interrupted: Localized,
        needs_processes: bool = False,
    ) -> None:
        require_type(progress, "progress", bool)
        if executor is not None:
            require_type(executor, "executor", Executor)
        self.workers = None if executor else _count_cores()
        if workers is not None:
            self.workers = whole_number(workers, "workers", 1, MAX_WORKERS)
        if self.workers != 1 and executor is None and not HAS_PROCESSES:
            raise PlataninaError(say.NO_PROCESSES(workers=self.workers))
        self.executor, self.lang = executor, as_language(lang)
        self.is_here = not executor and (
            not HAS_PROCESSES if needs_processes else self.workers == 1
        )
        self.stopped: Localized | None = None
        self._progress, self._interrupted = progress, interrupted

    def run(
        self,
        title: Localized,
        jobs: Calls[K, T],
        keep: Callable[[K, T | Exception], None],
        total: int,
        done: int = 0,
        leave: bool = True,
    ) -> None:
        """Give `keep` each job's answer, or the error that kept the job from running."""
        if self.stopped or done == total:
            return
        try:
            bar = progress_bar(title, self.lang, self._progress, total, done, leave=leave)
            with closing(self._answer(jobs)) as answers, bar as shown:
                for key, answer in answers:
                    keep(key, answer)
                    shown.update()
        except KeyboardInterrupt:
            self.stopped = self._interrupted
        except (CannotRunError, SaveFileError) as error:
            self.stopped = in_both_languages(error)

    def _answer(self, jobs: Calls[K, T]) -> Generator[tuple[K, T | Exception], None, None]:
        pool = WorkerPool()
        calls = ((key, partial(work, pool)) for key, work in jobs)
        # Our own threads only wait for the pool's processes.
        with ThreadPoolExecutor(self.workers, "platanina-worker") as threads, pool:
            if self.is_here:
                yield from ((key, call()) for key, call in calls)
            else:
                yield from _run_on(self.executor or threads, calls, self.workers)


def _count_cores() -> int:
    if not HAS_PROCESSES:
        return 1
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    for files in _CPU_QUOTAS:  # A container may get only a share of the machine's cores.
        with suppress(OSError, ValueError):
            text = " ".join(Path("/sys/fs/cgroup", file).read_text("ascii") for file in files)
            quota, period = map(int, text.split())
            if count and quota > 0:
                count = min(count, math.ceil(quota / period))
    return count or 1


def _run_on(
    executor: Executor, calls: Iterator[tuple[K, Callable[[], T]]], workers: int | None
) -> Iterator[tuple[K, T | Exception]]:
    """Keep a few calls ahead of the workers, so that a million need not queue at once."""
    ahead = _CALLS_AHEAD_A_WORKER * workers if workers else _CALLS_AHEAD_ELSEWHERE
    running: dict[Future[T], K] = {}
    done: queue.SimpleQueue[Future[T]] = queue.SimpleQueue()
    has_begun = False
    try:
        while True:
            for key, call in islice(calls, ahead - len(running)):
                future = _submit(executor, call, has_begun)
                running[future], has_begun = key, True
                future.add_done_callback(done.put)
            if not running:
                return
            with suppress(queue.Empty):
                future = done.get(timeout=_POLL_SECONDS)
                yield running.pop(future), _answer_of(future)
    except (KeyboardInterrupt, CannotRunError):
        for future in list(running):
            if future.done() and not future.cancelled() and not future.exception():
                yield running.pop(future), future.result()
        raise
    finally:
        for future in running:
            future.cancel()


def _submit(executor: Executor, call: Callable[[], T], has_begun: bool) -> Future[T]:
    try:
        return executor.submit(call)
    except Exception as error:
        # The standard library's executors raise `RuntimeError` once they have stopped.
        if has_begun or isinstance(error, RuntimeError):
            raise CannotRunError(say.EXECUTOR_LOST(reason=described(error))) from error
        raise PlataninaError(say.EXECUTOR_REFUSED(reason=described(error))) from error


def _answer_of(future: Future[T]) -> T | Exception:
    try:
        return future.result()
    except (BrokenExecutor, CancelledError) as error:
        raise CannotRunError(say.EXECUTOR_LOST(reason=described(error))) from error
    except CannotRunError:
        raise
    except Exception as error:
        return error
