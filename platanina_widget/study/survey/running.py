"""Setting a solver or a player to work on many deals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import combinations, product
from typing import Any

from ...core import PlataninaError, Rules, SaveFileError, deal
from ...core.files import FilePath
from ...core.rules import differing_fields
from ...core.validation import as_language, require_type, whole_number
from ...solver.fair.player import fair_player, warm_up
from ...solver.kernel.compiler import announce_fallback
from ...solver.result import Solver, result_of
from ...solver.solve import solve
from ...text import Localized
from ...text import study as say
from ...text.solver import FALLBACK
from ..arguments import Games, Seeds, read_games, read_seeds
from .file import Method, ResultsFile
from .results import Survey
from .trials import DEFAULT_SOLVER, Job, name_of, require_solver
from .workers import (
    ExecutorLostError,
    Finished,
    core_count,
    has_processes,
    run_here,
    run_in_processes,
    run_on,
)

MAX_WORKERS = 100_000


def survey(
    rules: Games,
    seeds: Seeds,
    *,
    solver: Solver | None = None,
    player: Solver | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    path: FilePath | None = None,
    progress: bool = True,
    lang: str | None = None,
) -> Survey:
    """Try every seed in every game, on all cores. A number `n` stands for the seeds 1 to `n`.

    A `solver` gives verdicts, and may leave a deal unknown; a `player` wins or loses.
    `workers=1` works in this process, and `executor` takes any `concurrent.futures.Executor`.
    With `path`, each deal is saved as it is finished, and deals found there are not done again.
    An interrupt returns what was finished.
    """
    games, seeds = _distinct(read_games(rules)), read_seeds(seeds)
    method, work = _method(solver, player)
    if executor is not None:
        require_type(executor, "executor", Executor)
    if workers is not None:
        workers = whole_number(workers, "workers", 1, MAX_WORKERS)
        if workers > 1 and executor is None and not has_processes():
            raise PlataninaError(say.NO_PROCESSES(workers=workers))
    require_type(progress, "progress", bool)
    language = as_language(lang)
    file = None if path is None else ResultsFile(path, method)

    def every_job() -> Iterator[Job]:
        # Seed by seed, so that an unfinished survey is still paired.
        return ((game, seed) for seed in seeds for game in games)

    earlier = file.earlier if file else {}
    trials = {job: earlier[job] for job in every_job() if job in earlier} if earlier else {}
    total = len(games) * len(seeds)
    jobs = (job for job in every_job() if job not in earlier)
    finished = _started(work, jobs, total - len(trials), executor, workers, language)
    stopped: Localized | None = None
    try:
        with closing(finished), _bar(say.SURVEYING, language, progress, total, len(trials)) as bar:
            for job, trial in finished:
                trials[job] = trial
                if trial.fallback:
                    announce_fallback(FALLBACK(cause=trial.fallback).text(language))
                # A failed deal is left out of the file, so that the next run tries it again.
                if file and not trial.error:
                    file.add(job, trial)
                bar.update()
    except KeyboardInterrupt:
        stopped = say.INTERRUPTED
    except ExecutorLostError as error:
        stopped = say.EXECUTOR_LOST(reason=str(error))
    except SaveFileError as error:
        stopped = error
    in_order = {job: trials[job] for job in every_job() if job in trials}
    return Survey(games, method, in_order, total, stopped, lang and language)


def find_seed(
    *,
    winnable_in: Games = (),
    unwinnable_in: Games = (),
    seeds: Seeds = 1000,
    solver: Solver | None = None,
    progress: bool = True,
    lang: str | None = None,
) -> int:
    """The first seed that the solver wins in some games and proves lost in the others."""
    won, lost = read_games(winnable_in), read_games(unwinnable_in)
    if not won and not lost:
        raise PlataninaError(say.NOTHING_SOUGHT)
    for one, other in product(won, lost):
        if not differing_fields([one, other], in_play=True):
            raise PlataninaError(say.SAME_TO_A_SOLVER(one=one.title, other=other.title))
    seeds, (_, work) = read_seeds(seeds), _method(solver, None)
    require_type(progress, "progress", bool)
    wanted = [(game, "unwinnable") for game in lost] + [(game, "winnable") for game in won]
    with _bar(say.SEEKING, as_language(lang), progress, len(seeds), leave=False) as bar:
        for seed in seeds:
            if all(result_of(work, deal(game, seed)).verdict == it for game, it in wanted):
                return seed
            bar.update()
    raise PlataninaError(say.NO_SUCH_SEED(count=len(seeds)))


def _distinct(games: Sequence[Rules]) -> tuple[Rules, ...]:
    if not games:
        raise PlataninaError(say.NO_GAMES)
    for one, other in combinations(games, 2):
        if one == other:
            raise PlataninaError(say.SAME_RULES(one=one.title, other=other.title))
        if one.name == other.name:
            raise PlataninaError(say.SAME_NAME(name=one.title))
    return tuple(games)


def _method(solver: Solver | None, player: Solver | None) -> tuple[Method, Solver]:
    if player is None:
        work = DEFAULT_SOLVER if solver is None else solver
        require_solver(work, "solver")
        return Method("solver", name_of(work)), work
    if solver is not None:
        raise PlataninaError(say.SOLVER_AND_PLAYER)
    require_solver(player, "player")
    return Method("player", name_of(player)), player


def _started(
    work: Solver,
    jobs: Iterator[Job],
    count: int,
    executor: Executor | None,
    workers: int | None,
    lang: str,
) -> Finished:
    if executor is not None:
        yield from run_on(executor, work, jobs, lang, workers)
        return
    workers = workers or core_count()
    if workers == 1 or not count:
        yield from run_here(work, jobs, lang)
        return
    # Compile once here, rather than in every worker at once.
    function = work.func if isinstance(work, partial) else work
    if function is solve:
        solve(deal(Rules(), 0), node_limit=1)
    elif function is fair_player:
        warm_up()
    yield from run_in_processes(work, jobs, lang, min(workers, count))


def _bar(
    title: Localized, lang: str, shown: bool, total: int, done: int = 0, *, leave: bool = True
) -> Any:
    from tqdm.auto import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # No thread: some hosts have none, and others drop what it sends.

    return Bar(
        desc=title.text(lang),
        total=total,
        initial=done,
        leave=leave,
        disable=not shown,
        bar_format="{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]",
    )
