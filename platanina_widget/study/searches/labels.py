"""Giving a trace's nodes their verdicts, with few searches for many nodes.

A win marks all of a node's ancestors, and a loss all of its descendants. So the paths with the most
nodes under them are bisected first.
"""

from __future__ import annotations

import heapq
import time
from collections.abc import Iterator

from ...solver.engines import Engine
from ...solver.limits import Limits, Slices
from ...solver.result import Result, Verdict
from ...solver.trace import Trace
from ...solver.trace.schema import NONE
from ...solver.verdicts import verdicts
from .walks import follow_line

VERDICTS: tuple[Verdict, ...] = ("unknown", "winnable", "unwinnable")
UNKNOWN, WINNABLE, LOST = range(len(VERDICTS))

_FIRST_NODES, _GROWTH = 2000, 4
_MOST_NODES_AT_ONCE = 128_000  # A larger search must pause, so that it can be interrupted.
# A child of a winnable node may be the win that the search passed over, however small its subtree.
_SHARE_OF_A_CHOICE = 0.02


class Labels:
    """Each node's verdict so far. `sizes` counts the nodes of each subtree."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.parents = trace, trace.log.nodes["parent"].tolist()
        count = len(self.parents)
        self.sizes = [1] * count
        self.children: list[list[int]] = [[] for _ in range(count)]
        for node in reversed(range(1, count)):
            self.sizes[self.parents[node]] += self.sizes[node]
            self.children[self.parents[node]].append(node)
        # The verdicts are stored in preorder, where each subtree is one slice.
        self._places = [0] * count
        for node, children in enumerate(self.children):
            place = self._places[node] + 1
            for child in children:
                self._places[child], place = place, place + self.sizes[child]
        self._found = bytearray(count)
        for win in trace.log.wins:
            self.mark(win, WINNABLE)

    def __getitem__(self, node: int) -> int:
        return self._found[self._places[node]]

    def __len__(self) -> int:
        return len(self._found)

    def count(self, label: int) -> int:
        return self._found.count(label)

    def path_to(self, node: int) -> list[int]:
        path = [node]
        while path[-1]:
            path.append(self.parents[path[-1]])
        return path[::-1]

    def mark(self, node: int, label: int) -> None:
        if label == LOST:
            place, size = self._places[node], self.sizes[node]
            self._found[place : place + size] = bytes([LOST]) * size
        while label == WINNABLE and node != NONE and self[node] != WINNABLE:
            self._found[self._places[node]], node = WINNABLE, self.parents[node]

    def solve(self, engine: Engine, node: int, seconds: float) -> Slices[Result]:
        """One node's verdict, with its line or its reason."""
        result = yield from verdicts.judge(engine, self.trace.position(node), Limits(seconds))
        self.mark(node, VERDICTS.index(result.verdict))
        return result

    def label(self, engine: Engine, seconds: float) -> Slices[None]:
        """Every label is true as it stands, so the work may be dropped after any slice."""
        deadline = time.monotonic() + seconds
        yield from self.follow_a_win(engine, 0, seconds / 4)
        # The next path is the one with the most nodes to gain for each position searched.
        waiting = [(0.0, 0, _FIRST_NODES)]
        while waiting and time.monotonic() < deadline and self.count(UNKNOWN):
            _, top, budget = heapq.heappop(waiting)
            path = [*self._heaviest_path(top)]
            yield from self._bisect(engine, path, budget, deadline)
            if undecided := [node for node in path if self[node] == UNKNOWN]:
                heapq.heappush(waiting, self._entry(undecided[0], _GROWTH * budget))
            on_path = set(path)
            for node in path if budget == _FIRST_NODES else ():
                for child in self.children[node] if self[node] != LOST else ():
                    if child not in on_path:
                        heapq.heappush(waiting, self._entry(child, _FIRST_NODES))

    def _entry(self, node: int, budget: int) -> tuple[float, int, int]:
        subtree = (self._places[node], self._places[node] + self.sizes[node])
        gain: float = self._found.count(UNKNOWN, *subtree)
        if self[node] == UNKNOWN:  # The move that led to its lost nodes is still to be found.
            gain += self._found.count(LOST, *subtree)
        if node and self[self.parents[node]] == WINNABLE:
            gain += _SHARE_OF_A_CHOICE * len(self)
        return -gain / budget, node, budget

    def _heaviest_path(self, node: int) -> Iterator[int]:
        yield node
        while self.children[node]:
            node = max(self.children[node], key=self.sizes.__getitem__)
            yield node

    def follow_a_win(self, engine: Engine, node: int, seconds: float) -> Slices[None]:
        """Find where a win leaves the tree. From a repeated position, go on at the earlier one."""
        deadline, tried = time.monotonic() + seconds, set()
        while node != NONE and node not in tried and time.monotonic() < deadline:
            tried.add(node)
            result = yield from self.solve(engine, node, deadline - time.monotonic())
            if result.verdict != "winnable":
                return
            node, _ = follow_line(self.trace, self.children.__getitem__, node, result.moves)
            self.mark(node, WINNABLE)
            if self.trace.node(node).outcome == "seen_before":
                self.trace.link_repeats()
            node = self.trace.log.nodes["same_as"][node]

    def _bisect(self, engine: Engine, path: list[int], budget: int, until: float) -> Slices[None]:
        """A deeper position is easier to decide, so an undecided one sends the search deeper."""
        path = [node for node in path if self[node] == UNKNOWN]
        while path and (left := until - time.monotonic()) > 0:
            middle = len(path) // 2
            position, earlier = self.trace.position(path[middle]), self._twin_of(path[middle])
            if earlier != UNKNOWN:
                verdict = VERDICTS[earlier]
            elif engine.obstacle or budget > _MOST_NODES_AT_ONCE:
                verdict = (yield from engine.solve(position, Limits(left, budget))).verdict
            else:
                verdict = yield from engine.decide(position, budget)
            self.mark(path[middle], VERDICTS.index(verdict))
            path = path[:middle] if verdict == "unwinnable" else path[middle + 1 :]
            yield None

    def _twin_of(self, node: int) -> int:
        """The label of the earlier node with this position. A file's word for that is checked."""
        earlier, position = self.trace.log.nodes["same_as"][node], self.trace.position
        is_same = earlier != NONE and position(earlier).key() == position(node).key()
        return self[earlier] if is_same else UNKNOWN
