"""One solver on one deal: the piece of a survey that travels to a worker and back."""

from __future__ import annotations

import time
from collections.abc import Sized
from functools import partial
from typing import NamedTuple

from ...core import Rules, deal
from ...solver.engines import EngineName, engine_for
from ...solver.limits import passing_interrupts
from ...solver.result import Solver, Verdict, is_claim, result_of
from ...solver.solve import solve
from ...text import study as say
from ..batch.failures import described
from ..batch.workers import WorkerEndedError, WorkerPool

# A budget of positions rather than of seconds gives the same verdicts on every machine.
DEFAULT_SOLVER = partial(solve, time_limit=None, node_limit=300_000)

Job = tuple[Rules, int]


class Trial(NamedTuple):
    """What came of a deal. `moves` is the line's length; `error` is set if the solver failed.

    `engine` is `None` if the solver did not call on ours, and `fallback` says why it is "python".
    A loss `is_claim` unless one of our solvers proved it. `round` counts the times that the
    survey's unknown deals had been taken up again by then.
    """

    verdict: Verdict
    nodes: int | None = None
    seconds: float | None = None
    moves: int = 0
    error: str | None = None
    engine: EngineName | None = None
    fallback: str | None = None
    is_claim: bool = False
    round: int = 0

    def is_to_retry(self, earlier_solvers: Sized) -> bool:
        return self.verdict == "unknown" and self.round < len(earlier_solvers)


def try_deal(solver: Solver, rules: Rules, seed: int, lang: str) -> Trial:
    began, position = time.perf_counter(), deal(rules, seed)
    engine = engine_for(rules)
    runs_before = engine.runs
    try:
        with passing_interrupts():
            result = result_of(solver, position)
        seconds = time.perf_counter() - began if result.seconds is None else float(result.seconds)
        nodes = None if result.nodes is None else int(result.nodes)
    except (Exception, SystemExit) as error:
        return failed(error, lang)
    trial = Trial(result.verdict, nodes, seconds, len(result.moves))
    trial = trial._replace(is_claim=is_claim(result, position))
    if engine.runs == runs_before:
        return trial
    fallback = engine.obstacle.text(lang) if engine.obstacle else None
    return trial._replace(engine=engine.name, fallback=fallback)


def try_in_worker(pool: WorkerPool, solver: Solver, rules: Rules, seed: int, lang: str) -> Trial:
    try:
        with pool.worker() as worker:
            return worker.call(try_deal, solver, rules, seed, lang)
    except WorkerEndedError:
        return Trial("unknown", error=say.WORKER_DIED.text(lang))


def failed(error: BaseException, lang: str) -> Trial:
    return Trial("unknown", error=described(error, lang))
