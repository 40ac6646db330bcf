"""Worker processes. Each runs one call at a time, so a call that ends it costs no other.

They are plain subprocesses, since a cluster's own workers may not start `multiprocessing`'s.
"""

from __future__ import annotations

import faulthandler
import logging
import math
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

from ...core import PlataninaError
from ...solver.limits import IN_BROWSER
from ...text import study as say
from .failures import described
from .imports import search_path

T = TypeVar("T")

HAS_PROCESSES = not IN_BROWSER

_POLL_SECONDS = 0.03
_POLLS_A_SEARCH = 15  # Looking for children reads the whole table of processes.
_IDLE_SECONDS = 2.0
_ORPHAN_POLL_SECONDS = 0.5

# Set in a worker.
_dump_file: int | None = None
_answers: BinaryIO | None = None


class CannotRunError(PlataninaError):
    """No more work can be done, through no fault of the solver's."""


class WorkerEndedError(Exception):
    """The process ended during a call.

    `dump` is Python's traceback, if the worker had a memory limit. `notes` has the latest value of
    each that it sent with `tell_parent`.
    """

    def __init__(self, code: int, dump: str, is_too_large: bool, notes: dict[str, Any]) -> None:
        super().__init__(code)
        self.code, self.dump, self.is_too_large, self.notes = code, dump, is_too_large, notes
        # `faulthandler` exits with 1, and so might the entry itself, but not at the deadline.
        self.is_out_of_time = code == 1 and time.monotonic() >= notes.get("deadline", math.inf)


class _Notes(dict[str, object]):
    """What a worker sends ahead of its answer."""


class Worker:
    """One process. If it has a `memory_limit`, it is killed above it, and prints nothing."""

    def __init__(self, memory_limit: int | None) -> None:
        self._memory_limit = memory_limit or math.inf
        self._is_too_large = False
        self._processor_seconds: dict[int, float] = {}
        self._must_end = threading.Event()
        self._dump = tempfile.TemporaryFile() if memory_limit else None  # noqa: SIM115
        self._has_started = False
        script = (
            "import sys; sys.path[:], sys.argv[1:] = sys.argv[1:], []\n"
            f"from {__name__} import _serve; _serve({os.getpid()}, {bool(memory_limit)})"
        )
        path = [str(Path(each).absolute()) for each in search_path()]
        try:
            self._process = subprocess.Popen(
                [sys.executable, *(() if memory_limit else ("-u",)), "-c", script, *path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._dump,
                start_new_session=True,  # Jupyter interrupts its whole process group.
                # Windows ignores that, and sends Ctrl+C to all of a console's processes.
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise CannotRunError(say.NO_WORKER(reason=described(error))) from error
        self._watcher = threading.Thread(target=self._watch, name="platanina-watcher", daemon=True)
        self._watcher.start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None and not self._must_end.is_set()

    @property
    def processor_seconds(self) -> float:
        """What the process and its children had used, a few hundredths of a second ago."""
        return sum(self._processor_seconds.copy().values())

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """The function must be importable. An error that it raises is raised here."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests
        assert answers
        notes: dict[str, Any] = {}
        try:
            self._has_started = self._has_started or pickle.load(answers)
            requests.write(pickle.dumps((function, arguments)))
            requests.flush()
            while isinstance(answer := pickle.load(answers), _Notes):
                notes |= answer
        except (EOFError, OSError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)  # Wait a moment, to get the process's own exit code.
            self.end()
            code, dump = self._process.wait(), self._read_dump()
            if self._has_started:
                raise WorkerEndedError(code, dump, self._is_too_large, notes) from None
            reason = dump.strip().rpartition("\n")[2] or say.EXIT_CODE(code=code)
            raise CannotRunError(say.NO_WORKER(reason=reason)) from None
        if isinstance(answer, BaseException):
            raise answer
        return cast(T, answer)

    def end(self) -> None:
        """From any thread. A call that is under way raises."""
        self._must_end.set()
        self._watcher.join()

    def close(self) -> None:
        self.end()
        for file in filter(None, [self._process.stdin, self._process.stdout, self._dump]):
            with suppress(OSError):
                file.close()

    def _read_dump(self) -> str:
        if self._dump is None:
            return ""
        self._dump.seek(0)
        return self._dump.read().decode(errors="replace")

    def _watch(self) -> None:
        """Keep to the memory limit, and leave none of the process's own children behind."""
        import psutil

        family: set[psutil.Process] = set()
        for turn in count():
            is_last = self._must_end.wait(_POLL_SECONDS) or self._is_too_large
            if self._process.poll() is not None:
                break
            with suppress(psutil.Error):
                own = psutil.Process(self._process.pid)
                if is_last or turn % _POLLS_A_SEARCH == 0:
                    family = {own, *own.children(recursive=True), *family}
                family = set(filter(psutil.Process.is_running, family))
                self._processor_seconds |= {it.pid: sum(it.cpu_times()[:2]) for it in family}
                if sum(each.memory_info().rss for each in family) > self._memory_limit:
                    self._is_too_large = True
                    own.terminate()  # It may dump its traceback until the next check kills it.
            if is_last:
                break
        self._process.kill()
        self._process.wait()
        if sys.platform != "win32":
            with suppress(OSError):  # Children that were started since the last search.
                os.killpg(self._process.pid, signal.SIGKILL)
        for each in family:
            with suppress(psutil.Error):
                each.kill()


class WorkerPool:
    """Lends workers, and keeps each for a moment in case another call has the same key.

    Sent to another process, it becomes that process's own pool.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._busy: set[Worker] = set()
        self._idle: dict[Worker, tuple[Hashable, threading.Timer]] = {}
        self._is_closed = False

    @contextmanager
    def worker(self, key: Hashable = None, memory_limit: int | None = None) -> Iterator[Worker]:
        worker = self._lend(key, memory_limit)
        try:
            yield worker
        finally:
            timer = threading.Timer(_IDLE_SECONDS, self._retire, [worker])
            timer.daemon = True
            with self._lock:
                self._busy.remove(worker)
                self._idle[worker] = key, timer
                timer.start()
            if not worker.is_alive:
                self._retire(worker)

    def _lend(self, key: Hashable, memory_limit: int | None) -> Worker:
        with self._lock:
            if self._is_closed:
                raise CancelledError
            alike = (each for each, (its, _) in self._idle.items() if its == key and each.is_alive)
            if worker := next(alike, None):
                self._idle.pop(worker)[1].cancel()
            self._busy.add(worker := worker or Worker(memory_limit))
        return worker

    def _retire(self, worker: Worker) -> None:
        with self._lock:
            idle = self._idle.pop(worker, None)
        if idle:
            idle[1].cancel()
            worker.close()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closed = True
            workers = [*self._busy, *self._idle]
        for worker in workers:
            worker.end()
            self._retire(worker)

    def __reduce__(self) -> tuple[Any, ...]:
        return _own_pool, ()


@cache
def _own_pool() -> WorkerPool:
    return WorkerPool()


def end_after(seconds: float | None) -> None:
    """In a worker: end the process after that many seconds. `None` cancels that."""
    if _dump_file is None:
        return
    tell_parent(deadline=math.inf if seconds is None else time.monotonic() + seconds)
    if seconds is None:
        faulthandler.cancel_dump_traceback_later()
    else:
        faulthandler.dump_traceback_later(seconds, exit=True, file=_dump_file)


def tell_parent(**notes: object) -> None:
    """In a worker: send values that the parent will need if the process ends during this call."""
    _send(_Notes(notes))


def _send(value: object) -> None:
    if _answers:
        _answers.write(pickle.dumps(value))
        _answers.flush()


def _serve(parent: int, is_quiet: bool) -> None:
    """The worker's side. The pipes move aside, where no `print` or `input` can reach them."""
    global _dump_file, _answers
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    _answers, _dump_file, nothing = answers, os.dup(2), os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    if is_quiet:
        os.dup2(nothing, 2)
        faulthandler.enable(_dump_file)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # An interrupt is for the parent to act on.
    # Or each worker would repeat that the engine is plain Python, which the report says anyway.
    logging.getLogger("platanina_widget").disabled = True
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, _dump_file, all_threads=False, chain=True)
        os.register_at_fork(after_in_child=lambda: os.dup2(nothing, answers.fileno()))
    import psutil  # Imported before a solver's folder, which might hide it, is on the path.

    threading.Thread(target=_end_with, args=[psutil.Process(parent)]).start()
    answer: object = True  # The first answer tells the parent that the worker has started.
    try:
        while True:
            _send(answer)
            function, arguments = pickle.load(requests)
            try:
                answer = function(*arguments)
            except (Exception, KeyboardInterrupt) as error:
                answer = error
    finally:
        os._exit(0)  # Without waiting for any threads that a solver left running.


def _end_with(parent: Any) -> None:
    import psutil

    with suppress(psutil.Error):
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_ORPHAN_POLL_SECONDS)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(1)
