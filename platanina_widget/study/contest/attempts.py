"""One entry on one case. Its answers are checked here, outside the process that it runs in."""

from __future__ import annotations

import ast
import secrets
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import Any, Literal, NamedTuple, TypeVar, cast

from ...core import IllegalMoveError, Move, Position
from ...core.moves import read_moves
from ...core.position import replay
from ...core.rules import settings_of
from ...solver.players import moves_of
from ...text import Localized, Phrase, Series, in_both_languages, mistakes
from ...text import contest as say
from ..batch.failures import dumped_frames, in_brief, located
from ..batch.snapshots import Snapshot
from ..batch.workers import HAS_PROCESSES, Worker, WorkerEndedError, WorkerPool
from . import stopwatch
from .loading import Unpacked
from .notebooks import Statement
from .stopwatch import Reply
from .submissions import Submission

T = TypeVar("T")
CaseOutcome = Literal["won", "lost", "unknown", "wrong", "illegal", "timeout", "error"]

_IMPORT_SECONDS, _UNPICKLING_SECONDS = 10.0, 60.0
# An entry that ran out of time with less than this share of a core was held up, or was asleep.
_FAIR_SHARE, _MOST_TRIES = 0.7, 3


class Terms(NamedTuple):
    """The limits and settings that are the same for every entry."""

    time_limit: float
    memory_limit: int
    fair: bool


class Attempt(NamedTuple):
    """`line` is legal as far as it goes. A solver's "lost" is so far only its claim.

    It `is_reusable` in a later contest if it depended on nothing but the entry's own bytes.
    `skipped` tells of a notebook's statements that were not run to their end.
    """

    outcome: CaseOutcome
    line: tuple[Move, ...] = ()
    nodes: int | None = None
    seconds: float | None = None
    error: Phrase | str | None = None
    called_ours: bool | None = None
    is_reusable: bool = True
    skipped: Phrase | None = None


class Entry:
    """A function or a submission, for one contest. One that cannot run fails every case alike."""

    def __init__(self, source: Snapshot | Submission) -> None:
        self._id = secrets.token_hex(8)  # No two entries share a process, even on a cluster.
        fault = source.fault if isinstance(source, Submission) else None
        if isinstance(source, Snapshot) and HAS_PROCESSES and not source.can_travel:
            fault = say.NOT_SENT(error=source.obstacle)
        self._source: Snapshot | Submission | Attempt = _failure(fault) if fault else source
        self._statements = source.statements if isinstance(source, Submission) else None

    def attempt(self, case: Position, terms: Terms, pool: WorkerPool) -> Attempt:
        """A result that a busy machine may have caused is tried again, and is never reused."""
        tries = 0
        while not isinstance(source := self._source, Attempt):
            examiner = _Examiner(terms, self._statements or [])
            finished = self._try(examiner, source, case, pool)
            tries += examiner.was_held_up
            if examiner.was_held_up and tries < _MOST_TRIES:
                continue
            if self._statements and examiner.stopped_at is not None:
                # Start again without that statement, and spare the later cases the same wait.
                why, tries = cast(Phrase, finished.error), 0
                stopped = self._statements[examiner.stopped_at]
                self._statements[examiner.stopped_at] = stopped._replace(code=why)
                continue
            if finished.outcome == "timeout" and not examiner.is_loaded:
                self._source = finished  # Or every case would wait for the same slow import.
            return finished._replace(is_reusable=finished.is_reusable and not examiner.was_held_up)
        return source

    def _try(
        self, examiner: _Examiner, source: Snapshot | Submission, case: Position, pool: WorkerPool
    ) -> Attempt:
        with ExitStack() as stack:
            try:
                copy = (
                    source if isinstance(source, Snapshot) else stack.enter_context(source.unpack())
                )
            except (OSError, ValueError) as error:  # Such as a name that this system forbids.
                return _failure(say.NOT_LOADED(error=in_brief(error)))
            if HAS_PROCESSES:
                examiner.worker = stack.enter_context(pool.worker(self._id, examiner.memory_limit))
            else:
                stack.callback(stopwatch.unload)  # Also after an interrupt.
            finished = examiner.run(copy, case)
            with suppress(WorkerEndedError):
                examiner.call(stopwatch.unload)
        return finished


def _failure(cause: Localized) -> Attempt:
    return Attempt("error", error=in_both_languages(cause), is_reusable=False)


class _FailedError(Exception):
    pass


class _Examiner:
    """One try. `stopped_at` numbers a notebook's statement that was too slow, or crashed."""

    def __init__(self, terms: Terms, statements: Sequence[Statement]) -> None:
        self.worker: Worker | None = None
        self.memory_limit = terms.memory_limit
        self.stopped_at: int | None = None
        self.is_loaded = self.was_held_up = self._has_ended = False
        self._terms, self._statements = terms, statements
        self._reply, self._skipped = Reply(), list[Localized]()

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        return self.worker.call(function, *arguments) if self.worker else function(*arguments)

    def run(self, entry: Snapshot | Unpacked, case: Position) -> Attempt:
        line: list[Move] = []
        outcome: CaseOutcome
        error: Localized | None
        try:
            self._load(entry, case)
            self._begin(say.OUT_OF_TIME, self._terms.time_limit)
            self._ask(stopwatch.start_clock, self._terms.time_limit)
            self.is_loaded = True
            line += self._moves(case)
            outcome, error = self._judge(replay(case, line)[-1] if line else case)
        except IllegalMoveError as refusal:
            outcome, error = "illegal", refusal
            del line[refusal.index :]
        except _FailedError:
            outcome, error = self._reply.failure or "error", self._reply.error
        nodes, seconds, called_ours, needs_more = self._reply[4:]
        # An entry may watch the clock itself, and give up in time.
        gave_up_late = outcome == "unknown" and seconds >= self._terms.time_limit / 2
        if self.worker and (outcome == "timeout" or gave_up_late):
            used = self.worker.processor_seconds - self._used_before
            self.was_held_up = used < _FAIR_SHARE * (seconds if self.is_loaded else self._limit)
        return Attempt(
            outcome,
            tuple(line),
            None if self._has_ended else nodes,  # The counts were lost with the process.
            seconds,
            in_both_languages(error) if error else None,
            called_ours or (None if self._has_ended else False),
            self.is_loaded and not needs_more,
            in_both_languages(Series(self._skipped, separator="; ")) if self._skipped else None,
        )

    def _load(self, entry: Snapshot | Unpacked, case: Position) -> None:
        least = _UNPICKLING_SECONDS if isinstance(entry, Snapshot) else _IMPORT_SECONDS
        seconds = max(least, self._terms.time_limit)
        self._begin(say.SLOW_TO_LOAD, seconds)
        self._ask(stopwatch.load, entry, settings_of(case.rules), seconds)
        for number, (file, line, code, _) in enumerate(self._statements):
            if not isinstance(code, ast.stmt):
                self._skipped.append(say.SKIPPED_AT(file=file, line=line, why=code))
                continue
            self._begin(say.SLOW_STATEMENT, seconds)
            try:
                self._ask(stopwatch.run_statement, code, file, seconds)
            except _FailedError:
                if self._has_ended or self._reply.failure == "timeout":
                    self.stopped_at = number
                    raise
                self._skipped.append(say.SKIPPED_AT(file=file, line=line, why=self._reply.error))

    def _begin(self, too_slow: Phrase, limit: float) -> None:
        """Begin a stage that has a time limit of its own."""
        self._too_slow, self._limit = too_slow(seconds=limit), limit
        self._used_before = self.worker.processor_seconds if self.worker else 0.0

    def _moves(self, case: Position) -> Iterator[Move]:
        if self._terms.fair:
            return moves_of(
                lambda view: self._ask(stopwatch.choose, *stopwatch.packed(view)) or None, case
            )
        return iter(read_moves(self._ask(stopwatch.solve, *stopwatch.packed(case))))

    def _judge(self, end: Position) -> tuple[CaseOutcome, Localized | None]:
        if end.is_won:
            return "won", None
        if self._reply.verdict == "winnable":
            return "wrong", mistakes.FALSE_WIN(count=end.cards_left)
        is_lost = self._terms.fair or self._reply.verdict == "unwinnable"
        return "lost" if is_lost else "unknown", None

    def _ask(self, function: Callable[..., Reply], *arguments: Any) -> str:
        began = time.perf_counter()
        try:
            self._reply = self.call(function, *arguments)
        except WorkerEndedError as end:
            self._has_ended = True
            # SIGKILL comes from outside, as when the whole machine is short of memory.
            is_killed = end.code == -9 and not end.is_too_large
            self._reply = self._reply._replace(
                failure="timeout" if end.is_out_of_time else "error",
                error=located(self._cause(end), dumped_frames(end.dump)),
                seconds=self._reply.seconds + (time.perf_counter() - began) * self.is_loaded,
                needs_more=is_killed or self._reply.needs_more or "needs_more" in end.notes,
            )
        if self._reply.failure:
            raise _FailedError
        return self._reply.moves

    def _cause(self, end: WorkerEndedError) -> Localized:
        if end.is_out_of_time:
            return self._too_slow
        if end.is_too_large:
            return say.OUT_OF_MEMORY(megabytes=self._terms.memory_limit / 1e6)
        with suppress(ValueError):
            return say.CRASHED(signal=signal.Signals(-end.code).name)
        return say.EXITED(code=end.code)
