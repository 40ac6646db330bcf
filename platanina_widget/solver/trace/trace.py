"""`Trace`: what a solver records into, and what a reader asks."""

from __future__ import annotations

import copy
import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsFloat, SupportsIndex

from ...core import Move, NotationError, PlataninaError, Position
from ...core.errors import located
from ...core.files import FilePath, read_limited, write_atomically
from ...core.moves import read_moves
from ...core.position import replay, require_position
from ...core.validation import as_language, one_of, quoted, whole_number
from ...text import Localized, Series, traces
from .captions import caption
from .links import MOVES_LINKED_AT_ONCE, link_repeats
from .log import MAX_NODES, Ending, Log, State, as_label, new_state
from .picture import picture
from .schema import COLUMNS, EXPANDED, NONE, OPEN, WIN, NodeOutcome
from .tree import FIRST_DROPPED, Tree, at_node, cards_left_after, check_ending

if TYPE_CHECKING:
    import pandas as pd


class TraceNode(NamedTuple):
    """One node, as it stood when the search was over.

    `order` counts every node that the search made before this one, dropped ones too.
    """

    number: int
    parent: int | None
    moves: tuple[Move, ...]
    order: int
    outcome: NodeOutcome
    reason: str | None
    score: float | None
    visits: int | None
    phase: str | None
    seconds: float


class Trace:
    """A search as ordered events. The root, node 0, is `position`.

    A solver calls `add` for each position that it makes. The trace sees for itself that a node
    is expanded or is a win; anything else is told to `add`, or later to `update`.

    Beyond `max_nodes`, nodes are counted in `dropped`, but those on the way to a win are kept.
    """

    MAX_NODES = MAX_NODES

    def __init__(
        self,
        position: Position,
        *,
        label: Localized | str | None = None,
        max_nodes: SupportsIndex = MAX_NODES,
    ) -> None:
        require_position(position)
        log = Log(position, None if label is None else as_label(label, "label"))
        log.append((), new_state(WIN if position.is_won else OPEN), order=0)
        self._begin(log, whole_number(max_nodes, "max_nodes", 1, MAX_NODES))

    def _begin(self, log: Log, max_nodes: int) -> None:
        self._log = log
        self._tree = Tree(log)
        self._max_nodes = min(max_nodes, len(log)) if log.dropped else max_nodes
        self._phase = log.nodes["phase"][-1]
        self._began = time.perf_counter() - log.seconds

    @classmethod
    def from_log(cls, log: Log, max_nodes: int = MAX_NODES) -> Trace:
        """The trace of a log that was filled whole, by a compiled search or from a file."""
        trace = cls.__new__(cls)
        Trace._begin(trace, log, max_nodes)
        return trace

    @property
    def log(self) -> Log:
        """The stored columns, for the package's own use."""
        return self._log

    @property
    def max_nodes(self) -> int:
        return self._max_nodes

    def add(
        self,
        parent: SupportsIndex,
        move: str | Iterable[str],
        *,
        score: SupportsFloat | None = None,
        outcome: NodeOutcome | None = None,
        visits: SupportsIndex | None = None,
        reason: Localized | str | None = None,
        values: Mapping[str, SupportsFloat] | None = None,
        same_as: SupportsIndex | None = None,
    ) -> int:
        """Record the node that a move, or a run of moves, leads to. Returns its number.

        `values` are numbers of your own, by name. `same_as` is an earlier node with this position.
        """
        log, tree = self._log, self._tree
        is_full = len(log) >= self._max_nodes
        node = tree.next_dropped if is_full else len(log)
        above = tree.find(parent)
        try:
            if above is None:
                raise PlataninaError(traces.NO_SUCH_PARENT(value=quoted(parent), last=len(log) - 1))
            moves = _read_step(move)
            cards_left = cards_left_after(tree.position(above), moves)
            earlier = NONE
            if same_as is not None:
                earlier, outcome = self._earlier(same_as, above, moves, outcome), "seen_before"
            numbers = {} if values is None else log.checked_values(values)
            state = new_state(OPEN if cards_left else WIN)
            state = self._amended(state, score=score, visits=visits, outcome=outcome, reason=reason)
            _check_win(state, cards_left)
        except PlataninaError as error:
            raise at_node(node, error) from None

        self._tick()
        log.ending = None
        if above < FIRST_DROPPED and log.stored("outcome", above) == OPEN:
            log.change(above, {**log.state(above), "outcome": EXPANDED})
        if is_full:
            tree.drop(above, moves)
            if not cards_left:
                node = self._keep_win(node, state)
        else:
            log.append(moves, state, parent=above, phase=self._phase, order=node, same_as=earlier)
        if numbers and node < FIRST_DROPPED:
            log.set_values(node, numbers)
        return node

    def _earlier(self, same_as: object, parent: int, moves: Sequence[Move], outcome: object) -> int:
        earlier = self._tree.find(same_as)
        if earlier is None:
            raise PlataninaError(traces.NO_SUCH_NODE(value=quoted(same_as), last=len(self) - 1))
        if outcome not in (None, "seen_before"):
            raise PlataninaError(traces.SAME_BUT(outcome=quoted(outcome)))
        position = replay(self._tree.position(parent), moves)[-1]
        if position.key() != self._tree.position(earlier).key():
            raise PlataninaError(traces.NOT_THE_SAME(number=earlier))
        return earlier

    def update(
        self,
        node: SupportsIndex,
        *,
        outcome: NodeOutcome | None = None,
        score: SupportsFloat | None = None,
        visits: SupportsIndex | None = None,
        reason: Localized | str | None = None,
        values: Mapping[str, SupportsFloat] | None = None,
    ) -> None:
        """Record what has been learnt about a node. Whatever is left out stays as it was."""
        log, number = self._log, self._number(node)
        is_kept = number < FIRST_DROPPED
        with located(traces.NODE(number=number)):
            numbers = {} if values is None else log.checked_values(values)
            before = log.state(number) if is_kept else new_state(OPEN)
            state = self._amended(
                before, score=score, visits=visits, outcome=outcome, reason=reason
            )
            if state["outcome"] == WIN:
                _check_win(state, self._tree.position(number).cards_left)
        self._tick()
        if is_kept:
            # The solver never adds the root, so its first values join its first event.
            if not (len(log) == 1 and numbers and not log.values and state == before):
                log.change(number, state)
            log.set_values(number, numbers)
            log.linked = min(log.linked, number)

    def begin_phase(self, name: Localized | str) -> None:
        """The nodes added from now on belong to this phase of the search."""
        self._phase = self._log.texts["phase"].number(as_label(name, "name"))

    def conclude(self, ending: Ending) -> None:
        """Store a result's verdict and line, unless replaying shows that they are wrong."""
        with suppress(PlataninaError):
            check_ending(self._log, ending)
            self._log.ending = ending

    def with_ending(self, ending: Ending) -> Trace:
        """A copy with that ending, or the trace itself if the ending is the same or is wrong."""
        if ending == (self.verdict, self.result_line):
            return self
        try:
            check_ending(self._log, ending)
        except PlataninaError:
            return self
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._begin(copy.deepcopy(self._log), self._max_nodes)
        twin.log.ending = ending
        return twin

    def link_repeats(self) -> None:
        """Look for the earlier node of each that was seen before and names none."""
        link_repeats(self._log)

    def _amended(self, before: State, **told: object) -> State:
        """The state with whatever is not `None` changed."""
        log = self._log
        changes = {
            name: log.encode(name, value) for name, value in told.items() if value is not None
        }
        if before["outcome"] == WIN:
            changes["outcome"] = WIN
        elif changes.get("outcome", before["outcome"]) != before["outcome"]:
            changes.setdefault("reason", NONE)  # The old reason explained the old outcome.
        return {**before, **changes}

    def _tick(self) -> None:
        self._log.seconds = time.perf_counter() - self._began

    def _keep_win(self, win: int, state: State) -> int:
        """Add the path to a dropped win to the log, unless the log has a win as short."""
        tree = self._tree
        if self._log.wins and len(self.winning_line) <= len(tree.line(win)):
            return win
        for node in tree.path(win)[:-1]:
            if node >= FIRST_DROPPED:
                tree.rescue(node, self._phase, new_state(EXPANDED))
        return tree.rescue(win, self._phase, state)

    @property
    def start(self) -> Position:
        return self._log.start

    @property
    def label(self) -> str | None:
        """The solver's name, which the explorer shows."""
        return None if self._log.label is None else self._log.label.text()

    @label.setter
    def label(self, label: str | None) -> None:
        self._log.label = None if label is None else as_label(label, "label")

    @property
    def phases(self) -> tuple[str, ...]:
        return tuple(phase.text() for phase in self._log.texts["phase"].values)

    @property
    def dropped(self) -> int:
        """How many more nodes the search made than the trace holds."""
        return self._log.dropped

    @property
    def seconds(self) -> float:
        """How long the search took."""
        return self._log.seconds

    @property
    def winning_path(self) -> tuple[int, ...]:
        """The nodes from the root to the win that takes the fewest moves; empty without one."""
        wins, tree = self._log.wins, self._tree
        return tuple(tree.path(min(wins, key=lambda win: len(tree.line(win))))) if wins else ()

    @property
    def winning_line(self) -> tuple[Move, ...]:
        path = self.winning_path
        return self._tree.line(path[-1]) if path else ()

    @property
    def verdict(self) -> Literal["winnable", "unwinnable", "unknown"]:
        """The verdict of the trace's `Result` or, without one, "winnable" if a node wins."""
        if self._log.ending:
            return self._log.ending.verdict
        return "winnable" if self._log.wins else "unknown"

    @property
    def result_line(self) -> tuple[Move, ...]:
        """The moves of the `Result` that holds this trace or, if none does, its winning line."""
        return self._log.ending.moves if self._log.ending else self.winning_line

    @property
    def value_names(self) -> tuple[str, ...]:
        return tuple(self._log.values)

    def values(self, node: SupportsIndex) -> dict[str, float]:
        """The node's own numbers, as they stood when the search was over."""
        number = self.node(node).number
        found = {name: self._log.number(name, number) for name in self._log.values}
        return {name: value for name, value in found.items() if not math.isnan(value)}

    def caption(self, node: SupportsIndex, lang: str | None = None) -> str:
        """The moves that lead to the node from its parent, by their cards: "7♥→8♥"."""
        return caption(self._log, self._tree, self.node(node).number, as_language(lang))

    def position(self, node: SupportsIndex) -> Position:
        """The node's position, rebuilt by replaying its line."""
        return self._tree.position(self._number(node))

    def line(self, node: SupportsIndex) -> tuple[Move, ...]:
        """The moves from the root to the node."""
        return self._tree.line(self._number(node))

    def node(self, node: SupportsIndex, *, lang: str | None = None) -> TraceNode:
        log, number, lang = self._log, self._number(node), as_language(lang)
        if number >= FIRST_DROPPED:
            raise PlataninaError(traces.NODE_DROPPED(number=number))
        stored = (name for name in TraceNode._fields if name in COLUMNS)
        values = {name: log.decode(name, log.stored(name, number), lang) for name in stored}
        return TraceNode(number=number, moves=log.moves_to(number), **values)

    def verify(self) -> None:
        """Replay every node, and raise at the first illegal move."""
        for node in range(len(self)):
            self._tree.position(node)

    def describe(self, lang: str | None = None) -> str:
        """The trace's size, its win, and what it had to leave out."""
        log = self._log
        facts: list[Localized] = [traces.NODES(count=len(log))]
        if log.wins:
            facts.append(traces.WIN_IN(count=len(self.winning_line)))
        return Series([*facts, *log.omissions()]).text(as_language(lang))

    def to_svg(
        self,
        *,
        values: str | Sequence[str] | None = None,
        phase: str | None = None,
        max_nodes: SupportsIndex = 150,
        lang: str | None = None,
    ) -> str:
        """The tree, fit for a slide. Of a larger one it draws the way to the win and the start.

        `values` names those that label the nodes, "score" and "visits" among them; by default,
        the first three that it has. With `phase`, it draws only that one.
        """
        log, known = self._log, (*self._log.values, "score", "visits")
        names = [values] if isinstance(values, str) else known[:3] if values is None else values
        if phase is not None:
            one_of(phase, "phase", self.phases)
        if len(log.moves) <= MOVES_LINKED_AT_ONCE:
            self.link_repeats()
        return picture(
            log,
            self.winning_path,
            self.verdict,
            names=[one_of(name, "values", known) for name in names],
            phase=None if phase is None else self.phases.index(phase),
            max_nodes=whole_number(max_nodes, "max_nodes", 1, 5000),
            lang=as_language(lang),
        )

    # These three import NumPy, which recording does not need.

    def to_pandas(self, lang: str | None = None) -> pd.DataFrame:
        """A row a node, as it stood when the search ended."""
        from .frame import frame

        self.link_repeats()
        return frame(self._log, self.winning_path, as_language(lang))

    def save(self, path: FilePath) -> None:
        from .file import encode

        write_atomically(path, encode(self._log))

    @staticmethod
    def load(path: FilePath) -> Trace:
        """Open a saved trace. Its wins are replayed at once, other nodes when they are needed."""
        from .file import MAX_BYTES, decode

        return Trace.from_log(decode(read_limited(path, MAX_BYTES)))

    def _number(self, node: object) -> int:
        number = self._tree.find(node)
        if number is None:
            raise PlataninaError(traces.NO_SUCH_NODE(value=quoted(node), last=len(self) - 1))
        return number

    def __len__(self) -> int:
        return len(self._log)

    def __iter__(self) -> Iterator[TraceNode]:
        return map(self.node, range(len(self)))

    # For subclasses, and for pickles of 0.1.0. A plain trace is pickled as its file.

    def __getstate__(self) -> tuple[Log, int]:
        return self._log, self._max_nodes

    def __setstate__(self, state: tuple[Log, int]) -> None:
        self._begin(*state)

    def __repr__(self) -> str:
        return f"<Trace{f' {self.label}' if self.label else ''}: {self.describe()}>"


def _read_step(move: Any) -> tuple[Move, ...]:
    """The one move, or the several, between a node and its parent."""
    moves = (move,) if isinstance(move, Move) else read_moves(move)
    if not moves:
        raise NotationError(traces.NO_MOVE)
    return moves


def _check_win(state: State, cards_left: int) -> None:
    if state["outcome"] == WIN and cards_left:
        raise PlataninaError(traces.NOT_WON(count=cards_left))
