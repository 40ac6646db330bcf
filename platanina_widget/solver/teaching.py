"""Four short solvers to read, trace and improve on.

They know of a game only what `Position` offers to everyone. The three searches differ in
nothing but which node they expand next.
"""

from __future__ import annotations

import heapq
import math
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..core import Move, Position, View
from ..core.position import require_position
from ..core.validation import as_seconds, whole_number
from ..text import Localized, traces
from .result import Result, Verdict
from .trace import Trace
from .trace.schema import Outcome

NODE_LIMIT = 50_000

_Reason = tuple[str, Localized]  # A result's `reason_code` and `reason`.


def depth_first(
    position: Position,
    *,
    node_limit: int | None = NODE_LIMIT,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Follow one line as far as it goes, then back up to the last move not yet tried."""
    tree = _SearchTree(position, traces.DEPTH_FIRST, node_limit, time_limit, trace)
    path = [tree.children(tree.root)]
    while path and not tree.is_over:
        if child := next(path[-1], None):
            path.append(tree.children(child))
        else:
            path.pop()
    return tree.result()


def breadth_first(
    position: Position,
    *,
    node_limit: int | None = NODE_LIMIT,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Try every line of one move, then of two, and so on. Its win is a shortest one."""
    tree = _SearchTree(position, traces.BREADTH_FIRST, node_limit, time_limit, trace)
    queue = deque([tree.root])
    while queue and not tree.is_over:
        queue.extend(tree.children(queue.popleft()))
    return tree.result()


def work_left(position: Position) -> float:
    """A guess at how far off a win is: the cards not home, and more for those in the way."""
    in_the_way = sum(
        any(below.suit == card.suit and below.rank < card.rank for below in pile[:height])
        for pile in position.piles
        for height, card in enumerate(pile)
    )
    return position.cards_left + in_the_way + len(position.waste)


def best_first(
    position: Position,
    *,
    score: Callable[[Position], float] = work_left,
    node_limit: int | None = NODE_LIMIT,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Always expand the position with the lowest `score`, and of equals the newest."""
    tree = _SearchTree(position, traces.BEST_FIRST, node_limit, time_limit, trace, score)
    heap = [(tree.root.score, 0, tree.root)]
    while heap and not tree.is_over:
        *_, node = heapq.heappop(heap)
        for child in tree.children(node):
            heapq.heappush(heap, (child.score, -tree.count, child))
    return tree.result()


def greedy(
    position: Position,
    *,
    node_limit: int | None = NODE_LIMIT,
    time_limit: float | None = None,
    trace: bool = False,
) -> Result:
    """Play the move that looks best now, and never take one back.

    It chooses from the player's view alone. The result holds its moves, won or lost.
    """
    tree = _SearchTree(position, traces.GREEDY, node_limit, time_limit, trace)
    node = tree.root
    while not node.position.is_won and tree.has_room():
        view = node.position.view()
        priorities = {move: _priority(view, move) for move in view.legal_moves()}
        if not any(priorities.values()):
            tree.mark(node, "dead_end")
            return tree.result_at(
                node, "unknown", ("gave_up", traces.GAVE_UP(count=view.cards_left))
            )
        best = max(priorities, key=priorities.__getitem__)
        for move, priority in priorities.items():
            if move != best:
                tree.pass_over(
                    node, move, priority, traces.NOT_CHOSEN if priority else traces.NO_USE
                )
        node = tree.make(node, best, node.position.after(best), priorities[best])
    return tree.result_at(node, "winnable" if node.position.is_won else "unknown", tree.stopped)


def _priority(view: View, move: Move) -> int:
    """4 for a card home, 3 for a tidier pile, 2 for a card off the deck, 1 for turning the deck.

    A move that could be repeated for ever gets 0, so the game ends without any memory.
    """
    if move.source is None or move.target is None:
        return 1
    if move.target in ("f", "k"):
        return 4
    if move.source in ("w", "s"):
        return 2
    *under, card = view.piles[int(move.source[1:]) - 1]
    if not under:
        return 3 if view.piles[int(move.target[1:]) - 1] else 0
    is_in_order = card and under[-1] and under[-1].rank == card.rank + 1
    return 0 if is_in_order else 3


class _Node(NamedTuple):
    position: Position
    parent: _Node | None
    move: Move | None
    score: float | None
    number: int


class _SearchTree:
    """What the solvers share: the visited set, the limits and the trace."""

    def __init__(
        self,
        start: Position,
        label: Localized,
        node_limit: int | None,
        time_limit: float | None,
        trace: bool,
        score: Callable[[Position], float] | None = None,
    ) -> None:
        require_position(start)
        self._node_limit = sys.maxsize
        if node_limit is not None:
            self._node_limit = whole_number(node_limit, "node_limit", 1, sys.maxsize)
        self._time_limit = math.inf
        if time_limit not in (None, math.inf):
            self._time_limit = as_seconds(time_limit, "time_limit")
        self._began = time.perf_counter()
        self._trace = Trace(start, label=label) if trace else None
        self._score: Callable[[Position], float | None] = score or (lambda position: None)
        self._visited = {start.key()}
        self.root = _Node(start, None, None, self._score(start), 0)
        self.count = 1
        self.win = self.root if start.is_won else None
        self.stopped: _Reason | None = None
        if self._trace and score:
            self._trace.update(0, score=self.root.score)

    @property
    def is_over(self) -> bool:
        return self.win is not None or self.stopped is not None

    def has_room(self) -> bool:
        """Whether the limits allow another node. If not, the search is over."""
        if self.count >= self._node_limit:
            self.stopped = "node_limit", traces.NODE_LIMIT(count=self._node_limit)
        elif time.perf_counter() - self._began >= self._time_limit:
            self.stopped = "time_limit", traces.TIME_LIMIT(seconds=self._time_limit)
        return self.stopped is None

    def children(self, node: _Node) -> Iterator[_Node]:
        """The new positions one move away, each made only when it is asked for."""
        moves = node.position.legal_moves()
        if not moves:
            self.mark(node, "dead_end")
        for move in moves:
            if self.is_over or not self.has_room():
                return
            position = node.position.after(move)
            if (key := position.key()) in self._visited:
                self._record(node, move, None, "seen_before")
            else:
                self._visited.add(key)
                yield self.make(node, move, position, self._score(position))

    def make(self, parent: _Node, move: Move, position: Position, score: float | None) -> _Node:
        node = _Node(position, parent, move, score, self._record(parent, move, score))
        if position.is_won:
            self.win = node
        return node

    def pass_over(self, parent: _Node, move: Move, score: float, reason: Localized) -> None:
        """Count a move that is passed over, if that leaves room for the one that is played."""
        if self.count + 1 < self._node_limit:
            self._record(parent, move, score, "pruned", reason)

    def mark(self, node: _Node, outcome: Outcome) -> None:
        if self._trace:
            self._trace.update(node.number, outcome=outcome)

    def _record(
        self,
        parent: _Node,
        move: Move,
        score: float | None,
        outcome: Outcome | None = None,
        reason: Localized | None = None,
    ) -> int:
        self.count += 1
        if not self._trace:
            return self.count - 1
        return self._trace.add(parent.number, move, score=score, outcome=outcome, reason=reason)

    def result(self) -> Result:
        if self.win:
            return self.result_at(self.win, "winnable", None)
        if self.stopped:
            return self.result_at(self.root, "unknown", self.stopped)
        return self.result_at(self.root, "unwinnable", ("exhausted", traces.EXHAUSTED))

    def result_at(self, node: _Node, verdict: Verdict, why: _Reason | None) -> Result:
        moves: deque[Move] = deque()
        while node.parent and node.move:
            moves.appendleft(node.move)
            node = node.parent
        seconds = time.perf_counter() - self._began
        code, reason = why or (None, None)
        return Result(
            verdict,
            moves,
            nodes=self.count,
            seconds=seconds,
            trace=self._trace,
            reason=reason,
            reason_code=code,
        )
