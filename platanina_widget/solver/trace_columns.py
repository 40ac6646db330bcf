"""A trace from whole columns at once, as a compiled search or a file gives them."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core import Move, PlataninaError, Position
from ..core.errors import located
from ..core.moves import MAX_MOVES
from ..core.validation import as_seconds, whole_number
from ..text import Localized, traces
from .trace import Trace
from .trace_log import (
    EXPANDED,
    MAX_EVENTS,
    MAX_NODES,
    NONE,
    OPEN,
    OUTCOMES,
    WIN,
    Events,
    Log,
    Nodes,
    Vocabulary,
    as_label,
)
from .trace_tree import Tree

Column = NDArray[Any]

# A full trace may hold the path to a win as well.
_MAX_ROWS = MAX_NODES + MAX_MOVES
MAX_COUNT = 2**53


def trace_from_columns(
    position: Position,
    *,
    parents: ArrayLike,
    outcomes: ArrayLike,
    moves: ArrayLike,
    move_names: Sequence[str],
    move_counts: ArrayLike | None = None,
    scores: ArrayLike | None = None,
    reasons: ArrayLike | None = None,
    reason_names: Sequence[Localized | str] = (),
    phases: ArrayLike | None = None,
    phase_names: Sequence[Localized | str] = (),
    orders: ArrayLike | None = None,
    settled_at: ArrayLike | None = None,
    times: ArrayLike | None = None,
    seconds: float = 0.0,
    dropped: int = 0,
    label: Localized | str | None = None,
) -> Trace:
    """A finished search as a `Trace`, in a few passes over its arrays.

    Each column has a row a node, in the order in which the nodes were made, and row 0 is the
    root, which all phases share. Give at most `MAX_NODES` rows, plus those of the winning path.

    parents: the parent's row, which is an earlier one; -1 for the root.
    outcomes: the final outcome, as `OPEN`, `EXPANDED` and so on from `trace_log`.
    moves: every node's moves end to end, as indexes into `move_names`. The root has none.
    move_counts: how many of `moves` belong to each node; by default one, and 0 for the root.
    scores: any numbers; NaN for none.
    reasons, phases: indexes into `reason_names` and `phase_names`; -1 for none.
    orders: how many nodes the search had made before this one, dropped ones included.
    settled_at: how many rows there were when the node got its outcome. Until then it is shown as
        open. By default a node is expanded just before its first child, and otherwise settled
        at birth.
    times: when each node was made, in seconds; by default `seconds` is spread evenly.
    seconds, dropped: the length of the whole search, and the number of nodes left out.

    Only the shapes, the ranges and the winning path are checked here; `verify` replays the rest.
    """
    count = np.size(parents)
    rows = np.arange(count)
    parent = column(parents, "parents", count)
    outcome = column(outcomes, "outcomes", count)
    order = column(rows if orders is None else orders, "orders", count)
    steps = column(rows.clip(max=1) if move_counts is None else move_counts, "move_counts", count)
    reason, phase = (
        np.full(count, NONE) if values is None else column(values, name, count)
        for values, name in ((reasons, "reasons"), (phases, "phases"))
    )
    score = column(np.full(count, np.nan) if scores is None else scores, "scores", count, float)
    if times is None:
        times = order * seconds / max(count + dropped - 1, 1)
    _check_parents(parent)
    if settled_at is None:
        settled_at = _first_children(parent, outcome)
    node, is_final = _events(outcome, column(settled_at, "settled_at", count))

    log = Log(
        position,
        None if label is None else as_label(label, "label"),
        move_names=Vocabulary(map(Move, move_names)),
        reasons=Vocabulary(as_label(name, "reason_names") for name in reason_names),
        phases=Vocabulary(as_label(name, "phase_names") for name in phase_names),
        dropped=whole_number(dropped, "dropped", 0, MAX_COUNT),
        seconds=as_seconds(seconds, "seconds"),
    )
    nodes = {
        "parent": parent,
        "move_count": steps,
        "phase": phase,
        "order": order,
        "seconds": times,
    }
    events = {
        "node": node,
        "outcome": np.where(is_final, outcome[node], OPEN),
        "reason": np.where(is_final, reason[node], NONE),
        "score": score[node],
        "visits": np.full(len(node), NONE),
    }
    return filled(log, nodes, events, moves)


def filled(log: Log, nodes: dict[str, Any], events: dict[str, Any], moves: Any) -> Trace:
    """The trace that an empty log makes with these tables, which are checked first."""
    count = _row_count(nodes.get("parent"), "parent", _MAX_ROWS)
    parent, steps, phase, order = (
        column(nodes.get(name), name, count) for name in ("parent", "move_count", "phase", "order")
    )
    seconds = column(nodes.get("seconds"), "seconds", count, float)
    _check_parents(parent)
    _require(steps, "move_count", ((steps > 0) == (parent != NONE)) & _within(steps, 0, MAX_MOVES))
    _require(phase, "phase", _within(phase, NONE, len(log.phases.values) - 1))
    _require(order, "order", _within(order, 0, count + log.dropped - 1))
    _require(seconds, "seconds", np.isfinite(seconds) & (seconds >= 0))
    codes = column(moves, "moves", int(steps.sum()))
    _require(codes, "moves", _within(codes, 0, min(len(log.move_names.values), 2**16) - 1))

    log.moves = _packed("H", codes)
    log.events, latest = _checked_events(events, count, len(log.reasons.values))
    log.nodes = Nodes(
        parent=_packed("i", parent),
        moves_end=_packed("i", steps.cumsum()),
        phase=_packed("i", phase),
        order=_packed("q", order),
        seconds=_packed("d", seconds),
        latest_event=_packed("i", latest),
    )
    log.wins = np.flatnonzero(np.asarray(log.events.outcome)[latest] == WIN).tolist()
    tree = Tree(log)
    for win in log.wins:
        if left := tree.position(win).cards_left:
            with located(traces.NODE(number=win)):
                raise PlataninaError(traces.NOT_WON(count=left))
    return Trace._of(log)


def column(values: Any, name: str, count: int, kind: type = int) -> Column:
    """The values as a flat array of `count` integers or floats."""
    try:
        found = np.asarray(values)
    except ValueError:  # Lists of unequal lengths.
        found = np.asarray(None)
    if found.shape != (count,) or (
        count and found.dtype.kind not in ("iu" if kind is int else "iuf")
    ):
        raise PlataninaError(traces.BAD_COLUMN(name=name, count=count))
    return found.astype(np.int64 if kind is int else np.float64)


def _checked_events(events: dict[str, Any], nodes: int, reasons: int) -> tuple[Events, Column]:
    """The table of events, and the row of each node's latest."""
    count = _row_count(events.get("node"), "node", MAX_EVENTS + _MAX_ROWS)
    node, outcome, reason, visits = (
        column(events.get(name), name, count) for name in ("node", "outcome", "reason", "visits")
    )
    score = column(events.get("score"), "score", count, float)
    # Nodes are born in the order of their numbers, and every one of them is.
    newest = np.maximum.accumulate(node)
    in_order = _within(node, 0, nodes - 1) & (np.diff(newest, prepend=NONE) <= 1)
    in_order[-1] &= newest[-1] == nodes - 1
    _require(node, "node", in_order)
    _require(outcome, "outcome", _within(outcome, 0, len(OUTCOMES) - 1))
    _require(reason, "reason", _within(reason, NONE, reasons - 1))
    _require(visits, "visits", _within(visits, NONE, 2**31 - 1))
    latest = np.zeros(nodes, np.int64)
    np.maximum.at(latest, node, np.arange(count))
    packed = Events(
        node=_packed("i", node),
        outcome=_packed("i", outcome),
        reason=_packed("i", reason),
        score=_packed("d", score),
        visits=_packed("i", visits),
    )
    return packed, latest


def _first_children(parent: Column, outcome: Column) -> Column:
    """For each expanded node its first child's row, and 0 for the others."""
    first = np.zeros(len(parent), np.int64)
    above, rows = np.unique(parent[1:], return_index=True)
    first[above] = rows + 1
    return np.where(outcome == EXPANDED, first, 0)


def _events(outcome: Column, settled_at: Column) -> tuple[Column, Column]:
    """Births and later verdicts in their order: each event's node, and whether it is its last."""
    rows = np.arange(len(outcome))
    is_late = (settled_at > rows) & (outcome != OPEN)
    node = np.concatenate([rows, rows[is_late]])
    is_final = np.concatenate([~is_late, is_late[is_late]])
    # A verdict reached when there were n rows comes just before the birth of row n.
    in_time = np.argsort(np.concatenate([2 * rows + 1, 2 * settled_at[is_late]]), kind="stable")
    return node[in_time], is_final[in_time]


def _row_count(values: Any, name: str, limit: int) -> int:
    if not isinstance(values, list | np.ndarray) or not 1 <= len(values) <= limit:
        raise PlataninaError(traces.TOO_MANY_ROWS(name=name, limit=limit))
    return len(values)


def _check_parents(parent: Column) -> None:
    rows = np.arange(len(parent))
    _require(parent, "parent", np.where(rows, _within(parent, 0, rows - 1), parent == NONE))


def _within(values: Column, low: int, high: int | Column) -> Column:
    return (low <= values) & (values <= high)


def _require(values: Column, name: str, is_right: Column) -> None:
    if not is_right.all():
        row = int(is_right.argmin())
        raise PlataninaError(traces.BAD_VALUE(name=name, value=values[row].item(), row=row))


def _packed(typecode: str, values: Column) -> array[Any]:
    return array(typecode, values.astype(typecode).tobytes())
