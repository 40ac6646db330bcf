"""The bookkeeping of a solver in plain Python: ours, or a student's."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..core import Move, Position
from ..core.position import require_position
from ..core.validation import as_seconds, whole_number
from ..text import Localized, Series, traces
from .limits import UNLIMITED
from .result import Result, Verdict
from .trace import Trace
from .trace.log import Ending
from .trace.schema import NodeOutcome

Values = Mapping[str, float]
_Reason = tuple[str, Localized | str]  # A result's `reason_code` and `reason`.


class Node(NamedTuple):
    """A position, with the move that led to it. `number` is its node in the trace."""

    position: Position
    parent: Node | None
    move: Move | None
    score: float | None
    number: int
    depth: int

    @property
    def line(self) -> tuple[Move, ...]:
        """The moves from the root."""
        node, moves = self, []
        while node.parent and node.move:
            moves.append(node.move)
            node = node.parent
        return tuple(reversed(moves))


class SearchTree:
    """The nodes that a search has made, with its visited set, its limits and its trace.

    A solver starts from `root`, asks for `children` until the search `is_over`, and returns
    `result()`. With `score`, each node gets that function's value for its position.
    """

    def __init__(
        self,
        start: Position,
        label: str | None = None,
        node_limit: int | None = 50_000,
        time_limit: float | None = None,
        trace: bool = False,
        score: Callable[[Position], float] | None = None,
    ) -> None:
        require_position(start)
        self._node_limit = UNLIMITED
        if node_limit is not None:
            self._node_limit = whole_number(node_limit, "node_limit", 1, 2**63 - 1)
        self._time_limit = math.inf
        if time_limit not in (None, math.inf):
            self._time_limit = as_seconds(time_limit, "time_limit")
        self._began = time.perf_counter()
        self._trace = Trace(start, label=_translated(label)) if trace else None
        self._score: Callable[[Position], float | None] = score or (lambda position: None)
        self._visited = {start.key(): 0}
        self.root = Node(start, None, None, self._score(start), 0, 0)
        self.count = 1
        self.win = self.root if start.is_won else None
        self.stopped: _Reason | None = None
        if self._trace and score:
            self._trace.update(0, score=self.root.score)

    @property
    def is_over(self) -> bool:
        return self.win is not None or self.stopped is not None

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._began

    def has_room(self) -> bool:
        """Whether the limits allow another node. If not, the search is over."""
        if self.count >= self._node_limit:
            self.stopped = "node_limit", traces.NODE_LIMIT(count=self._node_limit)
        elif self.seconds >= self._time_limit:
            self.stopped = "time_limit", traces.TIME_LIMIT(seconds=self._time_limit)
        return self.stopped is None

    def successors(self, node: Node) -> Iterator[tuple[Move, Position]]:
        """Each legal move with its position, for as long as the limits allow another node."""
        moves = node.position.legal_moves()
        if not moves:
            self.mark(node, "dead_end")
        for move in moves:
            if not self.has_room():
                return
            yield move, node.position.after(move)

    def children(self, node: Node) -> Iterator[Node]:
        """The new positions one move away, each made only when it is asked for."""
        for move, position in () if self.is_over else self.successors(node):
            if (key := position.key()) in self._visited:
                self.repeat(node, move, self._visited[key])
                continue
            child = self.make(node, move, position, self._score(position))
            self._visited[key] = child.number
            yield child
            if self.is_over:
                return

    def make(
        self,
        parent: Node,
        move: Move,
        position: Position,
        score: float | None = None,
        values: Values | None = None,
    ) -> Node:
        """Add a node for one of `successors`, whether or not its position is new."""
        number = self._record(parent, move, score=score, values=values)
        node = Node(position, parent, move, score, number, parent.depth + 1)
        if position.is_won:
            self.win = node
        return node

    def finish(self, node: Node, line: Sequence[Move]) -> None:
        """Count a playout that wins as one more node, if there is room for it."""
        if self.has_room():
            number = self._record(node, line)
            for move in line:
                node = Node(node.position.after(move), node, move, None, number, node.depth + 1)
            self.win = node

    def repeat(self, parent: Node, move: Move, earlier: int, values: Values | None = None) -> None:
        """Count a move that leads to the position of the node numbered `earlier`."""
        self._record(parent, move, same_as=earlier, values=values)

    def prune(self, parent: Node, move: Move, reason: str, values: Values | None = None) -> None:
        """Count a move that is not followed."""
        self._record(parent, move, outcome="pruned", reason=_translated(reason), values=values)

    def pass_over(self, parent: Node, move: Move, score: float, reason: str) -> None:
        """Like `prune`, but only if the limits still leave room for the move that is played."""
        if self.count + 1 < self._node_limit:
            self._record(parent, move, score=score, outcome="pruned", reason=_translated(reason))

    def mark(self, node: Node, outcome: NodeOutcome, reason: str | None = None) -> None:
        """Tell the trace what became of a node."""
        if self._trace:
            self._trace.update(node.number, outcome=outcome, reason=_translated(reason))

    def note(self, node: Node, values: Values, visits: int | None = None) -> None:
        """Tell the trace a node's own numbers."""
        if self._trace:
            self._trace.update(node.number, values=values, visits=visits)

    def begin_phase(self, name: str) -> None:
        if self._trace:
            self._trace.begin_phase(name)

    def _record(self, parent: Node, move: Move | Sequence[Move], **told: Any) -> int:
        self.count += 1
        return self._trace.add(parent.number, move, **told) if self._trace else self.count - 1

    def result(self, win: Node | None = None) -> Result:
        """The line to `win` or to the latest win made, and else `result_without_win()`."""
        win = win or self.win
        return self._result_at(win, "winnable", None) if win else self.result_without_win()

    def result_without_win(self) -> Result:
        """A claim that every position was tried or, if a limit was met, "unknown"."""
        if self.stopped:
            return self._result_at(self.root, "unknown", self.stopped)
        return self._result_at(self.root, "unwinnable", ("exhausted", traces.EXHAUSTED))

    def give_up(self, node: Node, reason: str | None = None) -> Result:
        """The verdict "unknown", with the line to `node`, for a search that skips moves."""
        why = _translated(reason) or traces.GAVE_UP(count=node.position.cards_left)
        return self._result_at(node, "unknown", self.stopped or ("gave_up", why))

    def _result_at(self, node: Node, verdict: Verdict, why: _Reason | None) -> Result:
        moves = node.line
        code, reason = why or (None, None)
        if self._trace:
            self._trace.conclude(Ending(verdict, moves))
        return Result(
            verdict,
            moves,
            nodes=self.count,
            seconds=self.seconds,
            trace=self._trace,
            reason=reason,
            reason_code=code,
        )


def _translated(text: str | None) -> Localized | str | None:
    """Find the Polish for a reason. Our solvers write plain English, so they can be copied."""
    parts = re.fullmatch(r"(.*?)(\d*)", text) if isinstance(text, str) else None
    known = parts and traces.OF_SOLVERS.get(parts[1])
    return Series([known, parts[2]], separator="") if parts and known else text
