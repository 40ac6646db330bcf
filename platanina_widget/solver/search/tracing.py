"""Turning the logs of a solve's searches into one `Trace`."""

from __future__ import annotations

import threading
from collections.abc import Sequence

import numpy as np

from ...core import Move, Position
from ...text import Localized, in_both_languages, solver
from ..evaluation.network import SCORE_SCALE
from ..kernel.board import Array
from ..kernel.movegen import decode_move, encode_move
from ..kernel.pruning import EQUAL_TARGET, IDLE_SHUTTLE
from ..trace import Trace, schema
from ..trace.arrays import fill_from_final_states
from ..trace.log import MAX_NODES, Log, Vocabulary
from ..trace.schema import NONE
from .best_first import path_to, with_safe_moves
from .memory import EVENT, HAD_MOVES, HAD_NO_MOVE, NEW, REPEATED, Search

_RULE_NAMES = {EQUAL_TARGET: solver.EQUAL_TARGET, IDLE_SHUTTLE: solver.IDLE_SHUTTLE}


class Recorder:
    """Collects finished searches, each as a phase under the common root.

    A node of the trace is a move with the safe moves that follow it.
    """

    def __init__(self, position: Position, is_on: bool) -> None:
        self._position, self._is_on = position, is_on
        self._lock = threading.Lock()
        self._has_win = False
        self._phases: list[Localized] = []
        self._rows = self._made = 1
        root = {
            "parent": [NONE],
            "outcome": [schema.OPEN],
            "move_count": [0],
            "score": [np.nan],
            "reason": [NONE],
            "phase": [NONE],
            "order": [0],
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
                self._phases.append(solver.ATTEMPT(number=len(self._phases) + 1))
                self._has_win |= is_won
                self._rows += len(self._parts[-1]["parent"])
                self._made += int(search.state["events"])
                self._parts[0]["outcome"] = _outcomes_of(search, np.zeros(1, np.int64))

    def add_line(self, line: Sequence[Move]) -> None:
        """Add a winning line as a phase of its own, unless a search has recorded a win."""
        if not self._is_on or self._has_win or not line:
            return
        steps = np.arange(len(line))
        self._parts.append(
            {
                "parent": np.where(steps, self._rows + steps - 1, 0),
                "outcome": np.where(steps < steps[-1], schema.EXPANDED, schema.WIN),
                "moves": np.array(list(map(encode_move, line))),
                "move_count": np.ones_like(steps),
                "score": np.full(len(line), np.nan),
                "reason": np.full(len(line), NONE),
                "phase": np.full(len(line), len(self._phases)),
                "order": self._made + steps,
            }
        )
        self._phases.append(solver.PROVERS_LINE())
        self._parts[0]["outcome"][0] = schema.EXPANDED
        self._rows, self._made = self._rows + len(line), self._made + len(line)

    def trace(self, seconds: float) -> Trace | None:
        if not self._is_on:
            return None
        parts = self._parts
        if self._position.is_won:
            parts[0]["outcome"][0] = schema.WIN
        columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        columns["seconds"] = columns["order"] * seconds / max(self._made - 1, 1)
        is_used = np.bincount(columns["moves"]) > 0
        codes, moves = np.flatnonzero(is_used), (is_used.cumsum() - 1)[columns.pop("moves")]
        log = Log(self._position, solver.LABEL)
        log.move_names = Vocabulary(map(decode_move, codes.tolist()))
        log.texts["reason"] = Vocabulary(_RULE_NAMES.values())
        log.texts["phase"] = Vocabulary(map(in_both_languages, self._phases))
        log.seconds, log.dropped = seconds, self._made - self._rows
        fill_from_final_states(log, columns, moves)
        return Trace.from_log(log)

    def _columns(self, search: Search, is_won: bool) -> dict[str, Array]:
        events = search.events[: min(search.state["events"], self.room)]
        orders = np.arange(len(events))
        # Each NEW event made the next node.
        nodes = np.arange(1, np.count_nonzero(events["outcome"] == NEW) + 1)
        if is_won:
            path = path_to(search, int(search.state["nodes"]) - 1)
            late = path[path > len(nodes)]
            events = np.concatenate([events, _events_of(search, late)])
            orders = np.concatenate([orders, _late_orders(search, len(orders), len(nodes), late)])
            nodes = np.concatenate([nodes, late])

        outcome = events["outcome"]
        is_node = outcome == NEW
        is_scored = is_node & ~search.state["settings"]["is_unscored"]
        outcomes = np.where(outcome == REPEATED, schema.SEEN_BEFORE, schema.PRUNED)
        outcomes[is_node] = _outcomes_of(search, nodes)
        if is_won:
            outcomes[np.flatnonzero(is_node)[-1]] = schema.WIN
        row_of_nodes = np.concatenate([[0], self._rows + np.flatnonzero(is_node)])
        moves, counts = with_safe_moves(search, events["parent"], events["move"])
        return {
            "parent": row_of_nodes[np.searchsorted(nodes, events["parent"], "right")],
            "outcome": outcomes,
            "moves": moves,
            "move_count": counts,
            "score": np.where(is_scored, events["score"] / SCORE_SCALE, np.nan),
            "reason": np.where(outcome > 0, np.searchsorted(list(_RULE_NAMES), outcome), NONE),
            "phase": np.full(len(events), len(self._phases)),
            "order": self._made + orders,
        }


def _outcomes_of(search: Search, nodes: Array) -> Array:
    mark = search.nodes["next_in_bucket"][nodes]
    settled = [schema.EXPANDED, schema.DEAD_END]
    return np.select([mark == HAD_MOVES, mark == HAD_NO_MOVE], settled, schema.OPEN)


def _events_of(search: Search, nodes: Array) -> Array:
    """Events for nodes that were made after the log was full."""
    events = np.zeros(len(nodes), EVENT)
    for name in ("parent", "move", "score"):
        events[name] = search.nodes[name][nodes]
    events["outcome"] = NEW
    return events


def _late_orders(search: Search, logged: int, logged_nodes: int, late: Array) -> Array:
    """Place unlogged nodes among the unlogged events in proportion to their numbers."""
    events, nodes = (
        int(search.state["events"]) - logged,
        int(search.state["nodes"]) - 1 - logged_nodes,
    )
    return np.asarray(logged - 1 + (late - logged_nodes) * events // max(nodes, 1))
