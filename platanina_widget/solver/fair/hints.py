"""A move to make next, and why."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from ...core import Move, Position, View
from ...core.position import require_position
from ...core.validation import as_language, require_type
from ...text import hints as say
from ..limits import Limits, Slices, run_slices
from ..solve import solving
from .endgame import stay_on_line
from .player import hinted_line
from .reasons import reason_for

PEEK_SECONDS = 3.0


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
    result = yield from stay_on_line(position, partial(solving, limits=Limits(PEEK_SECONDS)))
    if result.verdict == "winnable":
        reason = say.PEEKED(reason=reason_for(position, result.moves))
        return Hint(result.moves[0], reason.text(lang))
    fair = yield from _fair_hint(position.view(), lang)
    return fair and Hint(fair.move, say.NO_WIN_SEEN[result.verdict](reason=fair.reason).text(lang))


def _fair_hint(view: View, lang: str) -> Slices[Hint | None]:
    line = yield from hinted_line(view)
    return Hint(line[0], reason_for(view.sample(0), line).text(lang)) if line else None
