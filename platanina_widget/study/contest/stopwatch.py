"""Where an entry runs: it is timed, its positions are counted, and its errors are caught."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from ...core import Move, NotationError, Position, View
from ...core.rules import settings_of
from ...core.variants import named_rules
from ...solver.engines import Engine, engine_for
from ...solver.result import Result, Verdict, moves_in
from ...text import contest as say
from ..batch.failures import described, frames_of, with_line
from ..batch.portable import Portable
from ..batch.workers import end_after, has_processes

LOADING_SECONDS = 60

# An entry that is still making positions stops itself. Only after this is its process ended.
_GRACE_SECONDS = 0.2

Failure = Literal["illegal", "timeout", "error"]


class Reply(NamedTuple):
    moves: str = ""
    verdict: Verdict | None = None
    failure: Failure | None = None
    error: str | None = None
    nodes: int = 0
    seconds: float = 0.0


class _OutOfTime(BaseException):
    """Not an `Exception`, which an entry might catch."""


class _Stopwatch:
    """Of one entry on one case. It runs only while the entry does."""

    def __init__(self, entry: Callable[[Any], Any], time_limit: float, lang: str) -> None:
        self.entry, self.time_limit, self.lang = entry, time_limit, lang
        self.nodes, self.seconds = 0, 0.0
        self._deadline = 0.0

    @contextmanager
    def running(self, engine: Engine) -> Iterator[None]:
        after, nodes_before = Position.after, engine.nodes

        def counted(position: Position, move: str) -> Position:
            if time.perf_counter() > self._deadline:
                raise _OutOfTime
            self.nodes += 1
            return after(position, move)

        Position.after = counted  # type: ignore[method-assign, assignment]
        self._start()
        try:
            with engine.pause_while_loading(self._paused):
                yield
        finally:
            self._stop()
            Position.after = after  # type: ignore[method-assign]
            if engine.name == "compiled":  # The other makes its positions with `after`.
                self.nodes += engine.nodes - nodes_before

    @contextmanager
    def _paused(self) -> Iterator[None]:
        """Loading or compiling our solver is not the entry's time."""
        self._stop()
        try:
            yield
        finally:
            self._start()

    def _start(self) -> None:
        left = self.time_limit - self.seconds
        end_after(max(left, 0) + _GRACE_SECONDS)
        self._deadline = time.perf_counter() + left

    def _stop(self) -> None:
        self.seconds = self.time_limit - (self._deadline - time.perf_counter())
        end_after(None)


_watch: _Stopwatch


def load(entry: Portable, time_limit: float, lang: str) -> Reply:
    """Begin a case. In a worker the entry is a fresh copy, which remembers no other."""
    global _watch
    end_after(LOADING_SECONDS)
    try:
        _watch = _Stopwatch(entry.solver, time_limit, lang)
    except BaseException as error:
        return Reply(failure="error", error=say.NOT_LOADED(error=described(error, lang)).text(lang))
    finally:
        end_after(None)
    return Reply()


def packed(question: Position | View) -> tuple[Any, ...]:
    """Its own pickle is checked on arrival, which takes ten times as long as a move."""
    rules, *fields = vars(question).values()
    return settings_of(rules), rules.name, *fields


def solve(settings: str, name: str, *fields: Any) -> Reply:
    def read(answer: Any) -> Reply:
        verdict = answer.verdict if isinstance(answer, Result) else None
        return Reply(" ".join(moves_in(() if answer is None else answer)), verdict)

    return _timed(Position(named_rules(settings, name), *fields), read)


def choose(settings: str, name: str, *fields: Any) -> Reply:
    view = View(named_rules(settings, name), *fields)
    return _timed(view, lambda move: Reply("" if move is None else str(Move(move))))


def _timed(question: Position | View, read: Callable[[Any], Reply]) -> Reply:
    watch, lang = _watch, _watch.lang
    too_slow = say.OUT_OF_TIME(seconds=watch.time_limit).text(lang)
    try:
        with watch.running(engine_for(question.rules)):
            answer = watch.entry(question)
            try:
                reply = read(answer)  # On the clock, since a generator does its work only now.
            except NotationError as error:
                reply = Reply(failure="illegal", error=described(error, lang))
    except _OutOfTime as error:
        reply = Reply(failure="timeout", error=with_line(too_slow, frames_of(error), lang))
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and not has_processes():
            raise
        reply = Reply(failure="error", error=described(error, lang))
    if watch.seconds > watch.time_limit and not reply.failure:
        reply = Reply(failure="timeout", error=too_slow)
    return reply._replace(nodes=watch.nodes, seconds=watch.seconds)
