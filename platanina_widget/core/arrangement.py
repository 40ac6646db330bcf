"""Laying cards out by hand, and checking that the rules could have left them so."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

from ..text import Localized, Series, mistakes, words
from .cards import Card, Cards, cards_text, read_cards
from .deck import check_deck, unnamed_cards
from .errors import NotationError, located
from .movegen import foundation_suit, foundation_takes
from .rules import Rules
from .spelling import is_suit_first
from .stacks import (
    FOUNDATIONS,
    STOCK,
    WASTE,
    Seen,
    Stacks,
    first_sight,
    pile_number,
    piles_of,
    stack_name,
)
from .validation import bounded_list, quoted, whole_number

_MAX_LISTED = 100


def arrange(
    rules: Rules,
    piles: Iterable[Cards],
    waste: Cards,
    foundations: Iterable[Cards | int],
    stock: Cards,
) -> Stacks:
    """The stacks as named, with every card not named at the bottom of the stock."""
    given = [
        stock,
        waste,
        *_padded(foundations, "foundations", len(FOUNDATIONS)),
        *_padded(piles, "piles", rules.pile_count),
    ]
    texts = [_text_of(rules, stack, cards) for stack, cards in enumerate(given)]
    suit_first, stacks = any(map(is_suit_first, texts)), []
    for stack, text in enumerate(texts):
        with located(_in(stack)):
            stacks.append(read_cards(text, suit_first))
    rest = unnamed_cards(rules, (card for cards in stacks for card in cards))
    stacks[STOCK] = (*stacks[STOCK], *rest)[::-1]
    return tuple(stacks)


def check_stacks(rules: Rules, stacks: Stacks, seen: Seen) -> None:
    """Refuse stacks that could not arise under these rules."""
    check_deck(rules, [(_in(stack), card) for stack, cards in enumerate(stacks) for card in cards])
    if stacks[WASTE] and not rules.has_waste:
        raise NotationError(mistakes.WASTE_NOT_ALLOWED)
    for stack in FOUNDATIONS:
        with located(_in(stack)):
            _check_foundation(rules, stack, stacks[stack])
    for pile in piles_of(rules):
        if not stacks[pile] and rules.refills_itself and (stacks[STOCK] or stacks[WASTE]):
            raise NotationError(mistakes.UNFILLED_SPACE(number=pile_number(pile)))
    for stack, shown in enumerate(first_sight(rules, stacks)):
        for card, known in zip(shown, seen[stack], strict=True):
            if card and not known:
                reason = mistakes.FACE_UP_UNKNOWN(card=card)
                raise NotationError(mistakes.AT(place=_in(stack), reason=reason))


def rounds_left(value: object, name: str, allowed: int) -> int:
    """A checked `passes_left` or `deals_left`; `None` means that none has been used."""
    if value is None:
        return allowed - 1
    return whole_number(value, name, 0, allowed - 1, error=NotationError)


def _check_foundation(rules: Rules, stack: int, cards: Sequence[Card]) -> None:
    for size, card in enumerate(cards):
        takes = foundation_takes(rules, stack, size)
        if not takes:
            raise NotationError(mistakes.OVERFULL_FOUNDATION(count=rules.ranks))
        if card not in takes:
            fitting = Series(takes, words.OR)
            raise NotationError(
                mistakes.IMPOSSIBLE_FOUNDATION(card=card, number=size + 1, cards=fitting)
            )


def _padded(stacks: object, name: str, count: int) -> list[Any]:
    listed = [] if isinstance(stacks, str) else bounded_list(stacks, _MAX_LISTED)
    if isinstance(stacks, str) or len(listed) > count:
        value = len(listed) or quoted(stacks)
        raise NotationError(mistakes.TOO_MANY_STACKS(name=name, limit=count, value=value))
    return listed + [()] * (count - len(listed))


def _text_of(rules: Rules, stack: int, cards: Any) -> str:
    with located(_in(stack)):
        if stack not in FOUNDATIONS or not isinstance(cards, Integral):
            return cards_text(cards)
        size = whole_number(cards, "size", 0, rules.ranks, error=NotationError)
    fitting = (card for held in range(size) for card in foundation_takes(rules, stack, held))
    return " ".join(card for card in fitting if card.suit == foundation_suit(stack))


def _in(stack: int) -> Localized:
    return mistakes.IN_PLACE(place=stack_name(stack))
