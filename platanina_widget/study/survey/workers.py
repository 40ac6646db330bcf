"""Sharing deals out: in this process, among worker processes, or on the user's executor."""

from __future__ import annotations

import pickle
import queue
import signal
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from itertools import islice

from ...core import PlataninaError
from ...solver.result import Solver
from ...text import study as say
from .trials import Job, Trial, failed, try_deal

Finished = Generator[tuple[Job, Trial], None, None]

_JOBS_AHEAD_A_WORKER = 2
_JOBS_AHEAD_ELSEWHERE = 2000
_POLL_SECONDS = 0.2  # On Windows an endless wait cannot be interrupted.


class ExecutorLostError(Exception):
    """The executor takes no more work. `jobs` were on their way."""

    def __init__(self, cause: BaseException, jobs: list[Job]) -> None:
        super().__init__(f"{type(cause).__name__}: {cause}")
        self.jobs = jobs


def has_processes() -> bool:
    """False in a browser, where loky is not installed."""
    return find_spec("loky") is not None


def core_count() -> int:
    """The cores that this process may use."""
    if not has_processes():
        return 1
    import loky

    return int(loky.cpu_count())


def run_here(solver: Solver, jobs: Iterator[Job], lang: str) -> Finished:
    for job in jobs:
        yield job, try_deal(solver, *job, lang)


def run_on(
    executor: Executor, solver: Solver, jobs: Iterator[Job], lang: str, workers: int | None
) -> Finished:
    """Keep a few jobs ahead of the workers, so that a million deals need not queue at once."""
    ahead = _JOBS_AHEAD_A_WORKER * workers if workers else _JOBS_AHEAD_ELSEWHERE
    portable = _portable(solver)
    running: dict[Future[Trial], Job] = {}
    done: queue.SimpleQueue[Future[Trial]] = queue.SimpleQueue()
    try:
        while True:
            for job in islice(jobs, ahead - len(running)):
                try:
                    future = executor.submit(try_deal, portable, *job, lang)
                except RuntimeError as error:  # It is broken, or has been shut down.
                    yield from _salvaged(running)
                    raise ExecutorLostError(error, [*running.values(), job]) from error
                running[future] = job
                future.add_done_callback(done.put)
            if not running:
                return
            future = _next_of(done)
            try:
                trial = future.result()
            except (BrokenExecutor, CancelledError) as error:
                yield from _salvaged(running)
                raise ExecutorLostError(error, list(running.values())) from error
            except Exception as error:
                trial = failed(error, lang)
            yield running.pop(future), trial
    except KeyboardInterrupt:
        yield from _salvaged(running)
        raise
    finally:
        for future in running:
            future.cancel()


def run_in_processes(solver: Solver, jobs: Iterator[Job], lang: str, workers: int) -> Finished:
    """A deal that kills its process takes the pool along, so its suspects are retried singly."""
    _require_portable(solver)
    while True:
        try:
            yield from _in_new_pool(solver, jobs, lang, workers)
        except ExecutorLostError as lost:
            for suspect in lost.jobs:
                try:
                    yield from _in_new_pool(solver, iter([suspect]), lang, 1)
                except ExecutorLostError:
                    yield suspect, Trial("unknown", error=say.WORKER_DIED.text(lang))
        else:
            return


def _in_new_pool(solver: Solver, jobs: Iterator[Job], lang: str, workers: int) -> Finished:
    import loky

    # Jupyter interrupts the whole process group, but it is the survey that decides what stops.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    pool = loky.ProcessPoolExecutor(workers, initializer=signal.signal, initargs=deaf)
    try:
        yield from run_on(pool, solver, jobs, lang, workers)
    finally:
        pool.shutdown(kill_workers=True)


def _next_of(done: queue.SimpleQueue[Future[Trial]]) -> Future[Trial]:
    while True:
        with suppress(queue.Empty):
            return done.get(timeout=_POLL_SECONDS)


def _salvaged(running: dict[Future[Trial], Job]) -> Finished:
    for future in list(running):
        if future.done() and not future.cancelled() and not future.exception():
            yield running.pop(future), future.result()


def _portable(solver: Solver) -> Solver:
    """A solver that plain `pickle` can send although it was defined in a cell."""
    if not has_processes():
        return solver
    from loky import wrap_non_picklable_objects

    wrapped: Solver = wrap_non_picklable_objects(partial(solver), keep_wrapper=False)
    return wrapped


def _require_portable(solver: Solver) -> None:
    try:
        pickle.dumps(_portable(solver))
    except Exception as error:
        raise PlataninaError(say.NOT_PORTABLE(reason=str(error))) from error
