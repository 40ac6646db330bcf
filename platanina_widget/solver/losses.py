"""A proved loss, explained in cards. docs/pruning.md says why each sentence is true."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from ..core import Card, Move, Position
from ..core.movegen import foundation_takes
from ..core.position import replay
from ..core.stacks import FOUNDATIONS
from ..text import Localized, Series, words
from ..text import losses as say
from .result import PileIndex, Result

MOST_BLAMED = 10
_MOST_WANTED = 8


def exhausted(position: Position, furthest: Sequence[Move]) -> Result:
    """`furthest` gets furthest into a face-up stock or, if that is no obstacle, most cards home."""
    end = [position, *replay(position, furthest)][-1]
    sentences: list[Localized]
    if end.stock and not position.rules.has_waste:
        number = words.ordinal(len(position.stock) - len(end.stock) + 1)
        sentences = [say.STOCK_STOPS(ordinal=number, card=end.stock[0])]
    else:
        sentences = [say.MOST_HOME(count=end.cards_home, all=end.rules.deck_size), *_wanted(end)]
    return _loss("exhausted", sentences, furthest=furthest)


def buried(position: Position, furthest: Sequence[Move] = ()) -> Result:
    """`furthest` is the best line that was found, and may not be the best there is."""
    end = [position, *replay(position, furthest)][-1]
    found = say.FOUND_HOME(count=end.cards_home, all=end.rules.deck_size)
    sentences = [found, *_wanted(end)] if furthest else []
    return _loss("buried", [say.BURIED, *sentences], furthest=furthest)


def deadlock(position: Position, places: Sequence[PileIndex]) -> Result:
    """`places` hold cards that block each other, even with every other card set free."""
    if len(places) > MOST_BLAMED:
        return _loss("deadlock", [say.DEADLOCK])
    piles = {
        number: [position.piles[number][height] for _, height in in_pile]
        for number, in_pile in groupby(sorted(places), key=lambda place: place[0])
    }
    lying = [
        say.IN_PILE(cards=Series(cards[::-1], separator=say.ABOVE), number=number + 1)
        for number, cards in piles.items()
    ]
    where = say.DEADLOCK_OF(piles=Series(lying, words.AND))
    reason = Series([where, _idea(position, list(piles.values()))], separator=" ")
    blamed = [card for cards in piles.values() for card in cards]
    return Result(
        "unwinnable", reason=reason, reason_code="deadlock", blamed=blamed, blamed_at=sorted(places)
    )


def _loss(code: str, sentences: list[Localized], furthest: Sequence[Move] = ()) -> Result:
    reason = Series(sentences, separator=" ")
    return Result("unwinnable", reason=reason, reason_code=code, furthest=furthest)


def _wanted(end: Position) -> list[Localized]:
    """The cards that the foundations take next, if they are few and none can be played."""
    wanted = {
        card
        for stack in FOUNDATIONS
        for card in foundation_takes(end.rules, stack, len(end.stacks[stack]))
    }
    if len(wanted) > _MOST_WANTED or any(move.target in ("f", "k") for move in end.legal_moves()):
        return []
    return [
        say.WANTED(cards=Series(sorted(wanted, key=lambda card: (card.suit, card.rank)), words.AND))
    ]


def _idea(position: Position, piles: list[list[Card]]) -> Localized:
    """What the blamed cards of each pile, bottom to top, have in common."""
    on_own_suit = [
        card
        for cards in piles
        for height, card in enumerate(cards)
        if any(under.suit == card.suit and under.rank < card.rank for under in cards[:height])
    ]
    for card in sorted(on_own_suit, key=lambda card: -card.rank):
        if on_own_suit.count(card) == 2:
            return (say.BOTH_KINGS if card.rank == position.rules.ranks else say.BOTH)(card=card)
    return say.IN_A_CIRCLE
