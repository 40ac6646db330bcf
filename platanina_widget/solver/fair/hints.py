"""A move to make next, and why."""

from __future__ import annotations

from typing import NamedTuple

from ...core import Move, PlataninaError, Position, View
from ...core.position import view_to_play
from ...core.validation import as_language, require_type
from ...text import hints as say
from ...text import mistakes
from ..autoplay import natural_moves
from ..engines import Engine, engine_for
from ..limits import Limits, Slices
from ..losses import on_table
from ..result import Result
from ..verdicts import verdicts
from .chance import chance_of
from .orders import FEW_UNKNOWN
from .player import hinted_line
from .proofs import is_known_lost, known_loss
from .reasons import reason_for

PEEK_SECONDS = 3.0


class Hint(NamedTuple):
    move: Move
    reason: str


def hint(position: Position | View, *, peek: bool = False, lang: str | None = None) -> Hint | None:
    """A good move with a one-line reason, or `None` if no move is of any use.

    It depends on `position.view()` alone, so a `View` will do. Following hints never repeats a
    position.
    With `peek=True` the solver looks for a win with every card in view. If it finds none, the
    reason says so and the move is the fair one.
    """
    view = view_to_play(position)
    require_type(peek, "peek", bool)
    if isinstance(position, View):
        if peek:
            raise PlataninaError(mistakes.PEEK_AT_VIEW)
        position = view.sample(0)
    engine = engine_for(position.rules)
    return engine.run(find_hint(engine, position, peek, as_language(lang)))[0]


def find_hint(
    engine: Engine, position: Position, peek: bool, lang: str
) -> Slices[tuple[Hint | None, Result | None]]:
    """The hint, and the loss that its reason tells of, if it does."""
    if position.is_won:
        return None, None
    peeked = (yield from verdicts.judge(engine, position, Limits(PEEK_SECONDS))) if peek else None
    if peeked and peeked.verdict == "winnable":
        said = say.PEEKED(reason=reason_for(position, peeked.moves))
        return Hint(peeked.moves[0], said.text(lang)), None
    view = position.view()
    line = yield from hinted_line(engine, view)
    if not line:
        return None, None
    loss = peeked if peeked and peeked.verdict == "unwinnable" else None
    frame = say.LOSS_SEEN if loss else say.LOSS_KNOWN
    if not loss and (yield from is_known_lost(engine, view)):
        loss = yield from known_loss(engine, view)
    reason = reason_for(view.sample(0), line)
    # Only the compiled player weighs a natural move before it declines one.
    if (
        line[0].kind != "card"
        and (natural := natural_moves(view))
        and not (loss or engine.obstacle)
    ):
        chances = []
        # Near the end, a move's chance takes seconds, which is too long for a hint.
        for move in (line[0], natural[0]) if view.unknown_count > FEW_UNKNOWN + 1 else ():
            chances.append((yield from chance_of(engine, view.after(move))))
        reason = reason_for(view.sample(0), line, natural[0], chances)
    if loss:
        reason = frame(why=on_table(position, loss).text, reason=reason)
    elif peeked:
        reason = say.NO_WIN_SEEN(reason=reason)
    return Hint(line[0], reason.text(lang)), loss
