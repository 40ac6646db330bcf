"""Setting a solver or a player to work on many deals."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from functools import partial
from itertools import accumulate, combinations, islice, product
from operator import attrgetter
from typing import Any

from ...core import PlataninaError, Rules, deal
from ...core.files import FilePath
from ...core.rules import differing_fields
from ...core.validation import as_language, require_type
from ...solver.fair.player import fair_player, warm_up
from ...solver.players import Player, moves_of
from ...solver.result import Solver, result_of
from ...solver.solve import solve
from ...solver.teaching import greedy
from ...text import Localized
from ...text import study as say
from ..arguments import Games, Seeds, read_games, read_seeds, require_solver
from ..batch.executors import Finished, read_workers, run_beside, run_here, run_on
from ..batch.fingerprint import name_of
from ..batch.portable import Portable
from ..batch.progress import Stop, progress_bar
from ..batch.workers import WorkerPool
from .file import Method, ResultsFile
from .results import Survey
from .trials import DEFAULT_SOLVER, Job, Trial, failed, try_deal, try_in_worker

# How much is done again, to see whether a solver still plays as it did.
_LEAST_RETRIED, _MOST_RETRIED, _RETRY_SECONDS = 5, 30, 10


def survey(
    rules: Games,
    seeds: Seeds,
    *,
    solver: Solver | None = None,
    player: Solver | Player | None = None,
    fair: bool = False,
    executor: Executor | None = None,
    workers: int | None = None,
    path: FilePath | None = None,
    retry_unknown: bool = False,
    progress: bool = True,
    lang: str | None = None,
) -> Survey:
    """Try every seed in every game, on all cores. A number `n` stands for the seeds 1 to `n`.

    A `solver` gives verdicts, and may leave a deal unknown; a `player` wins or loses.
    With `fair=True` the player is a function from a `View` to a move, and so cannot peek.
    `workers=1` works in this process, and `executor` takes any `concurrent.futures.Executor`.
    With `path`, each deal is saved as it is finished, and deals found there are not done again.
    With `retry_unknown`, another solver may take up the deals that are unknown there.
    An interrupt returns what was finished.
    """
    games, seeds = _distinct(read_games(rules)), read_seeds(seeds)
    method, given = _method(solver, player, fair)
    work = partial(moves_of, given) if fair else given
    workers = read_workers(workers, executor)
    require_type(progress, "progress", bool)
    require_type(retry_unknown, "retry_unknown", bool)
    if retry_unknown and (path is None or player is not None):
        raise PlataninaError(say.RETRY_NEEDS)
    language = as_language(lang)
    run = partial(_started, executor=executor, workers=workers, lang=language)

    def every_job() -> Iterator[Job]:
        # Seed by seed, so that an unfinished survey is still paired.
        return ((game, seed) for seed in seeds for game in games)

    file = None if path is None else ResultsFile(path, method, given, retry_unknown)
    method = file.method if file else method
    earlier = file.earlier if file else {}
    trials = {job: earlier[job] for job in every_job() if job in earlier} if earlier else {}
    total, stop = len(games) * len(seeds), Stop(say.INTERRUPTED)
    doubt = _tested_doubt(file, partial(run, _copy_of(work)), stop) if file and file.doubt else None
    done = sum(map(file.is_done, trials)) if file else 0
    if done < total and not stop.reason:
        if file:
            file.begin(games, seeds)
        finished = run(work, (job for job in every_job() if not (file and file.is_done(job))))
        bar = progress_bar(say.SURVEYING, language, progress, total, done)
        with stop, closing(finished), bar as shown:
            for job, answer in finished:
                trial = answer if isinstance(answer, Trial) else failed(answer, language)
                trials[job] = trial._replace(round=len(method.after))
                # A failed deal is left out of the file, so that the next run tries it again.
                if file and not trial.error:
                    file.add(job, trial)
                shown.update()
    in_order = {job: trials[job] for job in every_job() if job in trials}
    return Survey(games, method, in_order, total, stop.reason, lang and language, doubt)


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
            raise PlataninaError(say.SAME_TO_A_SOLVER(one=one, other=other))
    seeds, (_, work) = read_seeds(seeds), _method(solver, None, False)
    require_type(progress, "progress", bool)
    wanted = [(game, "unwinnable") for game in lost] + [(game, "winnable") for game in won]
    with progress_bar(say.SEEKING, as_language(lang), progress, len(seeds), leave=False) as bar:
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
            raise PlataninaError(say.SAME_RULES(one=one, other=other))
        if one.name == other.name:
            raise PlataninaError(say.SAME_NAME(name=one))
    return tuple(games)


def _method(solver: Solver | None, player: Any, fair: bool) -> tuple[Method, Any]:
    require_type(fair, "fair", bool)
    if player is None:
        if fair:
            raise PlataninaError(say.FAIR_NEEDS_PLAYER)
        work = DEFAULT_SOLVER if solver is None else solver
        require_solver(work, "solver")
        return Method("solver", name_of(work)), work
    if solver is not None:
        raise PlataninaError(say.SOLVER_AND_PLAYER)
    require_solver(player, "player")
    may_peek = not fair and _function_of(player) not in (fair_player, greedy)
    return Method("player", name_of(player), may_peek), player


def _function_of(work: object) -> object:
    return work.func if isinstance(work, partial) else work


def _tested_doubt(
    file: ResultsFile, run: Callable[[Iterable[Job]], Finished[Job, Trial]], stop: Stop
) -> Localized:
    """Do some of the file's deals again, and refuse it if any comes out otherwise."""
    own = (job for job, trial in file.earlier.items() if trial.round == len(file.method.after))
    first = list(islice(own, _MOST_RETRIED))
    seconds = accumulate(file.earlier[job].seconds or 0 for job in first)
    jobs = first[: max(_LEAST_RETRIED, sum(each < _RETRY_SECONDS for each in seconds))]
    is_alike = None
    if file.is_testable:
        with stop, closing(run(jobs)) as finished:
            is_alike = all(_is_alike(file.earlier[job], trial) for job, trial in finished)
    if is_alike is False:
        raise file.refusal()
    return (
        say.RETRIED(doubt=file.doubt, count=len(jobs))
        if is_alike
        else say.DOUBTED(doubt=file.doubt)
    )


def _is_alike(old: Trial, new: Trial | Exception) -> bool:
    played = attrgetter("verdict", "moves", "nodes", "error")
    return isinstance(new, Trial) and played(old) == played(new)


def _copy_of(work: Solver) -> Solver:
    """So that a test leaves no mark on a solver that keeps count, if it can be copied."""
    with suppress(Exception):
        work = pickle.loads(Portable(work).pickled)
    return work


def _started(
    work: Solver, jobs: Iterable[Job], executor: Executor | None, workers: int | None, lang: str
) -> Finished[Job, Trial]:
    portable, pool = Portable(work), WorkerPool()
    if executor or workers == 1:
        calls = ((job, partial(try_deal, portable, *job, lang)) for job in jobs)
        yield from run_on(executor, calls, workers) if executor else run_here(calls)
        return
    try:
        _ = portable.pickled
    except Exception as error:
        raise PlataninaError(say.NOT_PORTABLE(reason=str(error))) from error
    # Compile once here, rather than in every worker at once.
    if _function_of(work) is solve:
        solve(deal(Rules(), 0), node_limit=1)
    elif _function_of(work) is fair_player:
        warm_up()
    calls = ((job, partial(try_in_worker, pool, portable, *job, lang)) for job in jobs)
    yield from run_beside(pool, calls, workers)
