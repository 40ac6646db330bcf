"""Laying out a new game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import SupportsIndex

from ..text import mistakes
from .arrangement import Cards, check_deck
from .cards import Card, read_cards
from .errors import PlataninaError
from .knowledge import first_sight
from .position import Position
from .rules import Rules
from .seeds import as_seed, shuffled_deck
from .stacks import STOCK, piles_of
from .transfers import carried_out, dealing
from .variants import variant


def deal(
    rules: str | Rules, seed: SupportsIndex | None = None, *, deck: Cards | None = None
) -> Position:
    """The starting position for a seed, or for your own order of the cards."""
    rules = variant(rules)
    if deck is None:
        return _laid_out(rules, shuffled_deck(rules.ranks, as_seed(seed)))
    if seed is not None:
        raise PlataninaError(mistakes.SEED_AND_DECK)
    cards = read_cards(deck)
    check_deck(rules, [(mistakes.CARD_NUMBER(number=at), card) for at, card in enumerate(cards, 1)])
    return _laid_out(rules, cards)


def deck_of(start: Position) -> tuple[Card, ...] | None:
    """The order of cards that deals this very position, if one does."""
    rows = zip(*start.piles, strict=False)
    deck = (*(card for row in rows for card in row), *start.stock)
    return deck if _laid_out(start.rules, deck).stacks == start.stacks else None


def _laid_out(rules: Rules, deck: Sequence[Card]) -> Position:
    undealt: list[tuple[Card, ...]] = [()] * piles_of(rules).stop
    undealt[STOCK] = tuple(reversed(deck))
    stacks = carried_out(undealt, dealing(rules, len(deck)))
    return Position(rules, stacks, rules.passes - 1, rules.deals - 1, first_sight(rules, stacks))
