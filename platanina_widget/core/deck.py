"""The two packs, and their shuffle. A seed fixes a deck for ever, so that must never change."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..text import Localized, Series, mistakes, words
from .cards import ALL_CARDS, SUITS, Card
from .errors import NotationError
from .rules import Rules
from .validation import whole_number

MAX_SEED = 2**64 - 1

# A seed that is picked for the player should be easy to read out to a class.
LARGEST_PICKED = 999_999
_MOST_MISSING_NAMED = 8


def ordered_deck(ranks: int) -> list[Card]:
    """Both packs, suit by suit from the ace up: the order that every shuffle starts from."""
    return [
        card for suit in range(len(SUITS)) for card in ALL_CARDS[suit :: len(SUITS)][:ranks]
    ] * 2


def unnamed_cards(rules: Rules, named: Iterable[Card | None]) -> list[Card]:
    """The rest of the deck, in the deck's own order."""
    return list((Counter[Any](ordered_deck(rules.ranks)) - Counter(named)).elements())


def check_deck(rules: Rules, placed: Sequence[tuple[Localized, Card]]) -> None:
    """Refuse anything but two copies of each card. Each card comes with where it was found."""
    copies = Counter[Card]()
    for place, card in placed:
        copies[card] += 1
        if card.rank > rules.ranks:
            reason = mistakes.NOT_IN_DECK(card=card, rank=words.RANK_SIGNS[rules.ranks - 1])
            raise NotationError(mistakes.AT(place=place, reason=reason))
        if copies[card] > 2:
            raise NotationError(mistakes.AT(place=place, reason=mistakes.THIRD_COPY(card=card)))
    if missing := unnamed_cards(rules, copies.elements()):
        more = ["…"] if len(missing) > _MOST_MISSING_NAMED else []
        named = Series([*missing[:_MOST_MISSING_NAMED], *more])
        raise NotationError(mistakes.MISSING_CARDS(count=len(missing), cards=named))


def as_seed(seed: object) -> int:
    """A checked seed; `None` picks one at random."""
    if seed is None:
        return 1 + secrets.randbelow(LARGEST_PICKED)
    return whole_number(seed, "seed", 0, MAX_SEED)


def shuffled_deck(ranks: int, seed: int) -> list[Card]:
    """A Fisher-Yates shuffle driven by SplitMix64."""
    deck = ordered_deck(ranks)
    for last, number in zip(range(len(deck) - 1, 0, -1), splitmix64(seed), strict=False):
        other = number % (last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def splitmix64(state: Any) -> Iterator[Any]:
    """The state is a seed, or a NumPy array of seeds."""
    while True:
        state = (state + 0x9E3779B97F4A7C15) & MAX_SEED
        mixed = ((state ^ state >> 30) * 0xBF58476D1CE4E5B9) & MAX_SEED
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & MAX_SEED
        yield mixed ^ mixed >> 31
