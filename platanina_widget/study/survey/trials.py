"""One solver on one deal: the piece of a survey that travels to a worker and back."""

from __future__ import annotations

import time
from collections.abc import Sized
from functools import partial
from typing import NamedTuple

from ...core import Rules, deal
from ...core.validation import whole_number
from ...solver.engines import EngineName, engine_for
from ...solver.limits import passing_interrupts
from ...solver.players import moves_of
from ...solver.result import Verdict, is_claim, result_of
from ...solver.solve import solve
from ...text import study as say
from ..batch.failures import described
from ..batch.journal import digest_of
from ..batch.snapshots import Snapshot
from ..batch.workers import WorkerEndedError, WorkerPool

# A budget of positions rather than of seconds gives the same verdicts on every machine.
DEFAULT_SOLVER = partial(solve, time_limit=None, node_limit=300_000)

GameAndSeed = tuple[Rules, int]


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
    line_digest: str | None = None
    reason_code: str | None = None
    cards_home: int | None = None

    def is_to_retry(self, earlier_solvers: Sized) -> bool:
        return self.verdict == "unknown" and self.round < len(earlier_solvers)


def try_deal(
    solver: Snapshot,
    fair: bool,
    job: GameAndSeed,
    lang: str,
    in_worker: bool,
    pool: WorkerPool | None,
) -> Trial:
    if in_worker and pool:
        try:
            with pool.worker() as worker:
                return worker.call(try_deal, solver, fair, job, lang, False, None)
        except WorkerEndedError:
            return Trial("unknown", error=say.WORKER_DIED.text(lang))
    position = deal(*job)
    engine = engine_for(position.rules)
    runs_before = engine.runs
    try:
        with passing_interrupts(), solver.open() as copy:
            began = time.perf_counter()
            result = result_of(partial(moves_of, copy) if fair else copy, position)
            seconds = float(
                time.perf_counter() - began if result.seconds is None else result.seconds
            )
        nodes = result.nodes
        nodes = None if nodes is None else whole_number(int(nodes), "nodes", 0, 2**63 - 1)
    except (Exception, SystemExit) as error:
        return Trial("unknown", error=described(error, lang))
    has_run = engine.runs > runs_before
    return Trial(
        result.verdict,
        nodes,
        seconds,
        len(result.moves),
        engine=engine.name if has_run else None,
        fallback=engine.obstacle.text(lang) if has_run and engine.obstacle else None,
        is_claim=is_claim(result, position),
        line_digest=digest_of(" ".join(result.moves)),
        reason_code=result.reason_code,
        cards_home=position.cards_home + sum(move.target in ("f", "k") for move in result.moves),
    )
