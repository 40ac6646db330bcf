"""Setting a solver or a player to work on many deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from itertools import combinations, product
from typing import Any

from ...core import PlataninaError, Rules, deal
from ...core.files import FilePath
from ...core.rules import differing_fields
from ...core.validation import as_language, require_type
from ...solver.fair.player import fair_player, warm_up
from ...solver.players import Player
from ...solver.result import Solver, result_of
from ...solver.solve import solve
from ...text import study as say
from ..arguments import Games, Seeds, read_games, read_seeds, require_solver
from ..batch.failures import described
from ..batch.runner import Calls, Runner
from ..batch.snapshots import Snapshot
from ..batch.workers import HAS_PROCESSES
from ..progress import progress_bar
from .file import ResultsFile
from .methods import Role, describe_method, function_of
from .results import Survey
from .resuming import resume
from .trials import DEFAULT_SOLVER, GameAndSeed, Trial, try_deal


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
    same_solver: bool = False,
    progress: bool = True,
    lang: str | None = None,
) -> Survey:
    """Try every seed in every game, on all cores. A number `n` stands for the seeds 1 to `n`.

    A `solver` gives verdicts, and may leave a deal unknown; a `player` wins or loses.
    With `fair=True` the player is a function from a `View` to a move, and so cannot peek.
    Each deal gets a fresh copy of the solver, so it remembers no other deal.
    `workers=1` works in this process, and `executor` takes any `concurrent.futures.Executor`.
    With `path`, each deal is saved as it is finished, and deals found there are not done again.
    A solver that has changed since is refused, unless `same_solver` says that it plays as before.
    With `retry_unknown`, another solver may take up the deals that are unknown there.
    An interrupt returns what was finished.
    """
    games, seeds = _distinct(read_games(rules)), read_seeds(seeds)
    role, given = _read_solver(solver, player, fair)
    runner = Runner(workers, executor, progress, lang, say.INTERRUPTED)
    require_type(retry_unknown, "retry_unknown", bool)
    require_type(same_solver, "same_solver", bool)
    if retry_unknown and (path is None or player is not None):
        raise PlataninaError(say.RETRY_NEEDS)
    copy = Snapshot(given)
    method = describe_method(role, given, fair, copy)
    notes = copy.caveats(method.name, runner.is_here or isinstance(executor, ThreadPoolExecutor))
    calls = partial(_calls, given, copy, fair)

    def every_job() -> Iterator[GameAndSeed]:
        # Seed by seed, so that an unfinished survey is still paired.
        return ((game, seed) for seed in seeds for game in games)

    def keep(job: GameAndSeed, answer: Trial | Exception) -> None:
        if isinstance(answer, Exception):
            answer = Trial("unknown", error=described(answer, runner.lang))
        trials[job] = trial = answer._replace(round=len(method.after))
        # A failed deal is left out of the file, so that the next run tries it again.
        if file and not trial.error:
            file.add(job, trial)

    file = None if path is None else ResultsFile(path, method)
    trials: dict[GameAndSeed, Trial] = {}
    if file and file.earlier:
        trials = {job: file.earlier[job] for job in every_job() if job in file.earlier}
        replay = partial(_replay, runner, calls, copy)
        notes += resume(file, trials, replay, retry_unknown=retry_unknown, same_solver=same_solver)
        method = file.method
        notes += method.caveats
    total, done = len(games) * len(seeds), sum(map(file.is_done, trials)) if file else 0
    if file and done < total and not runner.stopped:
        file.begin(games, seeds)
    left = (job for job in every_job() if not (file and file.is_done(job)))
    runner.run(say.SURVEYING, calls(runner, left), keep, total, done)
    in_order = {job: trials[job] for job in every_job() if job in trials}
    return Survey(games, method, in_order, total, runner.stopped, lang and runner.lang, notes=notes)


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
    seeds, (_, work) = read_seeds(seeds), _read_solver(solver, None, False)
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


def _read_solver(solver: Solver | None, player: Any, fair: bool) -> tuple[Role, Any]:
    require_type(fair, "fair", bool)
    if player is None and fair:
        raise PlataninaError(say.FAIR_NEEDS_PLAYER)
    if player is not None and solver is not None:
        raise PlataninaError(say.SOLVER_AND_PLAYER)
    role: Role = "solver" if player is None else "player"
    given = next(each for each in (player, solver, DEFAULT_SOLVER) if each is not None)
    require_solver(given, role)
    return role, given


def _calls(
    solver: object, copy: Snapshot, fair: bool, runner: Runner, jobs: Iterable[GameAndSeed]
) -> Calls[GameAndSeed, Trial]:
    uses_workers = not (runner.is_here or runner.executor)
    if uses_workers and not copy.can_travel:
        raise PlataninaError(say.NOT_PORTABLE(reason=copy.obstacle))
    # Compile once here, rather than in every worker at once.
    if uses_workers and function_of(solver) is solve:
        solve(deal(Rules(), 0), node_limit=1)
    elif uses_workers and function_of(solver) is fair_player:
        warm_up()
    for job in jobs:
        yield job, partial(try_deal, copy, fair, job, runner.lang, uses_workers)


def _replay(
    runner: Runner,
    calls: Callable[[Runner, list[GameAndSeed]], Calls[GameAndSeed, Trial]],
    copy: Snapshot,
    jobs: list[GameAndSeed],
    in_new_process: bool,
) -> dict[GameAndSeed, Trial] | None:
    used = runner
    if in_new_process and runner.is_here and HAS_PROCESSES and not copy.obstacle:
        used = Runner(2, None, False, runner.lang, say.INTERRUPTED)
    answers: dict[GameAndSeed, Trial | Exception] = {}
    used.run(say.REPLAYING, calls(used, jobs), answers.__setitem__, len(jobs), leave=False)
    runner.stopped = used.stopped
    trials = {job: each for job, each in answers.items() if isinstance(each, Trial)}
    return trials if len(trials) == len(jobs) else None
