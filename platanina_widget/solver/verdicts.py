"""One memory of what the solver has proved, for the table, the peeking hints and the reviews."""

from __future__ import annotations

import threading
from collections.abc import Hashable, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..core import Game, Move, Position
from ..text import losses
from .engines import Engine
from .limits import Limits, Slices
from .result import Result, Verdict, is_claim, proved

_MOST_REMEMBERED = 50_000
_LOST_EARLIER = Result("unwinnable", reason=losses.EARLIER)


class Line(NamedTuple):
    """Some moves, and the positions before, between and after them."""

    positions: Sequence[Position]
    moves: tuple[Move, ...]

    @staticmethod
    def of(game: Game, end: int) -> Line:
        """The first `end` moves of the game."""
        with game.lock:
            return Line([game.position_at(step) for step in range(end + 1)], game.moves[:end])


class _Win(NamedTuple):
    """The last `length` moves of a line, which all the positions along it share."""

    length: int
    line: tuple[Move, ...]

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.line[len(self.line) - self.length :]


class Verdicts:
    """Keeps the shortest win known for each position, so following wins never goes in circles."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._wins: dict[Hashable, _Win] = {}
        self._losses: dict[Hashable, Result] = {}
        # For each undecided position, how long its longest search was.
        self._seconds: dict[Hashable, float] = {}

    def clear(self) -> None:
        with self._lock:
            for kept in (self._wins, self._losses, self._seconds):
                kept.clear()

    def verdict(self, position: Position) -> Verdict:
        key = _key(position)
        if key in self._wins or position.is_won:
            return "winnable"
        return "unwinnable" if key in self._losses else "unknown"

    def result(self, position: Position) -> Result | None:
        """The win or the loss, if one is proved."""
        if win := _Win(0, ()) if position.is_won else self._wins.get(_key(position)):
            return Result("winnable", win.moves)
        loss = self._losses.get(_key(position))
        return loss and proved(loss, position)

    def seconds_tried(self, position: Position) -> float:
        return self._seconds.get(_key(position), 0.0)

    def judge(self, engine: Engine, position: Position, limits: Limits) -> Slices[Result]:
        """What is known or, if these limits allow a longer search than any before, what it finds.

        A loss with no `reason_code`, such as one known from an earlier step, is searched too, to
        explain it in cards.
        """
        known, key = self.result(position), _key(position)
        is_unexplained = known and known.verdict == "unwinnable" and not known.reason_code
        if (known and not is_unexplained) or self.seconds_tried(position) >= limits.seconds:
            return known or Result("unknown")
        found = yield from engine.solve(position, limits)
        self.learn(position, found)
        if found.verdict != "unknown":
            return found
        self._seconds[key] = limits.seconds
        return self.result(position) or found

    def learn(self, position: Position, result: Result) -> None:
        """Remember a result. Its line must have been replayed already."""
        with self._lock:
            if len(self._wins) + len(self._losses) + len(self._seconds) > _MOST_REMEMBERED:
                self.clear()
            if result.verdict == "winnable":
                positions = list(accumulate(result.moves, Position.after, initial=position))
                self.learn_along(Line(positions, result.moves))
            elif result.verdict == "unwinnable" and not is_claim(result, position):
                self._losses[_key(position)] = result

    def learn_along(self, line: Line) -> None:
        """Whatever leads to a win can be won, and whatever follows a loss is lost."""
        keys = list(map(_key, line.positions))
        with self._lock:
            win = _Win(0, line.moves) if line.positions[-1].is_won else None
            for step in reversed(range(len(keys))):
                known = self._wins.get(keys[step])
                if known and (win is None or known.length < win.length):
                    win = _Win(known.length, line.moves[:step] + known.moves)
                elif win:
                    self._wins[keys[step]] = win
                win = win and _Win(win.length + 1, win.line)
            is_lost = False
            for key in keys:
                is_lost = is_lost or key in self._losses
                if is_lost:
                    self._losses.setdefault(key, _LOST_EARLIER)


def _key(position: Position) -> Hashable:
    """A key that keeps the order of the piles, unlike `Position.key`: stored moves name piles."""
    return position.rules, position.stacks, position.passes_left, position.deals_left


verdicts = Verdicts()
