"""Moves told by their cards, for people to read."""

from __future__ import annotations

from collections.abc import Iterable

from ..text import Localized
from ..text import words as say
from .cards import Card
from .moves import Move
from .referee import transfers_of
from .stacks import FIRST_PILE, FOUNDATIONS, STOCK, WASTE, AnyPlacement, face_up, stack_name


def move_in_words(table: AnyPlacement, move: Move, *, tells_twins: bool = True) -> Localized:
    """Such as "7♠ on 8♠", for a legal move. It names no card that the player cannot see."""
    if move.kind != "card":
        return say.TURNS[move.kind]
    source, target = transfers_of(table, move)[0]

    def top_of(stack: int) -> Localized | None:
        return told_apart(table, stack) if tells_twins else table.stacks[stack][-1]

    card = top_of(source)
    if target in FOUNDATIONS:
        return (say.TO_KINGS if move.target == "k" else say.TO_FOUNDATION)(card=card)
    if table.stacks[target]:
        return say.ONTO(card=card, parent=top_of(target))
    return say.INTO_SPACE(card=card)


def told_apart(
    table: AnyPlacement, stack: int, depth: int = -1, others: Iterable[Card | None] = ()
) -> Localized | None:
    """A card, with its place if its twin is playable or among the `others` that are named."""
    card = table.stacks[stack][depth]
    tops = [
        cards[-1]
        for each, cards in enumerate(table.stacks)
        if cards and (each, depth) != (stack, -1)
        if (each in (STOCK, WASTE) or each >= FIRST_PILE) and face_up(table.rules, each) != "none"
    ]
    return say.CARD_IN(card=card, place=stack_name(stack)) if card in (*tops, *others) else card
