"""Deals whose hidden cards cannot be found by trying seeds until the piles match."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterable
from itertools import islice
from typing import Any

from ...core import Position, Rules, deal
from ...core.deck import LARGEST_PICKED, ordered_deck, shuffled_deck, splitmix64
from ...core.position import deck_of
from ...core.validation import require_type, whole_number
from ..arguments import MAX_POSITIONS

_LEAST_CARDS = 12  # With fewer known cards, some small seed would match by chance.
_SIFTING_CARDS = 5
_MOST_CHECKED = 200


def secret_deals(rules: str | Rules, count: int, key: str | None = None) -> list[Position]:
    """Deals from seeds that nobody can guess, for a fair contest.

    They are new every time, unless you give a `key`: a long password that you keep to yourself.
    """
    key = secrets.token_hex() if key is None else key
    require_type(key, "key", str)
    numbers = range(whole_number(count, "count", 1, MAX_POSITIONS))
    hashes = (hashlib.sha256(f"{number} {key}".encode(errors="replace")) for number in numbers)
    return [deal(rules, int.from_bytes(each.digest()[:8], "big")) for each in hashes]


def find_small_seed(cases: Iterable[Position]) -> int | None:
    """The seed of the first case that has a seed below a million."""
    import numpy as np

    seeds = np.arange(LARGEST_PICKED + 1, dtype=np.uint64)
    numbers = list(islice(splitmix64(seeds), _SIFTING_CARDS))
    drawn: dict[int, list[Any]] = {}
    for case in islice(cases, _MOST_CHECKED):
        known, deck = deck_of(case) or case.stock, ordered_deck(case.rules.ranks)
        if len(known) < _LEAST_CARDS:
            continue
        # The shuffle fills the deck from its end, each time with the card at a random place.
        if len(deck) not in drawn:
            drawn[len(deck)] = [(it % (len(deck) - n)).astype("u1") for n, it in enumerate(numbers)]
        places, fits = drawn[len(deck)], np.ones(len(seeds), bool)
        for step, place in enumerate(places):
            first = deck.index(known[-1 - step])
            # The card lay in one of two places, unless an earlier step has changed that place.
            sources = [first, first + len(deck) // 2, *places[:step]]
            fits &= np.logical_or.reduce([place == source for source in sources])
        for seed in map(int, np.flatnonzero(fits)):
            if tuple(shuffled_deck(case.rules.ranks, seed)[-len(known) :]) == known:
                return seed
    return None
