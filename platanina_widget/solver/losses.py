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

_MOST_NAMED = 8  # When the foundations wait for more cards than this, their ranks are named.


def exhausted(position: Position, furthest: Sequence[Move]) -> Result:
    """A loss that was proved by trying every position.

    `furthest` is the line that gets deepest into a face-up stock or, if the stock is no obstacle,
    the one that sends most cards home.
    """
    end = _end_of(position, furthest)
    sentences: list[Localized]
    if not _is_stopped_by_stock(end):
        home = say.MOST_HOME(count=end.cards_home, all=end.rules.deck_size)
        sentences = [home, *_foundations_wait(end, has_line=bool(furthest))]
    elif taken := len(position.stock) - len(end.stock):
        sentences = [say.STOCK_STOPS(ordinal=words.ordinal(taken + 1), card=end.stock[0])]
    else:
        sentences = [say.NO_PLACE(card=end.stock[0])]
    return _loss("exhausted", sentences, furthest=furthest)


def buried(position: Position, furthest: Sequence[Move] = ()) -> Result:
    """A loss that the prover found. `furthest` is the best line seen, and may not be the best."""
    end = _end_of(position, furthest)
    found = [say.FOUND_HOME(count=end.cards_home, all=end.rules.deck_size)] if furthest else []
    wanted = _foundations_wait(end, has_line=bool(furthest))
    return _loss("buried", [say.BURIED, *found, *wanted], furthest=furthest)


def no_new_card(position: Position) -> Result:
    """No line turns up an unknown card, or gets anywhere with the known ones."""
    if _is_stopped_by_stock(position):
        return exhausted(position, ())
    return _loss("exhausted", [say.NO_NEW_CARD, *_foundations_wait(position, has_line=False)])


def awaited_cards(position: Position, loss: Result) -> list[Card]:
    """The cards that the reason names, for a loss that is not a deadlock."""
    end = _end_of(position, loss.furthest)
    if loss.reason_code == "exhausted" and _is_stopped_by_stock(end):
        return [end.stock[0]]
    return _wanted(end) if loss.reason_code in ("exhausted", "buried") else []


def end_of_furthest(end: Position, loss: Result) -> Localized:
    """What to say of a loss once its `furthest` line is on the table."""
    if loss.reason_code == "exhausted" and _is_stopped_by_stock(end):
        return say.ENDS_AT_STOCK(card=end.stock[0])
    home = say.ENDS_HOME(count=end.cards_home, all=end.rules.deck_size)
    return Series([home, *_foundations_wait(end, has_line=True)], separator=" ")


def deadlock(position: Position, places: Sequence[PileIndex]) -> Result:
    """`places` hold cards that block each other, even with every other card set free."""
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


def _end_of(position: Position, line: Sequence[Move]) -> Position:
    return [position, *replay(position, line)][-1]


def _is_stopped_by_stock(end: Position) -> bool:
    return bool(end.stock) and not end.rules.has_waste


def _wanted(end: Position) -> list[Card]:
    """The cards that the foundations take next, unless one of them can be played."""
    if any(move.target in ("f", "k") for move in end.legal_moves()):
        return []
    wanted = {
        card
        for stack in FOUNDATIONS
        for card in foundation_takes(end.rules, stack, len(end.stacks[stack]))
    }
    return sorted(wanted, key=lambda card: (card.suit, card.rank))


def _foundations_wait(end: Position, *, has_line: bool) -> list[Localized]:
    cards = _wanted(end)
    ranks = [words.RANK_NAMES[rank - 1] for rank in sorted({card.rank for card in cards})]
    named = Series(cards if len(cards) <= _MOST_NAMED else ranks, words.AND)
    return [(say.WANTED_AT_END if has_line else say.WANTED)(cards=named)] if cards else []


def _idea(position: Position, piles: list[list[Card]]) -> Localized:
    """Describe the pattern that the blamed cards of every pile share."""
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
