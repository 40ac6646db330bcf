"""Turning the logs of a solve's searches into one `Trace`."""

from __future__ import annotations

import threading

import numpy as np

from ...core import Position
from ...text import solver
from .. import trace_log
from ..trace import Trace
from ..trace_columns import trace_from_columns
from ..trace_log import MAX_NODES, NONE
from .best_first import path_to, spell
from .board import Array, decode_move
from .pruning import EQUAL_TARGET, IDLE_SHUTTLE
from .score import SCORE_SCALE
from .store import DEAD_END, EVENT, EXPANDED, NEW, SEEN_BEFORE, Search

_RULE_NAMES = {EQUAL_TARGET: solver.EQUAL_TARGET, IDLE_SHUTTLE: solver.IDLE_SHUTTLE}


class Recorder:
    """Collects finished searches, each as a phase under the common root.

    A node of the trace is a move with the safe moves that follow it.
    """

    def __init__(self, position: Position, is_on: bool) -> None:
        self._position, self._is_on = position, is_on
        self._lock = threading.Lock()
        self._has_win = False
        self._rows = self._made = 1
        root = {
            "parents": [NONE],
            "outcomes": [trace_log.OPEN],
            "move_counts": [0],
            "scores": [np.nan],
            "reasons": [NONE],
            "phases": [NONE],
            "orders": [0],
        }
        self._parts = [{name: np.array(values) for name, values in root.items()}]
        self._parts[0]["moves"] = np.zeros(0, np.int64)

    @property
    def room(self) -> int:
        """How many more events the trace can hold."""
        return max(0, MAX_NODES - self._rows) if self._is_on else 0

    def add(self, search: Search, is_won: bool) -> None:
        if self._is_on:
            with self._lock:
                # Of two workers that win at once, only the first may overfill the trace.
                self._parts.append(self._columns(search, is_won and not self._has_win))
                self._has_win |= is_won
                self._rows += len(self._parts[-1]["parents"])
                self._made += int(search.state.events)
                self._parts[0]["outcomes"] = _outcomes_of(search, np.zeros(1, np.int64))

    def trace(self, seconds: float) -> Trace | None:
        if not self._is_on:
            return None
        parts = self._parts
        if self._position.is_won:
            parts[0]["outcomes"][0] = trace_log.WIN
        columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        codes, columns["moves"] = np.unique(columns["moves"], return_inverse=True)
        return trace_from_columns(
            self._position,
            **columns,
            move_names=[decode_move(code) for code in codes.tolist()],
            reason_names=list(_RULE_NAMES.values()),
            phase_names=[solver.ATTEMPT(number=number) for number in range(1, len(parts))],
            seconds=seconds,
            dropped=self._made - self._rows,
            label=solver.LABEL,
        )

    def _columns(self, search: Search, is_won: bool) -> dict[str, Array]:
        events = search.events[: min(search.state.events, self.room)]
        orders = np.arange(len(events))
        # Each NEW event made the next node.
        nodes = np.arange(1, np.count_nonzero(events["fate"] == NEW) + 1)
        if is_won:
            path = path_to(search, int(search.state.nodes) - 1)
            late = path[path > len(nodes)]
            events = np.concatenate([events, _events_of(search, late)])
            orders = np.concatenate([orders, _late_orders(search, len(orders), len(nodes), late)])
            nodes = np.concatenate([nodes, late])

        fate = events["fate"]
        is_node = fate == NEW
        is_scored = is_node & ~search.state["style"]["is_blind"]
        outcomes = np.where(fate == SEEN_BEFORE, trace_log.SEEN_BEFORE, trace_log.PRUNED)
        outcomes[is_node] = _outcomes_of(search, nodes)
        if is_won:
            outcomes[np.flatnonzero(is_node)[-1]] = trace_log.WIN
        row_of_nodes = np.concatenate([[0], self._rows + np.flatnonzero(is_node)])
        moves, counts = spell(search, events["parent"], events["move"])
        return {
            "parents": row_of_nodes[np.searchsorted(nodes, events["parent"], "right")],
            "outcomes": outcomes,
            "moves": moves,
            "move_counts": counts,
            "scores": np.where(is_scored, events["score"] / SCORE_SCALE, np.nan),
            "reasons": np.where(fate > 0, np.searchsorted(list(_RULE_NAMES), fate), NONE),
            "phases": np.full(len(events), len(self._parts) - 1),
            "orders": self._made + orders,
        }


def _outcomes_of(search: Search, nodes: Array) -> Array:
    mark = search.nodes["next_in_bucket"][nodes]
    settled = [trace_log.EXPANDED, trace_log.DEAD_END]
    return np.select([mark == EXPANDED, mark == DEAD_END], settled, trace_log.OPEN)


def _events_of(search: Search, nodes: Array) -> Array:
    """Events for nodes that were made after the log was full."""
    events = np.zeros(len(nodes), EVENT)
    for name in ("parent", "move", "score"):
        events[name] = search.nodes[name][nodes]
    events["fate"] = NEW
    return events


def _late_orders(search: Search, logged: int, logged_nodes: int, late: Array) -> Array:
    """Place unlogged nodes among the unlogged events in proportion to their numbers."""
    events, nodes = int(search.state.events) - logged, int(search.state.nodes) - 1 - logged_nodes
    return np.asarray(logged - 1 + (late - logged_nodes) * events // max(nodes, 1))
