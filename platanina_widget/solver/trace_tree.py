"""The tree of a trace: finding a node, the way to it, and its position."""

from __future__ import annotations

import operator
from array import array
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..core import IllegalMoveError, Move, Position
from ..text import mistakes, traces
from .trace_log import NONE, Log, State, Vocabulary

# Nodes that come after a trace is full are numbered from here.
FIRST_DROPPED = 10**9

_POSITIONS_CACHED = 10_000


class Tree:
    """The nodes of a log, and those that it had no room for.

    Of a dropped node only the parent and the moves are remembered, in case it leads to a win.
    """

    def __init__(self, log: Log) -> None:
        self._log = log
        self._positions: OrderedDict[int, Position] = OrderedDict()
        self._dropped_parents = array("q")
        self._dropped_steps = array("i")
        self._steps: Vocabulary[tuple[Move, ...]] = Vocabulary()
        self._rescued: dict[int, int] = {}

    def find(self, value: Any) -> int | None:
        """The node that the value stands for, if there is one."""
        with suppress(TypeError):
            node = operator.index(value)
            known = 0 <= node < len(self._log) or (
                0 <= node - FIRST_DROPPED < len(self._dropped_parents)
            )
            if known and not isinstance(value, bool):
                return self._rescued.get(node, node)
        return None

    def parent(self, node: int) -> int:
        if node < FIRST_DROPPED:
            return self._log.nodes.parent[node]
        parent = self._dropped_parents[node - FIRST_DROPPED]
        return self._rescued.get(parent, parent)

    def moves_to(self, node: int) -> tuple[Move, ...]:
        if node < FIRST_DROPPED:
            return self._log.moves_to(node)
        return self._steps.values[self._dropped_steps[node - FIRST_DROPPED]]

    def path(self, node: int) -> list[int]:
        """The nodes from the root to this one."""
        path = []
        while node != NONE:
            path.append(node)
            node = self.parent(node)
        return path[::-1]

    def line(self, node: int) -> tuple[Move, ...]:
        return tuple(move for step in self.path(node) for move in self.moves_to(step))

    def position(self, node: int) -> Position:
        """Replay from the nearest ancestor whose position is at hand."""
        missing = []
        while node and node not in self._positions:
            missing.append(node)
            node = self.parent(node)
        position = self._log.start
        if node:
            position = self._positions[node]
            self._positions.move_to_end(node)
        for node in reversed(missing):
            position = played(position, self.moves_to(node), node)
            self.remember(node, position)
        return position

    def remember(self, node: int, position: Position) -> None:
        self._positions[node] = position
        if len(self._positions) > _POSITIONS_CACHED:
            self._positions.popitem(last=False)

    @property
    def next_dropped(self) -> int:
        return FIRST_DROPPED + len(self._dropped_parents)

    def drop(self, parent: int, moves: tuple[Move, ...]) -> int:
        node = self.next_dropped
        self._dropped_parents.append(parent)
        self._dropped_steps.append(self._steps.number(moves))
        self._log.dropped += 1
        return node

    def rescue(self, node: int, phase: int, state: State) -> int:
        """Move a dropped node, whose parent is kept, into the log. Returns its new number."""
        log = self._log
        order = len(log) + log.dropped - (self.next_dropped - node)
        self._rescued[node] = log.append(
            self.parent(node), self.moves_to(node), phase, order, state
        )
        log.dropped -= 1
        return self._rescued[node]


def played(position: Position, moves: Sequence[Move], node: int) -> Position:
    """The position after a node's moves. A refusal names the node."""
    for index, move in enumerate(moves):
        try:
            position = position.after(move)
        except IllegalMoveError as error:
            reason = mistakes.AT(place=move, reason=error.message)
            message = mistakes.AT(place=traces.NODE(number=node), reason=reason)
            raise IllegalMoveError(message, code=error.code, move=move, index=index) from None
    return position
