"""How a trace is stored: a table of nodes and a table of events, each a set of flat arrays."""

from __future__ import annotations

import math
from array import array
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar, get_args

from ..core import Move, PlataninaError, Position
from ..core.validation import quoted
from ..text import Localized, Phrase, localize, mistakes, traces

Outcome = Literal["open", "expanded", "dead_end", "seen_before", "pruned", "win"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
OPEN, EXPANDED, DEAD_END, SEEN_BEFORE, PRUNED, WIN = range(len(OUTCOMES))

MAX_NODES = 250_000
MAX_EVENTS = 1_000_000
MAX_LABEL_LENGTH = 500

# Stands for no parent, no phase, no reason or no count of visits.
NONE = -1

T = TypeVar("T", bound=Hashable)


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


class State(NamedTuple):
    """What is known of a node at one moment."""

    outcome: int = OPEN
    reason: int = NONE
    score: float = math.nan
    visits: int = NONE


@dataclass
class Nodes:
    """A row a node, parents before their children. Row 0 is the root."""

    parent: array[int] = field(default_factory=lambda: array("i"))
    moves_end: array[int] = field(default_factory=lambda: array("i"))
    phase: array[int] = field(default_factory=lambda: array("i"))
    order: array[int] = field(default_factory=lambda: array("q"))
    seconds: array[float] = field(default_factory=lambda: array("d"))
    latest_event: array[int] = field(default_factory=lambda: array("i"))


@dataclass
class Events:
    """A row for each thing learnt, in order: the node, and its whole `State` from then on.

    A node's first event is its birth.
    """

    node: array[int] = field(default_factory=lambda: array("i"))
    outcome: array[int] = field(default_factory=lambda: array("i"))
    reason: array[int] = field(default_factory=lambda: array("i"))
    score: array[float] = field(default_factory=lambda: array("d"))
    visits: array[int] = field(default_factory=lambda: array("i"))


@dataclass
class Log:
    """Everything that a trace holds. `moves` is every node's moves, end to end."""

    start: Position
    label: Phrase | None = None
    nodes: Nodes = field(default_factory=Nodes)
    events: Events = field(default_factory=Events)
    moves: array[int] = field(default_factory=lambda: array("H"))
    move_names: Vocabulary[Move] = field(default_factory=Vocabulary)
    reasons: Vocabulary[Phrase] = field(default_factory=Vocabulary)
    phases: Vocabulary[Phrase] = field(default_factory=Vocabulary)
    wins: list[int] = field(default_factory=list)
    dropped: int = 0
    merged: int = 0
    seconds: float = 0.0

    def __len__(self) -> int:
        return len(self.nodes.parent)

    def append(
        self, parent: int, moves: Sequence[Move], phase: int, order: int, state: State
    ) -> int:
        node, nodes = len(self), self.nodes
        self.moves.extend(map(self.move_names.number, moves))
        nodes.parent.append(parent)
        nodes.moves_end.append(len(self.moves))
        nodes.phase.append(phase)
        nodes.order.append(order)
        nodes.seconds.append(self.seconds)
        nodes.latest_event.append(self._new_event(node, state))
        if state.outcome == WIN:
            self.wins.append(node)
        return node

    def change(self, node: int, state: State) -> None:
        """Record an event or, when there is no room, amend the node's latest."""
        if len(self.events.node) < MAX_EVENTS:
            self.nodes.latest_event[node] = self._new_event(node, state)
            return
        events, row = self.events, self.nodes.latest_event[node]
        events.outcome[row], events.reason[row], events.score[row], events.visits[row] = state
        self.merged += 1

    def state(self, node: int) -> State:
        events, row = self.events, self.nodes.latest_event[node]
        return State(events.outcome[row], events.reason[row], events.score[row], events.visits[row])

    def moves_to(self, node: int) -> tuple[Move, ...]:
        """The moves that lead to the node from its parent."""
        ends, names = self.nodes.moves_end, self.move_names.values
        return tuple(names[move] for move in self.moves[ends[node - 1] if node else 0 : ends[node]])

    def omissions(self) -> list[Localized]:
        """What there was no room for, in words."""
        counts = ((traces.DROPPED, self.dropped), (traces.MERGED, self.merged))
        return [phrase(count=count) for phrase, count in counts if count]

    def _new_event(self, node: int, state: State) -> int:
        events = self.events
        events.node.append(node)
        events.outcome.append(state.outcome)
        events.reason.append(state.reason)
        events.score.append(state.score)
        events.visits.append(state.visits)
        return len(events.node) - 1


def as_label(text: object, name: str) -> Phrase:
    """A user's text or one of ours, in the one form that is stored and saved."""
    if not isinstance(text, str) and not isinstance(text, Localized):
        raise PlataninaError(mistakes.WRONG_TYPE(name=name, expected="str", value=quoted(text)))
    label = Phrase(en=localize(text, "en"), pl=localize(text, "pl"))
    if max(len(label.en), len(label.pl)) > MAX_LABEL_LENGTH:
        reason = mistakes.TEXT_TOO_LONG(limit=MAX_LABEL_LENGTH)
        raise PlataninaError(mistakes.AT(place=name, reason=reason))
    return label
