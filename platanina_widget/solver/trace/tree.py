"""The tree of a trace: finding a node, the way to it, and its position."""

from __future__ import annotations

import operator
from array import array
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

from ...core import IllegalMoveError, Move, PlataninaError, Position
from ...core.position import replay
from ...core.referee import transfers_of
from ...text import mistakes, traces
from .log import Ending, Log, State, Vocabulary
from .schema import NONE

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
        if isinstance(value, bool):
            return None
        try:
            node = operator.index(value)
        except TypeError:
            return None
        is_known = 0 <= node < len(self._log) or FIRST_DROPPED <= node < self.next_dropped
        return self._rescued.get(node, node) if is_known else None

    def parent(self, node: int) -> int:
        if node < FIRST_DROPPED:
            return int(self._log.nodes["parent"][node])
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
            try:
                for move in self.moves_to(node):
                    position = position.after(move)
            # Moves from a file or a compiled search are checked here for the first time.
            except IllegalMoveError as error:
                raise at_node(node, error) from None
            self._remember(node, position)
        return position

    def _remember(self, node: int, position: Position) -> None:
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

    def rescue(self, node: int, phase: float, state: State) -> int:
        """Move a dropped node, whose parent is kept, into the log. Returns its new number."""
        log = self._log
        order = len(log) + log.dropped - (self.next_dropped - node)
        self._rescued[node] = log.append(
            self.moves_to(node), state, parent=self.parent(node), phase=phase, order=order
        )
        log.dropped -= 1
        return self._rescued[node]


def cards_left_after(position: Position, moves: Sequence[Move]) -> int:
    """Check the moves. The last is not carried out: most nodes' positions are never needed."""
    for move in moves[:-1]:
        position = position.after(move)
    transfers_of(position, moves[-1])
    return position.cards_left - (moves[-1].target in ("f", "k"))


def check_ending(log: Log, ending: Ending) -> None:
    """Refuse an illegal line, a "win" that does not win, and a "loss" with a winning node."""
    left = [log.start, *replay(log.start, ending.moves)][-1].cards_left
    if ending.verdict == "winnable" and left:
        raise PlataninaError(mistakes.FALSE_WIN(count=left))
    if ending.verdict == "unwinnable" and (log.wins or not left):
        raise PlataninaError(traces.FALSE_LOSS)


def at_node(node: int, error: PlataninaError) -> PlataninaError:
    """The same error, saying which node it is about."""
    place = traces.NODE(number=node)
    if not isinstance(error, IllegalMoveError):
        return type(error)(mistakes.AT(place=place, reason=error.message))
    reason = mistakes.AT(place=error.move, reason=error.message)
    message = mistakes.AT(place=place, reason=reason)
    return IllegalMoveError(message, code=error.code, move=error.move)
