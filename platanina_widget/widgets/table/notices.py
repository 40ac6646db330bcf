"""Sentences for the table to show, with the cards that they point at."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple

from ...core import Card, Move, Position
from ...core.referee import transfers_of
from ...core.stacks import STOCK, AnyPlacement, stack_name
from ...solver.result import Result
from ...text import Localized, Series, results
from ...text import table as say

_numbers = count(1)


class Mark(NamedTuple):
    """A card to light up; a `depth` of `None` stands for the whole stack."""

    stack: int
    depth: int | None
    glow: Literal["pointed", "target", "blamed"]


@dataclass(frozen=True)
class Notice:
    text: Localized | str
    tone: Literal["info", "refusal"] = "info"
    marks: Sequence[Mark] = ()
    offers_take_back: bool = False
    id: int = field(default_factory=_numbers.__next__)


def whereabouts(table: AnyPlacement, card: Card) -> Notice:
    """Where the two copies of a card lie, as far as `table` shows."""
    marks = [Mark(stack, depth, "pointed") for stack, depth in _places(table, [card])]
    places: list[Localized] = []
    for stack, depth in _places(table, [card]):
        above = len(table.stacks[stack]) - 1 - depth
        places.append((say.COVERED if above else say.ON_TOP)(place=stack_name(stack), count=above))
    if len(places) < 2:
        places.append(say.NOT_SEEN[2 - len(places)])
    return Notice(say.FOUND(card=card, places=Series(places, separator="; ")), marks=marks)


def pointing_at(position: Position, move: Move, reason: Localized | str) -> Notice:
    if move.kind != "card":
        return Notice(say.HINT(reason=reason), marks=[Mark(STOCK, None, "pointed")])
    source, target = transfers_of(position, move)[0]
    marks = [Mark(source, None, "pointed"), Mark(target, None, "target")]
    return Notice(say.HINT(reason=reason), marks=marks)


def nothing_to_play(position: Position, result: Result, lang: str) -> Notice:
    """Why a result has no moves, with any cards that are to blame."""
    reasons = [default_reason(position, result), result.explain(lang)]
    text = Series([reason for reason in reasons if reason], separator=" ")
    blamed = _places(position.view(), result.blamed)
    return Notice(text, marks=[Mark(stack, depth, "blamed") for stack, depth in blamed])


def default_reason(position: Position, result: Result) -> Localized:
    return results.ALREADY_WON if position.is_won else results.NO_MOVES[result.verdict]


def _places(table: AnyPlacement, cards: Iterable[Card]) -> list[tuple[int, int]]:
    sought = set(cards)
    return [
        (stack, depth)
        for stack, lying in enumerate(table.stacks)
        for depth, card in enumerate(lying)
        if card in sought
    ]
