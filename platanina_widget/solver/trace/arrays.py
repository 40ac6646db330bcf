"""A log's columns taken whole, with NumPy: filling them, checking them, and summing along paths."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core import PlataninaError
from ...core.errors import located
from ...core.moves import MAX_MOVES
from ...text import traces
from .log import MAX_EVENTS, MAX_NODES, Log, check_names
from .schema import (
    COLUMNS,
    EVENT_COLUMNS,
    EXPANDED,
    NODE_COLUMNS,
    NONE,
    OPEN,
    STATE_COLUMNS,
    WIN,
    Column,
)
from .tree import Tree

Values = NDArray[Any]

# A full trace may hold the path to a win as well.
_MAX_ROWS = MAX_NODES + MAX_MOVES


def fill(log: Log, nodes: Mapping[str, Any], events: Mapping[str, Any], moves: Any) -> None:
    """Give an empty log its tables. Shapes, ranges and wins are checked; other moves are not."""
    node_table = _read_table(log, NODE_COLUMNS, nodes, _MAX_ROWS)
    parent, steps, order = (node_table[name] for name in ("parent", "move_count", "order"))
    rows = np.arange(len(parent))
    _require(parent, "parent", np.where(rows, _within(parent, 0, rows - 1), parent == NONE))
    _require(steps, "move_count", (steps > 0) == (rows > 0))
    _require(node_table["same_as"], "same_as", node_table["same_as"] < rows)
    _require(order, "order", order < len(rows) + log.dropped)
    codes = _read_column(moves, "moves", int(steps.sum()), is_real=False)
    _require(codes, "moves", _within(codes, 0, min(len(log.move_names.values), 2**16) - 1))

    event_table = _read_table(log, EVENT_COLUMNS, events, MAX_EVENTS + _MAX_ROWS)
    node = event_table["node"]
    # Every node must have a first event, and those must come in the order of the nodes' numbers.
    newest = np.maximum.accumulate(node)
    in_order = (node < len(rows)) & (np.diff(newest, prepend=NONE) <= 1)
    in_order[-1] &= newest[-1] == len(rows) - 1
    _require(node, "node", in_order)
    latest = np.zeros(len(rows), np.int64)
    np.maximum.at(latest, node, np.arange(len(node)))

    log.nodes, log.events = (
        {name: _packed(COLUMNS[name].typecode, values) for name, values in table.items()}
        for table in (node_table, event_table)
    )
    log.moves, log.moves_end = _packed("H", codes), _packed("i", steps.cumsum())
    log.latest_event = _packed("i", latest)
    log.wins = np.flatnonzero(final_values(log, "outcome") == WIN).tolist()
    tree = Tree(log)
    for win in log.wins:
        if left := tree.position(win).cards_left:
            with located(traces.NODE(number=win)):
                raise PlataninaError(traces.NOT_WON(count=left))


def fill_values(log: Log, values: Mapping[str, Any]) -> None:
    """Give a filled log the solver's own columns."""
    check_names(list(values))
    count = len(log.events["node"])
    log.values = {
        name: _packed("d", _read_column(column, name, count, is_real=True))
        for name, column in values.items()
    }


def fill_from_final_states(log: Log, columns: Mapping[str, Values], moves: Values) -> None:
    """The same for a search that kept only each node's last state, in one table with its own.

    An expanded node is open until just before its first child; others are settled at birth.
    A column that may have missing values may be left out.
    """
    rows = np.arange(len(columns["parent"]))
    table = {
        column.name: columns.get(column.name, np.full(len(rows), column.missing))
        for column in (*NODE_COLUMNS, *STATE_COLUMNS)
    }
    first_child = np.full(len(rows), len(rows))
    np.minimum.at(first_child, table["parent"][1:], rows[1:])
    opens = (table["outcome"] == EXPANDED) & (first_child < len(rows))
    node = np.insert(rows, first_child[opens], rows[opens])
    is_open = np.insert(opens, first_child[opens], False)
    events = {"node": node} | {column.name: table[column.name][node] for column in STATE_COLUMNS}
    events["outcome"][is_open] = OPEN
    fill(log, table, events, moves)


def final_values(log: Log, name: str) -> Values:
    """For each node, what a column holds when the search is over."""
    if name in log.nodes:
        return np.array(log.nodes[name])
    column = log.values[name] if name in log.values else log.events[name]
    return np.asarray(np.array(column)[np.array(log.latest_event)])


def cards_home(log: Log) -> Values:
    """For each node, the cards on the foundations. No card leaves them, so the moves tell."""
    goes_home = np.array([move.target in ("f", "k") for move in log.move_names.values], bool)
    so_far = np.concatenate([[0], goes_home[np.array(log.moves)].cumsum()])
    sent = np.diff(so_far[np.array(log.moves_end)], prepend=0)
    return log.start.cards_home + _from_root(log, sent)


def depths(log: Log) -> Values:
    """For each node, the number of moves from the root."""
    return _from_root(log, np.array(log.nodes["move_count"], np.int64))


def _from_root(log: Log, amounts: Values) -> Values:
    """Sums along each node's path, in steps that double. The root's amount must be 0."""
    above = np.array(log.nodes["parent"]).clip(min=0)
    while above.any():
        amounts, above = amounts + amounts[above], above[above]
    return amounts


def _read_table(
    log: Log, columns: Sequence[Column], given: Mapping[str, Any], most_rows: int
) -> dict[str, Values]:
    """The columns as arrays as long as the first, each within its own range."""
    first = given.get(columns[0].name)
    if not isinstance(first, list | np.ndarray) or not 1 <= len(first) <= most_rows:
        raise PlataninaError(traces.TOO_MANY_ROWS(name=columns[0].name, limit=most_rows))
    table = {}
    for column in columns:
        name = column.name
        values = table[name] = _read_column(given.get(name), name, len(first), column.is_real)
        high = len(log.texts[name].values) - 1 if column.is_text else column.high
        is_missing = column.missing is not None and column.is_missing(values)
        _require(values, name, _within(values, column.low, high) | is_missing)
    return table


def _read_column(values: Any, name: str, count: int, is_real: bool) -> Values:
    try:
        found = np.asarray(values)
    except ValueError:  # Lists of unequal lengths.
        found = np.asarray(None)
    if found.shape != (count,) or (count and found.dtype.kind not in ("iuf" if is_real else "iu")):
        raise PlataninaError(traces.BAD_COLUMN(name=name, count=count))
    return found.astype(np.float64 if is_real else np.int64, copy=False)


def _within(values: Values, low: float, high: float | Values) -> Values:
    return (low <= values) & (values <= high)


def _require(values: Values, name: str, is_right: Values) -> None:
    if not is_right.all():
        row = int(is_right.argmin())
        raise PlataninaError(traces.BAD_VALUE(name=name, value=values[row].item(), row=row))


def _packed(typecode: str, values: Values) -> array[Any]:
    return array(typecode, values.astype(typecode).tobytes())
