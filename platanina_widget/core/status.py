"""Whether a game is won, stuck or still being played."""

from __future__ import annotations

from collections import deque
from typing import Literal

from .position import Position
from .stacks import FIRST_PILE

Status = Literal["playing", "won", "stuck"]

MAX_POSITIONS_SEARCHED = 500


def status_of(position: Position) -> Status:
    if position.is_won:
        return "won"
    return "stuck" if _is_stuck(position) else "playing"


def _is_stuck(start: Position) -> bool:
    """Whether every reachable position merely rearranges the known cards of the piles."""
    standing = _progress(start)
    reached = {start}
    waiting = deque([start])
    while waiting:
        position = waiting.popleft()
        # Backwards, because a draw comes last and settles the matter at once.
        for move in reversed(position.legal_moves()):
            following = position.after(move)
            if _progress(following) != standing:
                return False
            if following not in reached:
                reached.add(following)
                waiting.append(following)
            if len(reached) > MAX_POSITIONS_SEARCHED:
                return False
    return True


def _progress(position: Position) -> object:
    unknown = sum(cards.count(None) for cards in position.seen)
    return position.stacks[:FIRST_PILE], unknown
