"""Games on one deck that follow each other's moves until their rules part them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import takewhile

from ...core import Game, IllegalMoveError, Move
from ...core.game import Change
from ...core.position import replay
from .divergence import Divergence, LayOut, find_divergence


class Lockstep:
    """A move, an undo or a jump in any of the games is made in all, until they part.

    They join again once none of them stands beyond the moves that they had in common.
    The games must share one lock, or two threads could each hold one and wait for the other.
    """

    def __init__(self, games: Sequence[Game], lay_out: LayOut) -> None:
        self.games = tuple(games)
        self.shared: tuple[Move, ...] = ()
        self.divergence: Divergence | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._lay_out = lay_out
        self._lock = games[0].lock
        self._is_moving = False
        self._subscriptions: list[Callable[[], None]] = []

    def link(self) -> None:
        """Start to follow, after whoever is listening to the games already."""
        self.unlink()
        self._subscriptions = [game.subscribe(partial(self._follow, game)) for game in self.games]

    def unlink(self) -> None:
        while self._subscriptions:
            self._subscriptions.pop()()

    def play(self, moves: Sequence[Move]) -> None:
        """Each game plays as many of the moves as it can. If none can play them all, none plays."""
        with self._moving():
            errors = [_refusal(game, moves) for game in self.games]
            if all(errors):
                raise max(filter(None, errors), key=lambda error: error.index or 0)
            if not self.divergence:
                self._look_ahead(moves)
            for game, error in zip(self.games, errors, strict=True):
                _take_to(game, (*_played(game), *moves[: error.index if error else None]))

    def try_move(self, move: Move) -> bool:
        """Play a move that some game refuses, if they are together and another takes it."""
        with self._lock:
            is_taken = any(move in game.position.legal_moves() for game in self.games)
            if self.divergence or not is_taken:
                return False
            self.play([move])
            return True

    @contextmanager
    def stop_before_parting(self, leader: Game) -> Iterator[None]:
        """The games follow what the block plays in `leader`, but only while they stay together.

        The leader goes back with them, and can redo the rest.
        """
        with self._moving():
            yield
            self._catch_up(leader)
            if self.divergence:
                self._go_to_shared()

    def rejoin(self) -> None:
        """Take every game back to the last position before they parted."""
        with self._moving():
            self._go_to_shared()

    def _go_to_shared(self) -> None:
        self.divergence = None
        for game in self.games:
            _take_to(game, self.shared)

    def _follow(self, leader: Game, _: Change) -> None:
        if self._is_moving:
            return
        with self._moving():
            if not (self.divergence and any(map(self._has_left_shared_line, self.games))):
                self._catch_up(leader)

    def _catch_up(self, leader: Game) -> None:
        line = _played(leader)
        self.shared = self.shared[: _agreement(self.shared, line)]
        self._look_ahead(line[len(self.shared) :])
        for game in self.games:
            if game is not leader:
                _take_to(game, self._line_for(game))

    def _look_ahead(self, moves: Sequence[Move]) -> None:
        """Add the moves to those in common, as far as they mean the same in every game."""
        for game in self.games:
            if _agreement(game.moves, self.shared) < len(self.shared):
                _take_to(game, self.shared)  # This game was restarted while the games were apart.
        positions = [game.position_at(len(self.shared)) for game in self.games]
        self.divergence = find_divergence(positions, self.shared, moves, self._lay_out)
        self.shared = (*self.shared, *moves)[: self.divergence.step if self.divergence else None]

    def _line_for(self, game: Game) -> tuple[Move, ...]:
        parting = self.divergence
        if parting and not parting.refused[self.games.index(game)]:
            return (*self.shared, parting.move)
        return self.shared

    def _has_left_shared_line(self, game: Game) -> bool:
        return _played(game) != self.shared[: game.step]

    @contextmanager
    def _moving(self) -> Iterator[None]:
        with self._lock:
            self._is_moving = True
            try:
                yield
            finally:
                self._is_moving = False
            self.on_change()


def _played(game: Game) -> tuple[Move, ...]:
    return game.moves[: game.step]


def _agreement(one: Iterable[Move], other: Iterable[Move]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _take_to(game: Game, line: Sequence[Move]) -> None:
    """Stand at the end of `line`. Moves that can still be redone from there are kept."""
    kept = _agreement(game.moves, line)
    game.goto(kept)
    game.play(line[kept:])


def _refusal(game: Game, moves: Sequence[Move]) -> IllegalMoveError | None:
    try:
        replay(game.position, moves, numbered=len(moves) > 1)
    except IllegalMoveError as error:
        return error
    return None
