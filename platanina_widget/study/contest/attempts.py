"""One entry on one case. Its answers are checked here, outside the process that it runs in."""

from __future__ import annotations

import secrets
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import Any, Literal, NamedTuple

from ...core import IllegalMoveError, Move, Position
from ...core.moves import read_moves
from ...core.position import replay
from ...core.rules import settings_of
from ...solver.players import moves_of
from ...text import Localized, mistakes
from ...text import contest as say
from ..batch.failures import dumped_frames, with_line
from ..batch.snapshots import Snapshot
from ..batch.workers import HAS_PROCESSES, WorkerEndedError, WorkerPool
from . import stopwatch
from .stopwatch import Reply
from .submissions import Submission, Unpacked

CaseOutcome = Literal["won", "lost", "unknown", "wrong", "illegal", "timeout", "error"]

_IMPORT_SECONDS, _UNPICKLING_SECONDS = 10.0, 60.0


class Terms(NamedTuple):
    """The limits and settings that are the same for every entry."""

    time_limit: float
    memory_limit: int
    fair: bool


class Attempt(NamedTuple):
    """`line` is legal as far as it goes. A solver's "lost" is so far only its claim.

    It `is_reusable` in a later contest if it depended on nothing but the entry's own bytes.
    """

    outcome: CaseOutcome
    line: tuple[Move, ...] = ()
    nodes: int | None = None
    seconds: float | None = None
    error: str | None = None
    called_ours: bool | None = None
    is_reusable: bool = True


class Entry:
    """A function or a submission, for one contest. One that cannot run fails every case alike."""

    def __init__(self, source: Snapshot | Submission, lang: str) -> None:
        self._lang = lang
        self._id = secrets.token_hex(8)  # No two entries share a process, even on a cluster.
        fault = source.fault if isinstance(source, Submission) else None
        if isinstance(source, Snapshot) and HAS_PROCESSES and not source.can_travel:
            fault = say.NOT_SENT(error=source.obstacle)
        self._source: Snapshot | Submission | Attempt = source
        if fault:
            self._source = Attempt("error", error=fault.text(lang), is_reusable=False)

    def attempt(self, case: Position, terms: Terms, pool: WorkerPool) -> Attempt:
        if isinstance(source := self._source, Attempt):
            return source
        with ExitStack() as stack:
            copy = source if isinstance(source, Snapshot) else stack.enter_context(source.unpack())
            call: Callable[..., Any] = _call_here
            if HAS_PROCESSES:
                call = stack.enter_context(pool.worker(self._id, terms.memory_limit)).call
            else:
                stack.callback(stopwatch.unload)  # Also after an interrupt.
            examiner = _Examiner(call, terms, self._lang)
            finished = examiner.run(copy, case)
            with suppress(WorkerEndedError):
                call(stopwatch.unload)
        if finished.outcome == "timeout" and not examiner.is_loaded:
            # Remember the failure, or every case would wait for the same slow import.
            self._source = finished
        return finished


def _call_here(function: Callable[..., Any], *arguments: object) -> Any:
    return function(*arguments)


class _FailedError(Exception):
    pass


class _Examiner:
    def __init__(self, call: Callable[..., Reply], terms: Terms, lang: str) -> None:
        self._call, self._terms, self._lang = call, terms, lang
        self._reply = Reply()
        self._has_ended = self.is_loaded = False

    def run(self, entry: Snapshot | Unpacked, case: Position) -> Attempt:
        line: list[Move] = []
        outcome: CaseOutcome
        least = _UNPICKLING_SECONDS if isinstance(entry, Snapshot) else _IMPORT_SECONDS
        self._limits = max(least, self._terms.time_limit), self._terms.time_limit
        try:
            self._ask(stopwatch.load, entry, settings_of(case.rules), self._limits, self._lang)
            self.is_loaded = True
            line += self._moves(case)
            outcome, error = self._judge(replay(case, line)[-1] if line else case)
        except IllegalMoveError as refusal:
            outcome, error = "illegal", refusal.text(self._lang)
            del line[refusal.index :]
        except _FailedError:
            outcome, error = self._reply.failure or "error", self._reply.error
        nodes, seconds, called_ours, needs_more = self._reply[4:]
        return Attempt(
            outcome,
            tuple(line),
            None if self._has_ended else nodes,  # The counts were lost with the process.
            seconds,
            error,
            called_ours or (None if self._has_ended else False),
            self.is_loaded and not needs_more,
        )

    def _moves(self, case: Position) -> Iterator[Move]:
        if self._terms.fair:
            return moves_of(
                lambda view: self._ask(stopwatch.choose, *stopwatch.packed(view)) or None, case
            )
        return iter(read_moves(self._ask(stopwatch.solve, *stopwatch.packed(case))))

    def _judge(self, end: Position) -> tuple[CaseOutcome, str | None]:
        if end.is_won:
            return "won", None
        if self._reply.verdict == "winnable":
            return "wrong", mistakes.FALSE_WIN(count=end.cards_left).text(self._lang)
        is_lost = self._terms.fair or self._reply.verdict == "unwinnable"
        return "lost" if is_lost else "unknown", None

    def _ask(self, function: Callable[..., Reply], *arguments: Any) -> str:
        began = time.perf_counter()
        try:
            self._reply = self._call(function, *arguments)
        except WorkerEndedError as end:
            self._has_ended = True
            # SIGKILL comes from outside, as when the whole machine is short of memory.
            is_killed = end.code == -9 and not end.is_too_large
            self._reply = self._reply._replace(
                failure="timeout" if end.is_out_of_time else "error",
                error=with_line(
                    self._cause(end).text(self._lang), dumped_frames(end.dump), self._lang
                ),
                seconds=self._reply.seconds + (time.perf_counter() - began) * self.is_loaded,
                needs_more=is_killed or self._reply.needs_more or stopwatch.NEEDS_MORE in end.dump,
            )
        if self._reply.failure:
            raise _FailedError
        return self._reply.moves

    def _cause(self, end: WorkerEndedError) -> Localized:
        if end.is_out_of_time:
            too_slow = say.OUT_OF_TIME if self.is_loaded else say.SLOW_TO_LOAD
            return too_slow(seconds=self._limits[self.is_loaded])
        if end.is_too_large:
            return say.OUT_OF_MEMORY(megabytes=self._terms.memory_limit / 1e6)
        with suppress(ValueError):
            return say.CRASHED(signal=signal.Signals(-end.code).name)
        return say.EXITED(code=end.code)
