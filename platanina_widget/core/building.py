"""Which card goes on which."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from .cards import ALL_CARDS, SUITS, Card, card_of, color_of
from .rules import Rules
from .stacks import FOUNDATIONS, place_of

_SUITS_MATCH: dict[str, Callable[[str, str], bool]] = {
    "same_suit": lambda one, other: one == other,
    "other_suit": lambda one, other: one != other,
    "same_color": lambda one, other: color_of(one) == color_of(other),
    "alternate_color": lambda one, other: color_of(one) != color_of(other),
    "any_suit": lambda one, other: True,
}


class Home(NamedTuple):
    """A foundation that takes a certain card when it holds `size` cards."""

    place: str
    stack: int
    size: int


@cache
def parents(tableau_build: str) -> Mapping[Card, frozenset[Card]]:
    """For each card, the cards that it may be laid on in a pile."""
    match = _SUITS_MATCH[tableau_build]
    return {
        card: frozenset(
            top for top in ALL_CARDS if top.rank == card.rank + 1 and match(card.suit, top.suit)
        )
        for card in ALL_CARDS
    }


def foundation_suit(stack: int) -> str:
    return SUITS[FOUNDATIONS.index(stack) % len(SUITS)]


def foundation_takes(rules: Rules, stack: int, size: int) -> list[Card]:
    """The cards that fit a foundation which holds `size` cards; none once it is complete."""
    if size >= rules.ranks:
        return []
    rank = rules.ranks - size if place_of(rules, stack) == "k" else size + 1
    match = _SUITS_MATCH[rules.foundation_build]
    return [card_of(rank, suit) for suit in SUITS if match(suit, foundation_suit(stack))]


@lru_cache(maxsize=64)
def homes(rules: Rules) -> Mapping[Card, list[Home]]:
    """For each card, every foundation that could take it, first slot first."""
    found: dict[Card, list[Home]] = {card: [] for card in ALL_CARDS}
    for stack in FOUNDATIONS:
        for size in range(rules.ranks):
            for card in foundation_takes(rules, stack, size):
                found[card].append(Home(place_of(rules, stack), stack, size))
    return found
