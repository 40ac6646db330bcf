"""Playing a line of moves through."""

from __future__ import annotations

from collections.abc import Sequence

from ..text import refusals
from .errors import IllegalMoveError
from .moves import Move
from .position import Position


def replay(start: Position, moves: Sequence[Move], *, numbered: bool = True) -> list[Position]:
    """The position after each move. A refusal names the move's number, if `numbered`."""
    positions = []
    position = start
    for index, move in enumerate(moves):
        try:
            position = position.after(move)
        except IllegalMoveError as error:
            reason = error.message
            if numbered:
                reason = refusals.NUMBERED(number=index + 1, move=move, reason=reason)
            raise IllegalMoveError(reason, code=error.code, move=move, index=index) from None
        positions.append(position)
    return positions
