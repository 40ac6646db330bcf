"""Once every card is known, nothing is left to guess, and asking the solver is fair."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable

from ...core import Move, Position, View
from ...core.position import replay
from ..limits import Limits, Slices
from ..result import Result
from ..solve import solving

_NODES = 150_000

_recent_wins: deque[dict[Position, tuple[Move, ...]]] = deque(maxlen=16)


def is_open(view: View) -> bool:
    return not any(None in cards for cards in view.stacks)


def solving_endgame(position: Position, effort: float = 1) -> Slices[Result]:
    return solving(position, Limits(nodes=math.ceil(_NODES * effort)))


def stay_on_line(
    position: Position, solver: Callable[[Position], Slices[Result]]
) -> Slices[Result]:
    """The rest of a recent win that passes through the position, or else the solver's answer.

    Fresh searches from neighboring positions could each start by undoing the other's first move.
    """
    for win in list(_recent_wins):
        if position in win:
            return Result("winnable", win[position])
    result = yield from solver(position)
    if result.verdict == "winnable":
        along = [position, *replay(position, result.moves)[:-1]]
        _recent_wins.appendleft({each: result.moves[step:] for step, each in enumerate(along)})
    return result
