"""How a trace is stored: a table of nodes and a table of events, each a flat array a column."""

from __future__ import annotations

import math
from array import array
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from ...core import Move, PlataninaError, Position
from ...core.validation import any_number, one_of, quoted, whole_number, wrong_type
from ...text import Localized, Phrase, in_both_languages, mistakes, traces
from .schema import (
    COLUMNS,
    EVENT_COLUMNS,
    MAX_NAME_LENGTH,
    MAX_VALUE_NAMES,
    NODE_COLUMNS,
    RESERVED_NAMES,
    STATE_COLUMNS,
    WIN,
    Column,
)

MAX_NODES = 250_000
MAX_EVENTS = 1_000_000
MAX_LABEL_LENGTH = 500

State = Mapping[str, float]
"""What is known of a node at one moment: a number for each of `STATE_COLUMNS`."""

_BLANK = {column.name: column.missing or 0 for column in STATE_COLUMNS}
_MISSING_ROW = {column.name: column.missing or 0 for column in NODE_COLUMNS}

T = TypeVar("T", bound=Hashable)


class Ending(NamedTuple):
    """The verdict and the line that the solver returned."""

    verdict: Literal["winnable", "unwinnable", "unknown"]
    moves: tuple[Move, ...]


class Vocabulary(Generic[T]):
    """The values that a column refers to by number."""

    def __init__(self, values: Iterable[T] = ()) -> None:
        self.values = list(values)
        self._numbers = {value: number for number, value in enumerate(self.values)}

    def number(self, value: T) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number


class Log:
    """Everything that a trace holds."""

    def __init__(self, start: Position, label: Phrase | None = None) -> None:
        self.start = start
        self.label = label
        self.nodes = _empty_table(NODE_COLUMNS)
        self.events = _empty_table(EVENT_COLUMNS)
        self.values: dict[str, array[float]] = {}  # The solver's own columns of the events.
        self.texts = {name: Vocabulary[Phrase]() for name in COLUMNS if COLUMNS[name].is_text}
        self.moves = array("H")  # Every node's moves end to end, as numbers of `move_names`.
        self.move_names = Vocabulary[Move]()
        self.dropped = 0
        self.merged = 0
        self.seconds = 0.0
        self.ending: Ending | None = None
        self.linked = 0  # Up to this node, any missing `same_as` has been looked for.
        # These follow from the tables, and are kept for speed.
        self.moves_end = array("i")
        self.latest_event = array("i")
        self.wins: list[int] = []

    def __len__(self) -> int:
        return len(self.moves_end)

    def append(self, moves: Sequence[Move], state: State, **row: float) -> int:
        """Add a node. `row` has its values in `NODE_COLUMNS`; one left out is missing."""
        node = len(self)
        row = {**_MISSING_ROW, **row, "move_count": len(moves), "seconds": self.seconds}
        for name, values in self.nodes.items():
            values.append(row[name])
        self.moves.extend(map(self.move_names.number, moves))
        self.moves_end.append(len(self.moves))
        self.latest_event.append(self._new_event(node, state))
        for column in self.values.values():
            column.append(math.nan)
        if state["outcome"] == WIN:
            self.wins.append(node)
        return node

    def change(self, node: int, state: State) -> None:
        """Record an event or, when there is no room, amend the node's latest."""
        if len(self.events["node"]) < MAX_EVENTS:
            for column in self.values.values():
                column.append(column[self.latest_event[node]])
            self.latest_event[node] = self._new_event(node, state)
            return
        for name, value in state.items():
            self.events[name][self.latest_event[node]] = value
        self.merged += 1

    def set_values(self, node: int, values: Mapping[str, float]) -> None:
        """Add checked values to the node's latest event."""
        for name, value in values.items():
            if name not in self.values:
                self.values[name] = array("d", [math.nan]) * len(self.events["node"])
            self.values[name][self.latest_event[node]] = value

    def checked_values(self, values: object) -> dict[str, float]:
        if not isinstance(values, Mapping):
            raise PlataninaError(wrong_type(values, "values", dict))
        if new := [name for name in values if name not in self.values]:
            check_names([*self.values, *new])
        checked = {name: any_number(value, name) for name, value in values.items()}
        for name, value in checked.items():
            if math.isnan(value):
                raise PlataninaError(traces.NOT_A_NUMBER(name=name))
        return checked

    def number(self, name: str, node: int) -> float:
        """The node's last score, visits or value of that name; NaN if it has none."""
        if name in self.values:
            return self.values[name][self.latest_event[node]]
        number = self.decode(name, self.stored(name, node))
        return math.nan if number is None else float(number)

    def state(self, node: int) -> State:
        return {name: self.events[name][self.latest_event[node]] for name in _BLANK}

    def stored(self, name: str, node: int) -> Any:
        """The number that a column holds for the node when the search is over."""
        if name in self.nodes:
            return self.nodes[name][node]
        return self.events[name][self.latest_event[node]]

    def moves_to(self, node: int) -> tuple[Move, ...]:
        """The moves that lead to the node from its parent."""
        ends, names = self.moves_end, self.move_names.values
        return tuple(names[move] for move in self.moves[ends[node - 1] if node else 0 : ends[node]])

    def encode(self, name: str, value: object) -> float:
        """A solver's value, checked, as the number that the column stores."""
        column = COLUMNS[name]
        if column.is_text:
            return self.texts[name].number(as_label(value, name))
        if column.choices:
            return column.choices.index(one_of(value, name, column.choices))
        if column.is_real:
            return any_number(value, name)
        return whole_number(value, name, int(column.low), int(column.high))

    def decode(self, name: str, number: Any, lang: str | None = None) -> Any:
        """A stored number as a reader wants it."""
        column = COLUMNS[name]
        if column.is_missing(number):
            return None
        if column.is_text:
            return self.texts[name].values[number].text(lang)
        return column.choices[number] if column.choices else number

    def omissions(self) -> list[Localized]:
        """What there was no room for, in words."""
        counts = ((traces.DROPPED, self.dropped), (traces.MERGED, self.merged))
        return [phrase(count=count) for phrase, count in counts if count]

    def _new_event(self, node: int, state: State) -> int:
        events = self.events
        events["node"].append(node)
        for name, value in state.items():
            events[name].append(value)
        return len(events["node"]) - 1


def new_state(outcome: int) -> State:
    return {**_BLANK, "outcome": outcome}


def check_names(names: Sequence[object]) -> None:
    for name in names:
        if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME_LENGTH:
            raise PlataninaError(traces.BAD_NAME(value=quoted(name), limit=MAX_NAME_LENGTH))
        if name in RESERVED_NAMES:
            raise PlataninaError(traces.RESERVED_NAME(value=quoted(name)))
    if len(names) > MAX_VALUE_NAMES:
        extra = quoted(names[MAX_VALUE_NAMES])
        raise PlataninaError(traces.TOO_MANY_NAMES(value=extra, limit=MAX_VALUE_NAMES))


def as_label(text: object, name: str) -> Phrase:
    """A user's text or one of ours, in the one form that is stored and saved."""
    if not isinstance(text, str) and not isinstance(text, Localized):
        raise PlataninaError(wrong_type(text, name, str))
    label = in_both_languages(text)
    if max(len(label.en), len(label.pl)) > MAX_LABEL_LENGTH:
        reason = mistakes.TEXT_TOO_LONG(limit=MAX_LABEL_LENGTH)
        raise PlataninaError(mistakes.AT(place=name, reason=reason))
    return label


def _empty_table(columns: Iterable[Column]) -> dict[str, array[Any]]:
    return {column.name: array(column.typecode) for column in columns}
