"""The engine in plain Python: the teaching solvers, and no estimates."""

from __future__ import annotations

import heapq
import math
from collections.abc import Sequence
from dataclasses import replace

from ...core import Move, Position, View
from ...core.stacks import STOCK
from ...text import Series
from ...text import solver as say
from ..limits import Limits, Progress, Slices, at_once
from ..losses import exhausted
from ..players import Gap, Plan
from ..result import Result, Verdict, proved
from ..search_tree import SearchTree
from ..teaching import greedy, work_left
from .interface import Engine

# A generous guess at what the teaching solver keeps of a position.
_BYTES_A_NODE = 2000
_SLICE_NODES = 300

_CANCELLED = Result("unknown", nodes=0, seconds=0.0, reason=say.CANCELLED, reason_code="cancelled")


class PythonEngine(Engine):
    def start_ahead(self) -> None:
        """There is nothing to get ready."""

    def warm_up(self, *, only_solver: bool = False) -> Slices[None]:
        return at_once(None)

    def solve(self, position: Position, limits: Limits, trace: bool = False) -> Slices[Result]:
        """The search of `solvers.best_first`, in slices."""
        if limits.cancel.is_set():
            return _CANCELLED
        node_limit = max(1, min(limits.nodes, limits.memory // _BYTES_A_NODE))
        tree = SearchTree(position, "best-first", node_limit, limits.seconds, trace, work_left)
        heap, reported = [(tree.root.score, 0, tree.root)], 0
        fullest = deepest = tree.root
        while heap and not tree.is_over:
            for child in tree.children(heapq.heappop(heap)[-1]):
                fullest = max(fullest, child, key=lambda node: node.position.cards_home)
                deepest = min(deepest, child, key=lambda node: len(node.position.stacks[STOCK]))
                heapq.heappush(heap, (child.score, -tree.count, child))
            if tree.count - reported >= _SLICE_NODES:
                reported = tree.count
                yield Progress("searching", tree.count, tree.seconds)
            if limits.cancel.is_set():
                tree.stopped = "cancelled", say.CANCELLED
        self.nodes += tree.count
        result = tree.result()
        is_stopped = not position.rules.has_waste and bool(deepest.position.stock)
        # A line that ends with cards in a face-up stock would be told as stopped by that stock.
        if result.verdict == "unwinnable" and (
            is_stopped or position.rules.has_waste or not fullest.position.stock
        ):
            loss = exhausted(position, (deepest if is_stopped else fullest).line)
            result = replace(loss, nodes=result.nodes, seconds=result.seconds, trace=result.trace)
        result = proved(result, position)
        if not self.obstacle:
            return result
        sentences = [result.message, say.BEST_FIRST_INSTEAD(cause=self.obstacle)]
        reason = Series([sentence for sentence in sentences if sentence], separator=" ")
        return result.with_reason(reason, result.reason_code)

    def solve_quickly(self, position: Position, nodes: int) -> Slices[Result]:
        return at_once(Result("unknown"))

    def decide(self, position: Position, nodes: int) -> Slices[Verdict]:
        return at_once("unknown")

    def is_deadlocked(self, view: View) -> Slices[bool]:
        return at_once(False)

    def explain_deadlock(self, view: View) -> Slices[Result]:
        return at_once(Result("unknown"))

    def plan(self, view: View, effort: float = 1, only_lasting: bool = False) -> Slices[Plan]:
        """The greedy solver's move, which can never be repeated for ever."""
        self.nodes += 1
        return at_once(Plan(greedy(view.sample(0), node_limit=2).moves[:1], 1))

    def estimate(self, view: View) -> Slices[float]:
        return at_once(math.nan)

    def compare(self, view: View, better: Move, worse: Move, samples: int) -> Slices[Gap]:
        return at_once(Gap(math.nan, math.nan))

    def count_positions(self, starts: Sequence[Position], most: int) -> Slices[int]:
        """Does not count, since that would be no quicker than the caller's own search."""
        return at_once(0)
