"""One entry on one case. Its answers are checked here, outside the process that it runs in."""

from __future__ import annotations

import signal
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from ...core import IllegalMoveError, Move, Position
from ...core.moves import read_moves
from ...core.position import replay
from ...solver.players import moves_of
from ...text import Localized, mistakes
from ...text import contest as say
from ..batch.failures import dumped_frames, with_line
from ..batch.portable import Portable
from ..batch.workers import WorkerEndedError, WorkerPool, has_processes
from . import stopwatch
from .stopwatch import Failure, Reply

Outcome = Literal["won", "lost", "unknown", "wrong", "illegal", "timeout", "error"]


class Terms(NamedTuple):
    """What is the same for every entry."""

    time_limit: float
    memory_limit: int
    fair: bool


class Attempt(NamedTuple):
    """`line` is legal as far as it goes. A solver's "lost" is so far only its claim."""

    outcome: Outcome
    line: tuple[Move, ...] = ()
    nodes: int | None = None
    seconds: float | None = None
    error: str | None = None


class _FailedError(Exception):
    def __init__(self, outcome: Failure, error: str | None) -> None:
        self.outcome, self.error = outcome, error


def attempt(
    pool: WorkerPool, key: Hashable, entry: Portable, case: Position, terms: Terms, lang: str
) -> Attempt:
    """Attempts share a process only if they share the `key`."""
    if not has_processes():
        return _Examiner(lambda function, *given: function(*given), terms, lang).run(entry, case)
    with pool.worker(key, terms.memory_limit) as worker:
        return _Examiner(worker.call, terms, lang).run(entry, case)


class _Examiner:
    def __init__(self, call: Callable[..., Reply], terms: Terms, lang: str) -> None:
        self._call, self._terms, self._lang = call, terms, lang
        self._reply = Reply()
        self._nodes: int | None = None
        self._seconds = 0.0

    def run(self, entry: Portable, case: Position) -> Attempt:
        line: list[Move] = []
        outcome: Outcome
        try:
            self._ask(stopwatch.load, entry, self._terms.time_limit, self._lang)
            line += self._moves(case)
            outcome, error = self._judged(replay(case, line)[-1] if line else case)
        except IllegalMoveError as refusal:
            outcome, error = "illegal", refusal.text(self._lang)
            del line[refusal.index :]
        except _FailedError as failure:
            outcome, error = failure.outcome, failure.error
        return Attempt(outcome, tuple(line), self._nodes, self._seconds, error)

    def _moves(self, case: Position) -> Iterator[Move]:
        if self._terms.fair:
            return moves_of(
                lambda view: self._ask(stopwatch.choose, *stopwatch.packed(view)) or None, case
            )
        return iter(read_moves(self._ask(stopwatch.solve, *stopwatch.packed(case))))

    def _judged(self, end: Position) -> tuple[Outcome, str | None]:
        if end.is_won:
            return "won", None
        if self._reply.verdict == "winnable":
            return "wrong", mistakes.FALSE_WIN(count=end.cards_left).text(self._lang)
        is_lost = self._terms.fair or self._reply.verdict == "unwinnable"
        return "lost" if is_lost else "unknown", None

    def _ask(self, function: Callable[..., Reply], *arguments: Any) -> str:
        began = time.perf_counter()
        try:
            reply = self._reply = self._call(function, *arguments)
        except WorkerEndedError as end:
            self._nodes = None  # The count ended with the process.
            self._seconds += time.perf_counter() - began
            error = with_line(
                self._cause(end).text(self._lang), dumped_frames(end.dump), self._lang
            )
            raise _FailedError("timeout" if end.is_out_of_time else "error", error) from None
        self._nodes, self._seconds = reply.nodes, reply.seconds
        if reply.failure:
            raise _FailedError(reply.failure, reply.error)
        return reply.moves

    def _cause(self, end: WorkerEndedError) -> Localized:
        if end.is_out_of_time:
            return say.OUT_OF_TIME(seconds=self._terms.time_limit)
        if end.is_too_large:
            return say.OUT_OF_MEMORY(megabytes=self._terms.memory_limit / 1e6)
        with suppress(ValueError):
            return say.CRASHED(signal=signal.Signals(-end.code).name)
        return say.EXITED(code=end.code)
