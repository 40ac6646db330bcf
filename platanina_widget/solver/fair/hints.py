"""A move to make next, and why."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from ...core import Move, Position, View
from ...core.position import replay, require_position
from ...core.validation import as_language, require_type
from ...text import hints as say
from ..limits import Limits, Slices, run_slices
from ..result import Result
from ..solve import solving
from .player import hinted_line
from .reasons import reason_for

PEEK_SECONDS = 3.0

_peeked_wins: deque[dict[Position, tuple[Move, ...]]] = deque(maxlen=16)


class Hint(NamedTuple):
    move: Move
    reason: str


def hint(position: Position, *, peek: bool = False, lang: str | None = None) -> Hint | None:
    """A good move with a one-line reason, or `None` if no move is of any use.

    It depends on `position.view()` alone, and following hints never repeats a position.
    With `peek=True` the solver looks for a win with every card in view. If it finds none, the
    reason says so and the move is the fair one.
    """
    require_position(position)
    require_type(peek, "peek", bool)
    return run_slices(hinting(position, peek, as_language(lang)))


def hinting(position: Position, peek: bool, lang: str) -> Slices[Hint | None]:
    if position.is_won:
        return None
    if not peek:
        return (yield from _fair_hint(position.view(), lang))
    result = yield from _peeking(position)
    if result.verdict == "winnable":
        reason = say.PEEKED(reason=reason_for(position, result.moves))
        return Hint(result.moves[0], reason.text(lang))
    fair = yield from _fair_hint(position.view(), lang)
    return fair and Hint(fair.move, say.NO_WIN_SEEN[result.verdict](reason=fair.reason).text(lang))


def _peeking(position: Position) -> Slices[Result]:
    """The rest of a recent win that passes through the position, or else the solver's answer.

    Fresh searches from neighboring positions could each start by undoing the other's first move.
    """
    for win in list(_peeked_wins):
        if position in win:
            return Result("winnable", win[position])
    result = yield from solving(position, Limits(PEEK_SECONDS))
    if result.verdict == "winnable":
        along = [position, *replay(position, result.moves)[:-1]]
        _peeked_wins.appendleft({each: result.moves[step:] for step, each in enumerate(along)})
    return result


def _fair_hint(view: View, lang: str) -> Slices[Hint | None]:
    line = yield from hinted_line(view)
    return Hint(line[0], reason_for(view.sample(0), line).text(lang)) if line else None
