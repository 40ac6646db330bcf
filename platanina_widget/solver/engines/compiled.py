"""The compiled engine. It imports NumPy and the compiled code only when it is first asked."""

from __future__ import annotations

import math
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache

from ...core import Move, Position, View
from ..limits import IN_BROWSER, Limits, Slices
from ..players import Gap, Plan
from ..result import Result, Verdict, proved, result_of
from .loader import Loader, Part
from .python import PythonEngine

_PLANS_REMEMBERED = 32  # A hint asks for the same plan more than once.


def load_search() -> None:
    from ..search.restarts import sample_search

    sample_search()


def load_planner() -> None:
    from ..planning.choice import sample_choice

    sample_choice()


def load_prover() -> None:
    from ..proof.prover import sample_proof

    sample_proof()


def load_census() -> None:
    from ..search.census import sample_count

    sample_count()


PARTS = (load_search, load_planner, load_prover, load_census)

# The prover comes last, so that another process compiles it. It takes as long as the other two.
_SOLVER = (load_search, load_prover)
_PLAYER = (load_planner, load_prover)


class CompiledEngine(PythonEngine):
    """If some of its code fails to load, it is the engine in plain Python from then on."""

    def __init__(self, loader: Loader | None = None, *, has_threads: bool = not IN_BROWSER) -> None:
        super().__init__(None)
        self._loader = loader or Loader()
        self._has_threads = has_threads
        self._remembered_plan = lru_cache(_PLANS_REMEMBERED)(self._new_plan)

    @property
    def is_ready(self) -> bool:
        is_loaded = self._loader.has_loaded([load_planner, *_SOLVER])
        return is_loaded or bool(self.obstacle) or not self._has_threads

    def start_ahead(self) -> None:
        self._loader.start_ahead([load_planner, load_search])
        self._loader.start_ahead([load_prover])

    def warm_up(self, *, only_solver: bool = False) -> Slices[None]:
        yield from self._load(_SOLVER if only_solver else (load_planner, *_SOLVER))

    def solve(self, position: Position, limits: Limits, trace: bool = False) -> Slices[Result]:
        if not (yield from self._load(_SOLVER, limits.cancel)):
            return (yield from super().solve(position, limits, trace))
        from ..search.portfolio import run_portfolio

        limits = limits if self._has_threads else replace(limits, workers=1)
        result = yield from run_portfolio(position, limits, trace)
        self.nodes += result.nodes or 0
        return proved(result_of(result, position), position)

    def solve_quickly(self, position: Position, nodes: int) -> Slices[Result]:
        if not (yield from self._load(_SOLVER)):
            return (yield from super().solve_quickly(position, nodes))
        return (yield from self.solve(position, Limits(nodes=nodes)))

    def decide(self, position: Position, nodes: int) -> Slices[Verdict]:
        if not (yield from self._load(_SOLVER)):
            return (yield from super().decide(position, nodes))
        from ..search.portfolio import decide

        return decide(position, nodes)

    def is_deadlocked(self, view: View) -> Slices[bool]:
        if not (yield from self._load(_PLAYER)):
            return (yield from super().is_deadlocked(view))
        from ..proof.prover import is_deadlocked

        return is_deadlocked(view)

    def explain_deadlock(self, view: View) -> Slices[Result]:
        from ..proof.prover import explain_deadlock

        for loss in explain_deadlock(view):  # noqa: B007
            yield None
        return loss

    def plan(self, view: View, effort: float = 1, only_lasting: bool = False) -> Slices[Plan]:
        if not (yield from self._load(_PLAYER)):
            return (yield from super().plan(view, effort, only_lasting))
        return self._remembered_plan(view, effort, only_lasting)

    def estimate(self, view: View) -> Slices[float]:
        if not (yield from self._load(_PLAYER)):
            return (yield from super().estimate(view))
        from ..planning.choice import value_of

        return math.inf if view.is_won else value_of(view)

    def compare(self, view: View, better: Move, worse: Move, samples: int) -> Slices[Gap]:
        if not (yield from self._load(_PLAYER)):
            return (yield from super().compare(view, better, worse, samples))
        from ..planning.choice import gap_between

        return gap_between(view, better, worse, samples)

    def count_positions(self, starts: Sequence[Position], most: int) -> Slices[int]:
        if not (yield from self._load([load_census])):
            return (yield from super().count_positions(starts, most))
        from ..search.census import count_positions

        return count_positions(starts, most)

    def _new_plan(self, view: View, effort: float, only_lasting: bool) -> Plan:
        from ..planning.choice import choose

        plan = choose(view, effort, only_lasting=only_lasting)
        self.nodes += plan.nodes
        return plan

    def _load(self, parts: Sequence[Part], cancel: threading.Event | None = None) -> Slices[bool]:
        """True once the parts can be used. False if any part has failed, or on a cancel."""
        if not self.obstacle and not self._loader.has_loaded(parts):
            with ExitStack() as pauses:
                for pause in self._pauses:
                    pauses.enter_context(pause())
                # A contest would count another process's memory against the entry that it times.
                loading = self._loader.load(parts, cancel, alone=bool(self._pauses))
                if failure := (yield from loading):
                    self.obstacle = failure
        return not self.obstacle and self._loader.has_loaded(parts)
