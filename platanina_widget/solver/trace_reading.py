"""Checking what a solver tells a trace."""

from __future__ import annotations

from typing import Any

from ..core import Move, NotationError, PlataninaError
from ..core.moves import read_moves
from ..core.validation import any_number, folded, quoted, suggestion, whole_number
from ..text import mistakes, traces
from .trace_log import NONE, OUTCOMES, WIN, Log, State, as_label

MAX_VISITS = 2**31 - 1


def read_step(move: Any) -> tuple[Move, ...]:
    """The one move, or the several, between a node and its parent."""
    moves = (move,) if isinstance(move, Move) else read_moves(move)
    if not moves:
        raise NotationError(traces.NO_MOVE)
    return moves


def amended(
    log: Log, state: State, outcome: object, score: object, visits: object, reason: object
) -> State:
    """The state with whatever is not `None` changed. A win stays a win."""
    code, why, value, count = state
    if score is not None:
        value = any_number(score, "score")
    if visits is not None:
        count = whole_number(visits, "visits", 0, MAX_VISITS)
    if outcome is not None and (named := _outcome_code(outcome)) != code and code != WIN:
        code, why = named, NONE
    if reason is not None:
        why = log.reasons.number(as_label(reason, "reason"))
    return State(code, why, value, count)


def check_win(state: State, cards_left: int) -> None:
    if state.outcome == WIN and cards_left:
        raise PlataninaError(traces.NOT_WON(count=cards_left))


def _outcome_code(outcome: object) -> int:
    if isinstance(outcome, str):
        name = outcome if outcome in OUTCOMES else folded(outcome)
        if name in OUTCOMES:
            return OUTCOMES.index(name)
    hint = suggestion(outcome, OUTCOMES)
    raise PlataninaError(
        mistakes.UNKNOWN_CHOICE(name="outcome", value=quoted(outcome), suggestion=hint)
    )
