"""A trace's columns. Its storage, its file, its pandas frame and the explorer's data follow these.

To add one, see "Adding a trace column" in docs/architecture.md.
"""

from __future__ import annotations

import math
import sys
from typing import Any, Literal, NamedTuple, get_args

from ...core.moves import MAX_MOVES

NodeOutcome = Literal["open", "expanded", "dead_end", "seen_before", "pruned", "win"]
OUTCOMES: tuple[NodeOutcome, ...] = get_args(NodeOutcome)
OPEN, EXPANDED, DEAD_END, SEEN_BEFORE, PRUNED, WIN = range(len(OUTCOMES))

NONE = -1
MAX_COUNT = 2**53  # The browser counts in doubles.


class Column(NamedTuple):
    """A column of numbers, stored under a typecode of the `array` module."""

    name: str
    typecode: Literal["B", "i", "q", "d"]
    low: float = 0
    high: float = 2**31 - 1
    missing: float | None = None  # What stands for no value, if there may be none.
    choices: tuple[str, ...] = ()  # Names that the numbers stand for.
    is_text: bool = False  # The numbers stand for texts that the solver gave.
    is_structure: bool = False  # It ties the tables together, and means nothing to a reader.
    sent_as: Literal["f", "d"] | None = None  # Another typecode, for the browser.

    @property
    def is_real(self) -> bool:
        return self.typecode == "d"

    def is_missing(self, value: Any) -> Any:
        """For one number, or for each of an array's."""
        return value != value if self.is_real else value == self.missing


# A row a node, parents before their children. Row 0 is the root.
NODE_COLUMNS = (
    Column("parent", "i", missing=NONE),
    Column("move_count", "i", high=MAX_MOVES, is_structure=True),
    Column("phase", "i", missing=NONE, is_text=True),
    Column("order", "q", high=MAX_COUNT, sent_as="d"),
    Column("seconds", "d", high=sys.float_info.max, sent_as="f"),
    Column("same_as", "i", missing=NONE),
)

# What may be learnt about a node as the search goes on.
STATE_COLUMNS = (
    Column("outcome", "B", high=len(OUTCOMES) - 1, choices=OUTCOMES),
    Column("reason", "i", missing=NONE, is_text=True),
    Column("score", "d", low=-math.inf, high=math.inf, missing=math.nan),
    Column("visits", "i", missing=NONE),
)

# A row for each thing learnt, in order: the node, and its whole state from then on.
# A node's first event is its birth.
EVENT_COLUMNS = (Column("node", "i", is_structure=True), *STATE_COLUMNS)

COLUMNS = {column.name: column for column in (*EVENT_COLUMNS, *NODE_COLUMNS)}


# Each name that a solver gives to its own numbers adds a column of reals to the events.
MAX_VALUE_NAMES = 16
MAX_NAME_LENGTH = 40
# `to_pandas` has these columns too.
RESERVED_NAMES = frozenset((*COLUMNS, "move", "depth", "cards_home", "on_winning_path"))
