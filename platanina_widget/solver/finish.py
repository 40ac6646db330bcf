"""Playing out a game that needs no more thought."""

from __future__ import annotations

from ..core import Move, Position


def finishing_line(position: Position) -> list[Move]:
    """Moves that win by only sending cards home and turning the stock; empty if there are none.

    None is offered while a card is unknown, since the offer itself would give something away.
    """
    if position.seen != position.stacks:
        return []
    line = []
    while not position.is_won:
        plain = (
            move
            for move in position.legal_moves()
            if move.target in ("f", "k") or move.kind in ("draw", "recycle")
        )
        if (move := next(plain, None)) is None:
            return []
        line.append(move)
        position = position.after(move)
    return line
