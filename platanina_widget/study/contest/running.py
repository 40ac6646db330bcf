"""Holding a contest."""

from __future__ import annotations

import os
import secrets
import sys
import warnings
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

from ...core import PlataninaError
from ...core.files import FilePath, as_path
from ...core.validation import as_language, one_of, quoted, real_number, require_type
from ...solver.informed import a_star
from ...solver.solve import solve
from ...text import Localized, Series
from ...text import contest as say
from ...text.puzzles import NO_RESULTS_FILE
from ..arguments import Positions, read_labeled, read_positions
from ..batch.failures import described
from ..batch.imports import installed_packages
from ..batch.journal import digest_of, release
from ..batch.runner import Runner
from ..batch.snapshots import Snapshot
from ..batch.workers import HAS_PROCESSES
from ..markup import printable
from ..puzzles.puzzle import Puzzle
from .answers import grade_answers
from .attempts import Attempt, Entry, Terms
from .download import HandIn, is_download, read_download, read_hand_in, unused
from .file import CHECKER, RANKINGS, SHORTEST, ContestFile, EntryAndCase, Label, Lineup, Origin
from .results import Contest, checks_left
from .submissions import Submission, Work

MEMORY_LIMIT = 2_000_000_000

_LEAST_MEMORY = 100_000_000
_CHECKING_SECONDS = 10.0


def contest(
    solvers: Mapping[str, Callable[[Any], Any] | FilePath] | FilePath,
    cases: Positions | Iterable[Puzzle] | Mapping[Label, Puzzle],
    *,
    function: str = "solve",
    rank_by: str = "solved",
    time_limit: float = 10.0,
    fair: bool = False,
    progress: bool = True,
    memory_limit: int = MEMORY_LIMIT,
    executor: Executor | None = None,
    workers: int | None = None,
    path: FilePath | None = None,
    lang: str | None = None,
) -> Contest:
    """Run each entry on each position, check its answers, and rank the entries.

    `solvers` is a folder or a zip with each student's work, as Moodle, Canvas or Teams gives it, in
    which `function` is called. Or it maps names to functions, or to students' files and folders.
    `rank_by` is "solved", "shortest", "nodes" or "cards_home".

    With `fair=True` an entry is a function from a `View` to a move, or to `None` to give up.
    Each runs in a process of its own, which is ended at the limits: seconds and bytes for a case.
    That guards against mistakes, and is no sandbox: an entry can do whatever you can.

    With `path`, each row is saved as it is finished, and is not done again while its entry stays
    the same. An interrupt returns what was finished.

    If the `cases` are puzzles, the students' files of answers are graded, and no code is run.
    """
    labeled_cases = read_labeled(cases, "cases")
    if any(isinstance(each, Puzzle) for each in labeled_cases.values()):
        for each in labeled_cases.values():
            require_type(each, "cases", Puzzle)
        if path is not None:
            raise PlataninaError(NO_RESULTS_FILE)
        # Puzzles are numbered from 1, as they are on the table and on a worksheet.
        numbered: dict[Label, Puzzle] = dict(enumerate(labeled_cases.values(), 1))
        puzzles = labeled_cases if isinstance(cases, Mapping) else numbered
        return grade_answers(solvers, puzzles, lang and as_language(lang))
    require_type(function, "function", str)
    require_type(fair, "fair", bool)
    terms = Terms(
        real_number(time_limit, "time_limit", 0.001, 1_000_000),
        int(real_number(memory_limit, "memory_limit", _LEAST_MEMORY, 10**15)),
        fair,
    )
    runner = Runner(workers, executor, progress, lang, say.INTERRUPTED, needs_processes=True)
    sources, origins, notes = _read_entries(solvers, function)
    environment = release(), sys.version, installed_packages()
    digests = {
        name: digest_of((source.digest or secrets.token_hex(), environment))
        for name, source in sources.items()
    }
    ranking = one_of(rank_by, "rank_by", RANKINGS)
    lineup = Lineup(terms, digests, read_positions(labeled_cases, "cases"), ranking, origins)
    run = _Run(lineup, path, runner)
    labeled = [(name, case) for name in sources for case in lineup.cases.values()]
    if reused := sum(job in run.attempts for job in labeled):
        notes.append(say.REUSED(count=reused, total=len(labeled)))
    run.attempt_all(say.RUNNING, list(dict.fromkeys(labeled)), sources, terms)
    if checks := checks_left(lineup, run.attempts):
        seconds = max(terms.time_limit, _CHECKING_SECONDS)
        ours = {
            CHECKER: Snapshot(partial(solve, time_limit=seconds)),
            SHORTEST: Snapshot(partial(a_star, node_limit=None, time_limit=seconds)),
        }
        roomy = Terms(2 * seconds, max(terms.memory_limit, MEMORY_LIMIT), fair=False)
        run.attempt_all(say.CHECKING, checks, ours, roomy)
    stopped = runner.stopped or run.failure
    return Contest(lineup, run.attempts, stopped, lang and runner.lang, HAS_PROCESSES, notes)


def _read_entries(
    solvers: object, function: str
) -> tuple[dict[str, Snapshot | Submission], dict[str, Origin], list[Localized]]:
    """Each entry as it is now, the file that it comes from, and what the report must say."""
    given, notes = _read_solvers(solvers)
    sources: dict[str, Snapshot | Submission] = {}
    origins: dict[str, Origin] = {}
    for student, solver in given.items():
        if callable(solver):
            sources[student] = copy = Snapshot(solver)
            notes += copy.caveats(student, is_here=not HAS_PROCESSES)
            continue
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Parsing may warn of a student's code.
            pick, rivals = Work(solver[0], function, class_folder=solver[1]).entries()
        for each in (pick, *rivals):
            file = printable(str(each.main))
            name = student if each is pick else unused(f"{student} ({file})", {**given, **sources})
            sources[name] = each
            origins |= {name: Origin(student, file)} if each.main else {}
    return sources, origins, notes


def _read_solvers(
    solvers: object,
) -> tuple[dict[str, Callable[[Any], Any] | tuple[HandIn, Path]], list[Localized]]:
    """For each name, a function, or a hand-in with the folder that holds the whole class."""
    if isinstance(solvers, str | os.PathLike) and is_download(download := as_path(solvers)):
        hand_ins, others = read_download(download)
        notes: list[Localized] = [say.NOT_SUBMISSIONS(files=Series(others))] * bool(others)
        return {name: (hand_in, download) for name, hand_in in hand_ins.items()}, notes
    if not isinstance(solvers, Mapping) or not solvers:
        raise PlataninaError(say.NOT_ENTRIES(value=quoted(solvers)))
    given: dict[str, Callable[[Any], Any] | tuple[HandIn, Path]] = {}
    for name, solver in solvers.items():
        if not isinstance(name, str) or not name:
            raise PlataninaError(say.NOT_A_NAME(value=quoted(name)))
        if callable(solver):
            given[name] = solver
        elif isinstance(solver, str | os.PathLike) and (path := as_path(solver)).exists():
            given[name] = read_hand_in(path), path.absolute().parent
        else:
            raise PlataninaError(say.NOT_AN_ENTRY(name=quoted(name), value=quoted(solver)))
    return given, []


def _in_turn(
    jobs: Iterable[EntryAndCase], under_way: Counter[str | None]
) -> Iterator[EntryAndCase]:
    """Order the jobs so that the entry with the fewest running goes next.

    Most entries then need only one process.
    """
    waiting: dict[str | None, deque[EntryAndCase]] = {}
    for job in jobs:
        waiting.setdefault(job[0], deque()).append(job)
    while waiting:
        name = min(waiting, key=under_way.__getitem__)
        under_way[name] += 1
        yield waiting[name].popleft()
        if not waiting[name]:
            del waiting[name]


class _Run:
    """One contest in progress. A job that our own code fails on gets no row, but a `failure`."""

    def __init__(self, lineup: Lineup, path: FilePath | None, runner: Runner) -> None:
        self._runner = runner
        self._file = file = None if path is None else ContestFile(path, lineup)
        earlier = file.earlier if file else {}
        self.attempts = {job: each for job, each in earlier.items() if each.is_reusable}
        self.failure: Localized | None = None
        if file and not (file.is_current and Contest(lineup, self.attempts).is_complete):
            file.begin()

    def attempt_all(
        self,
        title: Localized,
        jobs: Sequence[EntryAndCase],
        sources: Mapping[Any, Any],
        terms: Terms,
    ) -> None:
        entries = {name: Entry(source) for name, source in sources.items()}
        left = [job for job in jobs if job not in self.attempts]
        under_way: Counter[str | None] = Counter()

        def keep(job: EntryAndCase, answer: Attempt | Exception) -> None:
            under_way[job[0]] -= 1
            if isinstance(answer, Exception):
                self.failure = say.OUR_FAILURE(error=described(answer, self._runner.lang))
                return
            self.attempts[job] = answer
            if self._file:
                self._file.add(job, answer)

        ordered = left if self._runner.executor else _in_turn(left, under_way)
        calls = ((job, partial(entries[job[0]].attempt, job[1], terms)) for job in ordered)
        self._runner.run(title, calls, keep, len(jobs), len(jobs) - len(left))
