"""Sharing a position's tasks among workers, in slices short enough to watch the limits."""

from __future__ import annotations

import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Protocol

from ...core import Position
from ...text import Localized, solver, traces
from ..limits import Limits, Progress
from ..result import Result
from .hunt import BLIND, RESTLESS, THOROUGH, Hunt
from .loose_game import has_loose_game
from .refutation import Refutation, explained
from .tracing import Recorder

# Counted in positions rather than in time, so that one worker always does the same.
SLICE_NODES = 20_000
_POLL_SECONDS = 0.02


class Task(Protocol):
    """One way to reach a verdict."""

    nodes: int
    is_spent: bool

    @property
    def fatigue(self) -> float:
        """Grows with the work done. A worker serves its least tired task."""

    def work(self, slice_nodes: int, nodes_left: int) -> Result | None:
        """Generate about `slice_nodes` more positions, and at most `nodes_left`."""

    def close(self) -> None: ...


def run_crew(position: Position, limits: Limits, is_traced: bool) -> Result:
    recorder = Recorder(position, is_traced)
    crew = _Crew(_shifts(position, limits, recorder), limits)
    found = Result("winnable") if position.is_won else crew.run()
    if found._reason is solver.EXHAUSTED and has_loose_game(position):
        found = explained(position, found)
    seconds = crew.seconds
    return Result(
        found.verdict,
        found.moves,
        nodes=crew.nodes,
        seconds=seconds,
        trace=recorder.trace(seconds),
        reason=found._reason,
        blamed=found.blamed,
    )


def _shifts(position: Position, limits: Limits, recorder: Recorder) -> list[list[Task]]:
    """Every worker hunts restlessly. The first is thorough too; the last seeks a proof first."""
    workers, sixteenth = limits.workers, limits.memory // 16
    shifts: list[list[Task]] = [
        [Hunt(position, RESTLESS, 2 * sixteenth // workers, recorder, seed=1 + worker)]
        for worker in range(workers)
    ]
    prover: Task
    if has_loose_game(position):
        prover, rest = Refutation(position, sixteenth), 12 * sixteenth
    else:
        prover, rest = Hunt(position, BLIND, 10 * sixteenth, recorder), 3 * sixteenth
    shifts[0].append(Hunt(position, THOROUGH, rest, recorder))
    shifts[-1].append(prover)
    return shifts


class _Crew:
    """Each worker serves its own shift of tasks. The calling thread is the first worker."""

    def __init__(self, shifts: list[list[Task]], limits: Limits) -> None:
        self._shifts, self._limits = shifts, limits
        self._tasks = [task for shift in shifts for task in shift]
        self._began = time.perf_counter()
        self._is_over = threading.Event()
        self._verdict: Result | None = None

    @property
    def nodes(self) -> int:
        return sum(task.nodes for task in self._tasks)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._began

    def run(self) -> Result:
        with ThreadPoolExecutor(len(self._shifts), "platanina-solver") as executor:
            try:
                others = [executor.submit(self._serve, n) for n in range(1, len(self._shifts))]
                self._serve(0)
                while wait(others, _POLL_SECONDS).not_done:
                    self._report()
            finally:
                self._is_over.set()
        for other in others:
            other.result()
        reason = self._why_unknown()
        for task in self._tasks:
            task.close()
        return self._verdict or Result("unknown", reason=reason)

    def _serve(self, worker: int) -> None:
        shift = self._shifts[worker]
        # With others to hunt, the last worker keeps to its last task, the proof, while it lasts.
        proves_first = worker == len(self._shifts) - 1 > 0
        allowance = len(range(worker, self._limits.nodes, len(self._shifts)))
        while not self._must_stop():
            nodes_left = allowance - sum(task.nodes for task in shift)
            waiting = [task for task in shift if not task.is_spent]
            if not nodes_left or not waiting:
                return
            task = waiting[-1] if proves_first else min(waiting, key=lambda task: task.fatigue)
            if verdict := task.work(SLICE_NODES, nodes_left):
                self._verdict = verdict
                self._is_over.set()
            elif worker == 0:
                self._report()

    def _must_stop(self) -> bool:
        limits = self._limits
        return self._is_over.is_set() or limits.cancel.is_set() or self.seconds >= limits.seconds

    def _report(self) -> None:
        if self._limits.progress:
            self._limits.progress(Progress("searching", self.nodes, self.seconds))

    def _why_unknown(self) -> Localized:
        limits = self._limits
        if limits.cancel.is_set():
            return solver.CANCELLED
        if self.seconds >= limits.seconds:
            return traces.TIME_LIMIT(seconds=limits.seconds)
        if self.nodes >= limits.nodes:
            return traces.NODE_LIMIT(count=limits.nodes)
        return solver.MEMORY_LIMIT(megabytes=limits.memory / 1e6)
