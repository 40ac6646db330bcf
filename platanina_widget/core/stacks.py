"""Every place on the table is a stack, listed bottom to top, with a fixed number."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ..text import Localized, words
from .rules import Rules

STOCK = 0
WASTE = 1
FOUNDATIONS = range(2, 10)
KING_FOUNDATIONS = FOUNDATIONS[4:]
FIRST_PILE = FOUNDATIONS.stop

FaceUp = Literal["all", "top", "none"]


class Transfer(NamedTuple):
    """The top card of one stack goes on top of another. Every move is a run of these."""

    source: int
    target: int


def piles_of(rules: Rules) -> range:
    return range(FIRST_PILE, FIRST_PILE + rules.pile_count)


def pile_number(stack: int) -> int:
    return stack - FIRST_PILE + 1


def stack_at(place: str) -> int:
    """The stack that "s", "w" or "t3" stands for."""
    if place[0] == "t":
        return FIRST_PILE + int(place[1:]) - 1
    return {"s": STOCK, "w": WASTE}[place]


def place_of(rules: Rules, stack: int) -> str:
    """How a move names the stack: "s", "w", "f", "k" or "t3"."""
    if stack in FOUNDATIONS:
        return "k" if rules.king_foundations and stack in KING_FOUNDATIONS else "f"
    return {STOCK: "s", WASTE: "w"}.get(stack) or f"t{pile_number(stack)}"


def stack_name(stack: int) -> Localized:
    if stack in FOUNDATIONS:
        return words.FOUNDATION(number=FOUNDATIONS.index(stack) + 1)
    return {STOCK: words.STOCK, WASTE: words.WASTE}.get(stack) or words.PILE(
        number=pile_number(stack)
    )


def face_up(rules: Rules, stack: int) -> FaceUp:
    """Which of the stack's cards lie face up."""
    if stack == STOCK:
        return "none" if rules.has_waste else "top"
    return "top" if stack >= FIRST_PILE and not rules.fanned else "all"
