"""A player is a function from a `View` to a move. Here it is led through a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..core import Move, Position, View
from ..core.position import after_nth

Player = Callable[[View], str | None]

MOST_VISITS = 20
_MOST_MOVES = 10_000


class Plan(NamedTuple):
    """Moves up to the game's next step, and how many positions it took to choose them."""

    moves: tuple[Move, ...]
    nodes: int = 0


class Gap(NamedTuple):
    """How much more one move is expected to win than another, and the standard error of that."""

    size: float
    error: float


def moves_of(player: Player, position: Position) -> Iterator[Move]:
    """Each move, until there is none, the player answers `None`, or it goes in circles."""
    visits = Counter([position])
    for index in range(_MOST_MOVES):
        if visits[position] == MOST_VISITS or not position.legal_moves():
            return
        answer = player(position.view())
        if answer is None:
            return
        position = after_nth(position, move := Move(answer), index)
        visits[position] += 1
        yield move
