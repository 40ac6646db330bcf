"""Cards laid out by hand: completing such a table, and checking that it can exist."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

from ..text import Localized, Series, mistakes, words
from .building import foundation_suit, foundation_takes
from .cards import Card, ordered_deck, read_cards
from .errors import NotationError, located
from .knowledge import Seen, Stacks, first_sight
from .reading import bounded_list, quoted, whole_number
from .rules import Rules
from .stacks import FOUNDATIONS, STOCK, WASTE, pile_number, piles_of, stack_name

Cards = str | Iterable[str]

_MOST_MISSING_NAMED = 8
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
    stacks = [_read_stack(rules, stack, cards) for stack, cards in enumerate(given)]
    rest = unnamed_cards(rules, (card for cards in stacks for card in cards))
    stacks[STOCK] = (*stacks[STOCK], *rest)[::-1]
    return tuple(stacks)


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


def check_table(rules: Rules, stacks: Stacks, seen: Seen) -> None:
    """Refuse a table that these rules could not have left."""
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


def _read_stack(rules: Rules, stack: int, cards: Any) -> tuple[Card, ...]:
    with located(_in(stack)):
        if stack not in FOUNDATIONS or not isinstance(cards, Integral):
            return read_cards(cards)
        size = whole_number(cards, "size", 0, rules.ranks, error=NotationError)
    fitting = (card for held in range(size) for card in foundation_takes(rules, stack, held))
    return tuple(card for card in fitting if card.suit == foundation_suit(stack))


def _in(stack: int) -> Localized:
    return mistakes.IN_PLACE(place=stack_name(stack))
