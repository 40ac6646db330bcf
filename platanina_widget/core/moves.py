"""Moves and their notation."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal

from ..text import mistakes
from .cards import Notation
from .errors import NotationError, located
from .validation import bounded_list, quoted, split_words, visible

MAX_MOVES = 100_000

MoveKind = Literal["card", "draw", "recycle", "redeal"]

_STOCK_MOVES = ("draw", "recycle", "redeal")
_PLACE = r"t[1-9][0-9]?|[wsfk]"
_CARD_MOVE = re.compile(f"({_PLACE})-({_PLACE})")
_DASH = re.compile(r" ?(?:[-=\u2010-\u2015\u2212]{1,2}>?|[>→⟶⇒➔➜➝➞➡⮕]) ?")


class Move(Notation):
    """A move, equal to its notation: `Move("T3 -> T7") == "t3-t7"`.

    A move of `kind` "card" has a `source` and a `target`, such as "t3", "w" or "f".
    A "draw", "recycle" or "redeal" has `None` for both.
    """

    kind: MoveKind
    source: str | None
    target: str | None

    def __new__(cls, text: str) -> Move:
        if isinstance(text, Move):
            return text
        if isinstance(text, str):
            notation = text if _is_notation(text) else _with_plain_dashes(text).lower()
            if _is_notation(notation):
                return _interned(str(notation))
        raise NotationError(mistakes.NOT_A_MOVE(value=quoted(text)))


def _is_notation(text: str) -> bool:
    return text in _STOCK_MOVES or _CARD_MOVE.fullmatch(text) is not None


def _with_plain_dashes(text: str) -> str:
    return _DASH.sub("-", " ".join(visible(text).split()))


@cache
def _interned(notation: str) -> Move:
    move = str.__new__(Move, notation)
    source, dash, target = notation.partition("-")
    if dash:
        vars(move).update(kind="card", source=source, target=target)
    else:
        vars(move).update(kind=notation, source=None, target=None)
    return move


DRAW, RECYCLE, REDEAL = map(Move, _STOCK_MOVES)


def read_moves(line: str | Iterable[str]) -> tuple[Move, ...]:
    """Moves from one string, or from a list whose strings may each hold several."""
    words: list[str] = []
    for item in bounded_list([line] if isinstance(line, str) else line, MAX_MOVES):
        is_text = isinstance(item, str) and not isinstance(item, Move)
        words += split_words(_with_plain_dashes(item)) if is_text else [item]
        if len(words) > MAX_MOVES:
            raise NotationError(mistakes.LINE_TOO_LONG(limit=MAX_MOVES))
    if len(words) == 1:
        return (Move(words[0]),)
    return tuple(_numbered(word, number) for number, word in enumerate(words, 1))


def _numbered(word: str, number: int) -> Move:
    if isinstance(word, Move):
        return word
    with located(mistakes.MOVE_NUMBER(number=number)):
        return Move(word)
