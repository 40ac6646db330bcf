"""An algorithm portfolio: strategies take turns in short slices, and the first verdict ends all."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Protocol

from ...core import Position
from ...text import Localized, solver, traces
from ..kernel.rules import encode_rules
from ..limits import Limits, Progress, Slices
from ..losses import buried
from ..proof.clause_learning import Orders
from ..proof.prover import Prover, explanations
from ..proof.relaxation import has_ordered_deck, has_relaxation
from ..result import Result, Verdict
from ..trace.log import Ending
from .restarts import (
    EXHAUSTIVE,
    MOSTLY_EXHAUSTIVE,
    RANDOMIZED,
    STEADY,
    RestartingSearch,
    search_once,
)
from .tracing import Recorder

# Counted in positions rather than in time, so that one worker always does the same.
SLICE_NODES = 10_000
_POLL_SECONDS = 0.02
_BRIEF_PROOF_MEMORY = 8_000_000


class Strategy(Protocol):
    """One way to reach a verdict."""

    nodes: int
    has_given_up: bool

    @property
    def weighted_nodes(self) -> int:
        """The work done, weighted. A worker runs whichever of its strategies has the least."""

    def run_slice(self, slice_nodes: int, nodes_left: int) -> Result | None:
        """Generate about `slice_nodes` more positions, and at most `nodes_left`."""

    def close(self) -> None: ...


def run_portfolio(position: Position, limits: Limits, is_traced: bool) -> Slices[Result]:
    recorder = Recorder(position, is_traced)
    portfolio = _Portfolio(_assignments(position, limits, recorder), limits)
    found = Result("winnable") if position.is_won else (yield from portfolio.run())
    if found.verdict == "unwinnable":
        found = yield from portfolio.explained(position, found)
    elif found.verdict == "winnable":
        recorder.add_line(found.moves)
    seconds = portfolio.seconds
    if trace := recorder.trace(seconds):
        trace.conclude(Ending(found.verdict, found.moves))
    return replace(found, nodes=portfolio.nodes, seconds=seconds, trace=trace)


def decide(position: Position, nodes: int) -> Verdict:
    """See `Engine.decide`. The prover comes between a short search and a longer one."""
    if position.is_won:
        return "winnable"
    if has_relaxation(position) and has_ordered_deck(position):
        if (verdict := search_once(position, nodes // 10)) != "unknown":
            return verdict
        with closing(Prover(position, _BRIEF_PROOF_MEMORY, team=[])) as prover:
            for _ in range(2):  # It asks first about the piles, and then about the whole position.
                if not prover.has_given_up and (found := prover.run_slice(nodes // 2, nodes)):
                    return found.verdict
    return search_once(position, nodes)


def _assignments(position: Position, limits: Limits, recorder: Recorder) -> list[list[Strategy]]:
    """Each worker's strategies, which share the memory in sixteenths.

    Every worker runs randomized restarts with a seed of its own, and the first runs the steady
    search. All share the work of the prover. Without a relaxation, the last tries every position.
    """
    workers, sixteenth = limits.workers, limits.memory // 16
    assignments: list[list[Strategy]] = [
        [RestartingSearch(position, RANDOMIZED, 2 * sixteenth // workers, recorder, 1 + worker)]
        for worker in range(workers)
    ]
    steady_memory = (8 if has_relaxation(position) else 3) * sixteenth
    assignments[0].append(RestartingSearch(position, STEADY, steady_memory, recorder))
    if has_relaxation(position):
        team: list[Orders] = []
        for assigned in assignments:
            assigned.append(Prover(position, 5 * sixteenth // workers, team))
    else:
        is_narrow = not position.rules.has_waste and encode_rules(position.rules)["builds_one_suit"]
        schedule = MOSTLY_EXHAUSTIVE if is_narrow else EXHAUSTIVE
        assignments[-1].append(RestartingSearch(position, schedule, 10 * sixteenth, recorder))
    return assignments


class _Portfolio:
    """Each worker takes turns among its own strategies. The calling thread is the first worker."""

    def __init__(self, assignments: list[list[Strategy]], limits: Limits) -> None:
        self._assignments, self._limits = assignments, limits
        self._strategies = [each for assigned in assignments for each in assigned]
        self._began = time.perf_counter()
        self._is_over = threading.Event()
        self._verdict: Result | None = None
        self._ran_out_of_memory = False

    @property
    def nodes(self) -> int:
        return sum(each.nodes for each in self._strategies)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._began

    def run(self) -> Slices[Result]:
        first, *rest = map(self._work, range(len(self._assignments)))
        with ThreadPoolExecutor(len(self._assignments), "platanina-solver") as executor:
            try:
                # The first slice runs alone, so that even the quickest proof has a line to show.
                for _ in islice(first, 1):
                    yield self._progress()
                others = [executor.submit(list, work) for work in rest]
                for _ in first:
                    yield self._progress()
                while wait(others, _POLL_SECONDS).not_done:
                    yield self._progress()
            finally:
                self._is_over.set()
        for other in others:
            other.result()
        code, reason = self._why_unknown()
        for each in self._strategies:
            each.close()
        return self._verdict or Result("unknown", reason=reason, reason_code=code)

    def explained(self, position: Position, loss: Result) -> Slices[Result]:
        """The loss with its reason. Only a cancel cuts that short, since it is quickly found."""
        if loss.reason_code == "buried":
            searches = [each for each in self._assignments[0] if isinstance(each, RestartingSearch)]
            return buried(position, searches[-1].most_home)  # The steady search.
        for best in explanations(position, loss):
            loss = best
            if self._limits.cancel.is_set():
                break
            yield self._progress()
        return loss

    def _work(self, worker: int) -> Iterator[None]:
        assigned = self._assignments[worker]
        # While others look for a win, the last worker keeps to the proof for as long as it lasts.
        proves_first = worker == len(self._assignments) - 1 > 0
        share, extra = divmod(self._limits.nodes, len(self._assignments))
        allowance = share + (worker < extra)
        while not self._must_stop():
            nodes_left = allowance - sum(each.nodes for each in assigned)
            waiting = [each for each in assigned if not each.has_given_up]
            if not nodes_left or not waiting:
                return
            strategy = (
                waiting[-1] if proves_first else min(waiting, key=lambda each: each.weighted_nodes)
            )
            try:
                verdict = strategy.run_slice(SLICE_NODES, nodes_left)
            except MemoryError:  # The machine has less free memory than the limit allows.
                verdict, strategy.has_given_up = None, True
                self._ran_out_of_memory = True
            if verdict:
                self._verdict = verdict
                self._is_over.set()
            else:
                yield

    def _must_stop(self) -> bool:
        limits = self._limits
        return self._is_over.is_set() or limits.cancel.is_set() or self.seconds >= limits.seconds

    def _progress(self) -> Progress:
        return Progress("searching", self.nodes, self.seconds)

    def _why_unknown(self) -> tuple[str, Localized]:
        limits = self._limits
        if limits.cancel.is_set():
            return "cancelled", solver.CANCELLED
        if self.seconds >= limits.seconds:
            return "time_limit", traces.TIME_LIMIT(seconds=limits.seconds)
        if self.nodes >= limits.nodes:
            return "node_limit", traces.NODE_LIMIT(count=limits.nodes)
        if self._ran_out_of_memory:
            return "memory_limit", solver.NO_MEMORY_LEFT
        return "memory_limit", solver.MEMORY_LIMIT(megabytes=limits.memory / 1e6)
