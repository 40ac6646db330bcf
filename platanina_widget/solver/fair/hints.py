"""A move to make next, and why."""

from __future__ import annotations

import math
from typing import NamedTuple

from ...core import Move, Position, View
from ...core.position import require_position
from ...core.validation import as_language, require_type
from ...text import hints as say
from ..engines import Engine, engine_for
from ..limits import Limits, Slices
from ..verdicts import verdicts
from .estimates import estimate_moves
from .player import hinted_line
from .reasons import reason_for, tempting_move

PEEK_SECONDS = 3.0
_SAMPLES = 24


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
    engine = engine_for(position.rules)
    return engine.run(find_hint(engine, position, peek, as_language(lang)))


def find_hint(engine: Engine, position: Position, peek: bool, lang: str) -> Slices[Hint | None]:
    if position.is_won:
        return None
    if not peek:
        return (yield from _fair_hint(engine, position.view(), lang))
    result = yield from verdicts.judge(engine, position, Limits(PEEK_SECONDS))
    if result.verdict == "winnable":
        reason = say.PEEKED(reason=reason_for(position, result.moves))
        return Hint(result.moves[0], reason.text(lang))
    fair = yield from _fair_hint(engine, position.view(), lang)
    if fair is None:
        return None
    if result.verdict == "unknown":
        return Hint(fair.move, say.NO_WIN_SEEN(reason=fair.reason).text(lang))
    return Hint(fair.move, say.LOSS_SEEN(why=result.message, reason=fair.reason).text(lang))


def _fair_hint(engine: Engine, view: View, lang: str) -> Slices[Hint | None]:
    line = yield from hinted_line(engine, view)
    if not line:
        return None
    declined = None if line[0].kind == "card" else tempting_move(view)
    chances = []
    if declined:
        estimates = yield from estimate_moves(engine, view, [line[0], declined], _SAMPLES)
        chances = [each.chance for each in estimates if not math.isnan(each.chance)]
    return Hint(line[0], reason_for(view.sample(0), line, chances).text(lang))
