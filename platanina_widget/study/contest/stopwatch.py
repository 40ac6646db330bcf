"""Where an entry runs: it is timed, its positions are counted, and its errors are caught."""

from __future__ import annotations

import ast
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, TextIO

from ...core import Move, NotationError, Position, View
from ...core.rules import settings_of
from ...core.variants import named_rules, variant
from ...solver import built_in
from ...solver.engines import Engine, engine_for
from ...solver.result import Result, Verdict, moves_in
from ...text import Phrase, in_both_languages
from ...text import contest as say
from ..batch.failures import described, frames_of, in_brief, in_each_language, located
from ..batch.imports import is_library
from ..batch.snapshots import Snapshot
from ..batch.workers import HAS_PROCESSES, end_after, tell_parent
from .loading import Notebook, Unpacked

# An entry that is still making positions stops itself. Only after this is its process ended.
_GRACE_SECONDS = 0.2

# The audit events by which Python reads a file or a folder, which comes first among their details,
_FILE_EVENTS = {"open", "os.listdir", "os.scandir", "os.getxattr", "os.listxattr", "ctypes.dlopen"}
# and those after which anything may be read unseen. A database may attach any other, for example.
_OUTSIDE_EVENTS = {
    *("sqlite3.connect", "socket.connect", "socket.bind", "socket.sendto", "subprocess.Popen"),
    *(
        "os.system",
        "os.exec",
        "os.fork",
        "os.forkpty",
        "os.posix_spawn",
        "os.spawn",
        "os.startfile",
    ),
    *("_winapi.CreateFile", "_winapi.CreateProcess"),
}

Failure = Literal["illegal", "timeout", "error"]


class Reply(NamedTuple):
    """The last four fields are totals for the case so far."""

    moves: str = ""
    verdict: Verdict | None = None
    failure: Failure | None = None
    error: Phrase | None = None
    nodes: int = 0
    seconds: float = 0.0
    called_ours: bool = False
    needs_more: bool = False


class _OutOfTime(BaseException):
    """Not an `Exception`, which an entry might catch."""


class _Stopwatch:
    """Times one entry on one case. It runs only while the entry's own code does."""

    entry: Callable[[Any], Any]

    def __init__(self, engine: Engine, folder: Path | None) -> None:
        self.engine, self._folder = engine, folder
        self.opened = ExitStack()
        self.called_ours = self.needs_more = False
        self._deadline: float | None = None

    def reset(self, time_limit: float, too_slow: Phrase) -> None:
        self.nodes, self.seconds, self._time_limit = 0, 0.0, time_limit
        self._too_slow = too_slow(seconds=time_limit)

    def time(self, work: Callable[[], Reply], *, tells_line: bool = True) -> Reply:
        try:
            with self._running():
                reply = work()
        except _OutOfTime as error:
            frames = frames_of(error) if tells_line else []
            reply = Reply(failure="timeout", error=located(self._too_slow, frames))
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not HAS_PROCESSES:
                raise
            self.needs_more |= isinstance(error, ImportError | OSError)
            describe = partial(described if tells_line else in_brief, error)
            reply = Reply(failure="error", error=in_each_language(describe))
        if self.seconds > self._time_limit and not reply.failure:
            reply = Reply(failure="timeout", error=located(self._too_slow, []))
        return Reply(*reply[:4], self.nodes, self.seconds, self.called_ours, self.needs_more)

    def note_event(self, event: str, details: tuple[Any, ...]) -> None:
        """Note if the entry reads something that may have changed by the next contest."""
        if self._deadline is None or self.needs_more:
            return
        is_outside = event in _OUTSIDE_EVENTS or event.startswith("winreg.")
        if event in _FILE_EVENTS and isinstance(
            path := details[0] or ".", str | bytes | os.PathLike
        ):
            is_writing = event == "open" and details[2] & os.O_WRONLY
            is_by_name = event == "ctypes.dlopen" and not os.path.dirname(path)  # noqa: PTH120
            is_outside = not (is_writing or is_by_name or self._is_fixed(os.fsdecode(path)))
        if is_outside:
            self.needs_more = True
            tell_parent(needs_more=True)

    def _is_fixed(self, path: str) -> bool:
        """True for libraries' files and the submission's own, whose digests are compared."""
        file = Path(os.path.abspath(path))  # noqa: PTH100 (`absolute` would keep "..")
        # Every import lists the folders of the search path.
        if str(file) in sys.path or is_library(f"{file}{os.sep}"):
            return True
        # The worker itself reads /proc, to see whether its kernel is alive.
        return any(map(file.is_relative_to, filter(None, [self._folder, Path("/proc")])))

    @contextmanager
    def _running(self) -> Iterator[None]:
        engine, real = self.engine, {kind: kind.after for kind in (Position, View)}
        nodes_before, searches_before = engine.nodes, engine.runs + built_in.calls

        def counted(table: Any, move: str) -> Any:
            if self._deadline and time.perf_counter() > self._deadline:
                raise _OutOfTime
            self.nodes += 1
            return real[View if isinstance(table, View) else Position](table, move)

        for kind in real:
            kind.after = counted  # type: ignore[method-assign, assignment]
        self._start()
        try:
            with engine.pause_while_loading(self._paused):
                yield
        finally:
            self._stop()
            for kind, after in real.items():
                kind.after = after  # type: ignore[method-assign]
            self.called_ours |= engine.runs + built_in.calls > searches_before
            # The Python engine's positions are counted already, as calls of `after`.
            if engine.name == "compiled":
                self.nodes += engine.nodes - nodes_before

    @contextmanager
    def _paused(self) -> Iterator[None]:
        """Stop the clock while our solver loads or compiles, which is not the entry's time."""
        self._stop()
        try:
            yield
        finally:
            self._start()

    def _start(self) -> None:
        left = self._time_limit - self.seconds
        end_after(max(left, 0) + _GRACE_SECONDS)
        self._deadline = time.perf_counter() + left

    def _stop(self) -> None:
        if self._deadline is not None:
            self.seconds = self._time_limit - (self._deadline - time.perf_counter())
        self._deadline = None
        end_after(None)


_watch: _Stopwatch


@cache
def _watch_files() -> None:
    is_library(__file__)  # Its first call lists some folders, which the hook must not hear of.
    sys.addaudithook(lambda event, details: _watch.note_event(event, details))


def load(entry: Snapshot | Unpacked, settings: str, seconds: float) -> Reply:
    """Begin a case with a fresh copy of the entry."""
    global _watch
    folder = entry.folder if isinstance(entry, Unpacked) else None
    watch = _watch = _Stopwatch(engine_for(variant(settings)), folder)
    _watch_files()

    def work() -> Reply:
        # Streams of its own, since a program may wrap or close those that it finds.
        for redirect in (redirect_stdout, redirect_stderr):
            watch.opened.enter_context(redirect(watch.opened.enter_context(_open_nowhere())))
        watch.entry = watch.opened.enter_context(entry.open())
        return Reply()

    watch.reset(seconds, say.SLOW_TO_LOAD)
    reply = watch.time(work)
    if reply.failure == "error":
        reply = reply._replace(error=in_both_languages(say.NOT_LOADED(error=reply.error)))
    return reply._replace(nodes=0, seconds=0.0)


def run_statement(statement: ast.stmt, file: str, seconds: float) -> Reply:
    """Run the next statement of the notebook that was loaded."""

    def work() -> Reply:
        assert isinstance(_watch.entry, Notebook)
        _watch.entry.run(statement, file)
        return Reply()

    _watch.reset(seconds, say.SLOW_STATEMENT)
    return _watch.time(work, tells_line=False)._replace(nodes=0, seconds=0.0, called_ours=False)


def start_clock(time_limit: float) -> Reply:
    """The entry is loaded. What a notebook only tried out was no part of its answer."""
    _watch.reset(time_limit, say.OUT_OF_TIME)
    _watch.called_ours &= not isinstance(_watch.entry, Notebook)
    return Reply(called_ours=_watch.called_ours, needs_more=_watch.needs_more)


def _open_nowhere() -> TextIO:
    return Path(os.devnull).open("w", encoding="utf-8")


def unload() -> None:
    _watch.opened.close()


def packed(question: Position | View) -> tuple[Any, ...]:
    """The value in a plain form. Its own pickle is validated on arrival, which is slow."""
    rules, *fields = vars(question).values()
    return settings_of(rules), rules.name, *fields


def solve(settings: str, name: str, *fields: Any) -> Reply:
    def read(answer: Any) -> Reply:
        verdict = answer.verdict if isinstance(answer, Result) else None
        return Reply(" ".join(moves_in(() if answer is None else answer)), verdict)

    return _ask(Position(named_rules(settings, name), *fields), read)


def choose(settings: str, name: str, *fields: Any) -> Reply:
    view = View(named_rules(settings, name), *fields)
    return _ask(view, lambda move: Reply("" if move is None else str(Move(move))))


def _ask(question: Position | View, read: Callable[[Any], Reply]) -> Reply:
    def work() -> Reply:
        answer = _watch.entry(question)
        try:
            # This is timed too, since a generator does its work only when it is read.
            return read(answer)
        except NotationError as error:
            return Reply(failure="illegal", error=in_each_language(partial(described, error)))

    return _watch.time(work)
