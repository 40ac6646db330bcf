"""The compiled engine. It imports NumPy and the compiled code only when it is first asked."""

from __future__ import annotations

import math
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache

from ...core import Move, Position, View, deal
from ..limits import IN_BROWSER, Limits, Slices
from ..players import Plan
from ..result import Result, proved, result_of
from .loader import Loader, Part
from .python import PythonEngine

_PLANS_REMEMBERED = 32  # A hint asks for the same plan more than once.


def load_solver() -> None:
    from ..search.portfolio import sample_search

    sample_search()


def load_planner() -> None:
    from ..planning.choice import sample_choice
    from ..proof.prover import is_deadlocked

    sample_choice()
    is_deadlocked(deal("platanina", 1).view())


def load_census() -> None:
    from ..search.census import sample_count

    sample_count()


PARTS = (load_solver, load_planner, load_census)


class CompiledEngine(PythonEngine):
    """If some of its code fails to load, it is the engine in plain Python from then on."""

    def __init__(self, loader: Loader | None = None, *, has_threads: bool = not IN_BROWSER) -> None:
        super().__init__(None)
        self._loader = loader or Loader()
        self._has_threads = has_threads
        self._remembered_plan = lru_cache(_PLANS_REMEMBERED)(self._new_plan)

    def start_ahead(self) -> None:
        self._loader.start_ahead(load_planner)
        self._loader.start_ahead(load_solver)

    def warm_up(self, *, only_solver: bool = False) -> Slices[None]:
        yield from self._load(load_solver)
        if not only_solver:
            yield from self._load(load_planner)

    def solve(self, position: Position, limits: Limits, trace: bool = False) -> Slices[Result]:
        if not (yield from self._load(load_solver, limits.cancel)):
            return (yield from super().solve(position, limits, trace))
        from ..search.portfolio import run_portfolio

        limits = limits if self._has_threads else replace(limits, workers=1)
        result = yield from run_portfolio(position, limits, trace)
        self.nodes += result.nodes or 0
        return proved(result_of(result, position), position)

    def solve_quickly(self, position: Position, nodes: int) -> Slices[Result]:
        if not (yield from self._load(load_solver)):
            return (yield from super().solve_quickly(position, nodes))
        return (yield from self.solve(position, Limits(nodes=nodes)))

    def is_deadlocked(self, view: View) -> Slices[bool]:
        if not (yield from self._load(load_planner)):
            return (yield from super().is_deadlocked(view))
        from ..proof.prover import is_deadlocked

        return is_deadlocked(view)

    def explain_deadlock(self, view: View) -> Slices[Result]:
        from ..proof.prover import explain_deadlock

        for loss in explain_deadlock(view):  # noqa: B007
            yield None
        return loss

    def plan(self, view: View, effort: float = 1, only_lasting: bool = False) -> Slices[Plan]:
        if not (yield from self._load(load_planner)):
            return (yield from super().plan(view, effort, only_lasting))
        return self._remembered_plan(view, effort, only_lasting)

    def estimate(self, view: View) -> Slices[float]:
        if not (yield from self._load(load_planner)):
            return (yield from super().estimate(view))
        from ..planning.choice import value_of

        return math.inf if view.is_won else value_of(view)

    def estimate_moves(
        self, view: View, moves: Sequence[Move | None], samples: int
    ) -> Slices[list[tuple[float, float]]]:
        if not (yield from self._load(load_planner)):
            return (yield from super().estimate_moves(view, moves, samples))
        from ..planning.choice import values_of

        return values_of(view, moves, samples)

    def count_positions(self, starts: Sequence[Position], most: int) -> Slices[int]:
        if not (yield from self._load(load_census)):
            return (yield from super().count_positions(starts, most))
        from ..search.census import count_positions

        return count_positions(starts, most)

    def _new_plan(self, view: View, effort: float, only_lasting: bool) -> Plan:
        from ..planning.choice import choose

        plan = choose(view, effort, only_lasting=only_lasting)
        self.nodes += plan.nodes
        return plan

    def _load(self, part: Part, cancel: threading.Event | None = None) -> Slices[bool]:
        """True once the part can be used. False if any part has failed, or on a cancel."""
        if not self.obstacle and not self._loader.has_loaded(part):
            with ExitStack() as pauses:
                for pause in self._pauses:
                    pauses.enter_context(pause())
                if failure := (yield from self._loader.load(part, cancel)):
                    self.obstacle = failure
        return not self.obstacle and self._loader.has_loaded(part)
