"""A seed fixes a deck for ever, so the shuffle is spelled out here and must never change."""

from __future__ import annotations

import secrets
from collections.abc import Iterator

from .cards import Card, ordered_deck
from .reading import whole_number

MAX_SEED = 2**64 - 1

# A seed that is picked for the player should be easy to read out to a class.
_LARGEST_PICKED = 999_999


def as_seed(seed: object) -> int:
    """A checked seed; `None` picks one at random."""
    if seed is None:
        return 1 + secrets.randbelow(_LARGEST_PICKED)
    return whole_number(seed, "seed", 0, MAX_SEED)


def shuffled_deck(ranks: int, seed: int) -> list[Card]:
    """A Fisher-Yates shuffle driven by SplitMix64."""
    deck = ordered_deck(ranks)
    for last, number in zip(range(len(deck) - 1, 0, -1), _splitmix64(seed), strict=False):
        other = number % (last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def _splitmix64(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) & MAX_SEED
        mixed = ((state ^ state >> 30) * 0xBF58476D1CE4E5B9) & MAX_SEED
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & MAX_SEED
        yield mixed ^ mixed >> 31
