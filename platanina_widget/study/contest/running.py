"""Holding a contest."""

from __future__ import annotations

import secrets
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Any

from ...core import PlataninaError
from ...core.files import FilePath
from ...core.validation import as_language, quoted, real_number, require_type
from ...solver.solve import solve
from ...text import Localized
from ...text import contest as say
from ..arguments import Positions, read_positions, require_solver
from ..batch.executors import read_workers, run_beside, run_here, run_on
from ..batch.failures import described
from ..batch.fingerprint import digest_of, fingerprint
from ..batch.portable import Portable
from ..batch.progress import Stop, progress_bar
from ..batch.workers import WorkerPool, has_processes
from .attempts import Attempt, Terms, attempt
from .file import ContestFile, Job, Plan
from .results import Contest, unchecked_claims

MEMORY_LIMIT = 2_000_000_000

_LEAST_MEMORY = 100_000_000
_CHECKING_SECONDS = 10.0


def contest(
    solvers: Mapping[str, Callable[[Any], Any]],
    cases: Positions,
    *,
    time_limit: float = 10.0,
    fair: bool = False,
    progress: bool = True,
    memory_limit: int = MEMORY_LIMIT,
    executor: Executor | None = None,
    workers: int | None = None,
    path: FilePath | None = None,
    lang: str | None = None,
) -> Contest:
    """Run each named solver on each position, check its answers, and rank them.

    With `fair=True` an entry is a function from a `View` to a move, or to `None` to give up.
    Each runs in a process of its own, which is ended at the limits: seconds and bytes for a case.
    That guards against mistakes, and is no sandbox: an entry can do whatever you can.

    With `path`, each row is saved as it is finished, and is not done again unless its entry has
    changed. An interrupt returns what was finished.
    """
    _require_entries(solvers)
    require_type(fair, "fair", bool)
    require_type(progress, "progress", bool)
    terms = Terms(
        real_number(time_limit, "time_limit", 0.001, 1_000_000),
        int(real_number(memory_limit, "memory_limit", _LEAST_MEMORY, 10**15)),
        fair,
    )
    entries = {name: digest_of(fingerprint(each)) if path else "" for name, each in solvers.items()}
    plan = Plan(terms, entries, read_positions(cases, "cases"))
    workers = read_workers(workers, executor)
    run = _Run(plan, path, executor, workers, progress, as_language(lang))
    jobs = [(name, case) for name in solvers for case in dict.fromkeys(plan.cases.values())]
    if run.file and not (run.file.is_current and Contest(plan, run.attempts).is_complete):
        run.file.begin()
    with (stop := Stop(say.INTERRUPTED)):
        run.attempt_all(say.RUNNING, jobs, dict(solvers.items()), terms)
        if claims := unchecked_claims(plan, run.attempts):
            seconds = max(terms.time_limit, _CHECKING_SECONDS)
            ours = {None: partial(solve, time_limit=seconds)}
            roomy = Terms(2 * seconds, max(terms.memory_limit, MEMORY_LIMIT), fair=False)
            run.attempt_all(say.CHECKING, [(None, case) for case in claims], ours, roomy)
    return Contest(plan, run.attempts, stop.reason, lang and as_language(lang), has_processes())


def _require_entries(solvers: object) -> None:
    if not isinstance(solvers, Mapping) or not solvers:
        raise PlataninaError(say.NOT_ENTRIES(value=quoted(solvers)))
    for name, solver in solvers.items():
        if not isinstance(name, str) or not name:
            raise PlataninaError(say.NOT_A_NAME(value=quoted(name)))
        require_solver(solver, f"solvers[{quoted(name)}]")


def _in_turn(jobs: Iterable[Job], under_way: Counter[str | None]) -> Iterator[Job]:
    """Always a job of an entry with the fewest under way, so that most need only one process."""
    waiting: dict[str | None, deque[Job]] = {}
    for job in jobs:
        waiting.setdefault(job[0], deque()).append(job)
    while waiting:
        name = min(waiting, key=under_way.__getitem__)
        under_way[name] += 1
        yield waiting[name].popleft()
        if not waiting[name]:
            del waiting[name]


class _Run:
    def __init__(
        self,
        plan: Plan,
        path: FilePath | None,
        executor: Executor | None,
        workers: int | None,
        progress: bool,
        lang: str,
    ) -> None:
        self.file = None if path is None else ContestFile(path, plan)
        self.attempts = dict(self.file.earlier) if self.file else {}
        self._executor, self._workers, self._progress, self._lang = (
            executor,
            workers,
            progress,
            lang,
        )
        self._id = secrets.token_hex(8)  # A cluster must not reuse another contest's processes.

    def attempt_all(
        self, title: Localized, jobs: Sequence[Job], solvers: Mapping[Any, Any], terms: Terms
    ) -> None:
        pool, lang = WorkerPool(), self._lang
        entries = {name: Portable(solver) for name, solver in solvers.items()}
        for name, entry in entries.items():
            self._fail_if_unsendable(entry, (job for job in jobs if job[0] == name))
        left = [job for job in jobs if job not in self.attempts]
        under_way: Counter[str | None] = Counter()
        calls = (
            (
                (name, case),
                partial(attempt, pool, (self._id, name), entries[name], case, terms, lang),
            )
            for name, case in (left if self._executor else _in_turn(left, under_way))
        )
        if self._executor:
            finished = run_on(self._executor, calls, self._workers)
        else:
            finished = (
                run_beside(pool, calls, self._workers) if has_processes() else run_here(calls)
            )
        done = len(jobs) - len(left)
        with closing(finished), progress_bar(title, lang, self._progress, len(jobs), done) as bar:
            for job, answer in finished:
                if isinstance(answer, Exception):
                    # It is not the entry's fault, so it is left out of the file and tried again.
                    self.attempts[job] = Attempt("error", error=described(answer, lang))
                else:
                    self._keep(job, answer)
                under_way[job[0]] -= 1
                bar.update()

    def _fail_if_unsendable(self, entry: Portable, jobs: Iterable[Job]) -> None:
        try:
            if has_processes():
                _ = entry.pickled
        except Exception as error:
            failed = Attempt("error", error=say.NOT_SENT(error=str(error)).text(self._lang))
            for job in jobs:
                if job not in self.attempts:
                    self._keep(job, failed)

    def _keep(self, job: Job, finished: Attempt) -> None:
        self.attempts[job] = finished
        if self.file:
            self.file.add(job, finished)
