"""One line of play, with a cursor."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from itertools import chain
from typing import IO, Any, NamedTuple, SupportsIndex

from ..text import mistakes, results
from . import savefile, sharing
from .cards import Cards
from .deck import as_seed
from .errors import PlataninaError
from .files import FilePath, read_limited, text_of, write_atomically
from .moves import MAX_MOVES, Move, read_moves
from .position import Position, Status, deal, replay, require_position, status_of
from .rules import Rules
from .validation import whole_number


class Change(NamedTuple):
    """The line's first `kept` moves are as they were, and `added` new ones follow them."""

    kept: int
    added: int


Listener = Callable[[Change], None]
Lock = AbstractContextManager[Any]
"""A re-entrant lock, such as `threading.RLock()`."""


class Game:
    """A deal, the moves played on it, and a cursor that may stand anywhere among them.

    Every verb is atomic, and safe to call from several threads. Hold `lock` to make several of
    them one. Games that change together are given the same `lock`, so that they cannot deadlock.

    `play_id` tells one go at a deal from another, for the statistics. A table sets it at a person's
    first move. It is saved with the game, and a restart clears it.
    """

    def __init__(
        self,
        rules: str | Rules = "platanina",
        seed: SupportsIndex | None = None,
        *,
        deck: Cards | None = None,
        lock: Lock | None = None,
    ) -> None:
        number = None if seed is None and deck is not None else as_seed(seed)
        self._begin(savefile.Record(deal(rules, number, deck=deck), number, (), 0), lock)

    def _begin(self, record: savefile.Record, lock: Lock | None = None) -> None:
        self.lock = lock or threading.RLock()
        self.play_id: str | None = None
        self._seed = record.seed
        self._positions = [record.start]
        self._moves: list[Move] = []
        self._step = 0
        self._revision = 0
        self._status: Status | None = None
        self._listeners: list[Listener] = []
        self.play(record.moves)
        self.goto(record.step)

    @classmethod
    def from_position(cls, position: Position, *, lock: Lock | None = None) -> Game:
        """A game that starts at the position. It has no seed."""
        require_position(position)
        return cls.from_record(savefile.Record(position, None, (), 0), lock=lock)

    @classmethod
    def from_record(cls, record: savefile.Record, *, lock: Lock | None = None) -> Game:
        game = cls.__new__(cls)
        Game._begin(game, record, lock)
        return game

    @classmethod
    def load(cls, path: FilePath, *, lock: Lock | None = None) -> Game:
        """Open a saved game by replaying its moves."""
        return cls.from_saved(read_limited(path, savefile.MAX_BYTES), lock=lock)

    @classmethod
    def from_saved(cls, content: bytes, *, lock: Lock | None = None) -> Game:
        """The same, from the file's bytes."""
        record = savefile.decode(content)
        return cls._received(record, savefile.play_in(content) or _digest(content), lock)

    @classmethod
    def parse(cls, text: str | IO[Any], *, lock: Lock | None = None) -> Game:
        """Read what `to_text` wrote, a link that holds it, or a position's text."""
        record, _ = sharing.decode(text_of(text))
        return cls._received(record, _digest(savefile.encode(record).encode()), lock)

    @classmethod
    def _received(cls, record: savefile.Record, play_id: str, lock: Lock | None) -> Game:
        """Moves of unknown origin get an id too, so that no table takes them for a new play."""
        game = cls.from_record(record, lock=lock)
        game.play_id = play_id if game.n_steps else None
        return game

    def to_text(self) -> str:
        """The rules, the deal, the moves and the cursor as one line, for a chat or an e-mail."""
        return sharing.encode(self.record())

    def save(self, path: FilePath) -> None:
        """Write the rules, the deal, the whole line and the cursor as JSON."""
        write_atomically(path, savefile.encode(self.record(), play=self.play_id))

    def record(self) -> savefile.Record:
        """An immutable copy of everything that makes this game."""
        with self.lock:
            return savefile.Record(self.start, self._seed, self.moves, self._step)

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def seed(self) -> int | None:
        return self._seed

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        with self.lock:
            return self._positions[self._step]

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each of the `moves`."""
        return tuple(self._positions)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The whole line, with any undone moves beyond the cursor."""
        return tuple(self._moves)

    @property
    def step(self) -> int:
        """The cursor: how many of the moves have been played."""
        return self._step

    @property
    def n_steps(self) -> int:
        return len(self._moves)

    @property
    def revision(self) -> int:
        """A number that grows with every change to the line or the cursor."""
        return self._revision

    @property
    def status(self) -> Status:
        with self.lock:
            if self._status is None:
                self._status = status_of(self.position)
            return self._status

    def position_at(self, step: SupportsIndex) -> Position:
        """The position after `step` moves of the line; the cursor stays where it is."""
        with self.lock:
            return self._positions[whole_number(step, "step", 0, self.n_steps)]

    def move_at(self, step: SupportsIndex) -> Move:
        """The move that the line plays from `position_at(step)`."""
        with self.lock:
            return self._moves[whole_number(step, "step", 0, self.n_steps - 1)]

    def play(self, *moves: str | Iterable[str]) -> None:
        """Play all of the moves or, if one is illegal, none. They replace any undone moves."""
        line = read_moves(chain.from_iterable(map(_as_iterable, moves)))
        if not line:
            return
        with self.lock:
            kept = self._step
            if kept + len(line) > MAX_MOVES:
                raise PlataninaError(mistakes.LINE_TOO_LONG(limit=MAX_MOVES))
            positions = replay(self.position, line, numbered=len(line) > 1)
            self._change(Change(kept, len(line)), kept + len(line), line, positions)

    def undo(self) -> None:
        """Step back, if there is a move to take back."""
        with self.lock:
            self.goto(max(self._step - 1, 0))

    def redo(self) -> None:
        """Step forward, if there is an undone move."""
        with self.lock:
            self.goto(min(self._step + 1, self.n_steps))

    def goto(self, step: SupportsIndex) -> None:
        """Put the cursor after `step` moves. The line stays."""
        with self.lock:
            target = whole_number(step, "step", 0, self.n_steps)
            if target != self._step:
                self._change(Change(self.n_steps, 0), target)

    def restart(self) -> None:
        """Return to the start of the same deal, and forget the moves."""
        with self.lock:
            if self._moves:
                self.play_id = None
                self._change(Change(0, 0), 0)

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` after each change, under the lock. Returns a function to stop that."""
        self._listeners.append(listener)

        def unsubscribe() -> None:
            with suppress(ValueError):
                self._listeners.remove(listener)

        return unsubscribe

    def _change(
        self,
        change: Change,
        step: int,
        moves: Sequence[Move] = (),
        positions: Sequence[Position] = (),
    ) -> None:
        # No interrupt can split these assignments: Python handles one only at a call or a loop.
        self._moves[change.kept :] = moves
        self._positions[change.kept + 1 :] = positions
        self._step = step
        self._status = None
        self._revision += 1
        # Call every listener, even if one of them raises.
        with ExitStack() as calls:
            for listener in reversed(self._listeners):
                calls.callback(listener, change)

    # For subclasses, and for pickles of 0.1.0. A plain game is pickled as its file.

    def __getstate__(self) -> savefile.Record:
        return self.record()

    def __setstate__(self, record: savefile.Record) -> None:
        self._begin(record)

    def __repr__(self) -> str:
        deal_number = "" if self._seed is None else f" #{self._seed}"
        status = results.STATUS[self.status].text()
        return f"<Game {self.rules.name}{deal_number}, {self._step}/{self.n_steps}, {status}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {
            **self.position._repr_mimebundle_(),
            "text/plain": f"{self!r}\n{self.position.view()}",
        }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _as_iterable(moves: Any) -> Iterable[Any]:
    if isinstance(moves, Iterable) and not isinstance(moves, str | bytes):
        return moves
    return [moves]
