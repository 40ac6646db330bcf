"""A proved loss, explained in cards. docs/pruning.md says why each sentence is true."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from ..core import Card, Move, Position, View
from ..core.cards import SUITS
from ..core.movegen import foundation_takes
from ..core.position import end_of
from ..core.referee import transfers_of
from ..core.stacks import FIRST_PILE, FOUNDATIONS, STOCK, carried_out, places_of
from ..scene.svg import annotated
from ..text import Localized, Series, words
from ..text import losses as say
from .result import Explanation, PileIndex, Result


def exhausted(position: Position, furthest: Sequence[Move]) -> Result:
    """A loss that was proved by trying every position.

    `furthest` is the line that gets deepest into a face-up stock or, if the stock is no obstacle,
    the one that sends most cards home.
    """
    end = end_of(position, furthest)
    if not _is_stopped_by_stock(end):
        home = say.MOST_HOME(count=end.cards_home, all=end.rules.deck_size)
        return _with_wanted_cards("exhausted", [home], end, furthest)
    reason = say.NO_PLACE(card=end.stock[0])
    if taken := len(position.stock) - len(end.stock):
        reason = say.STOCK_STOPS(ordinal=words.ordinal(taken + 1), card=end.stock[0])
    return _loss("exhausted", reason, furthest, Explanation(reason, _top_of_stock(end)))


def buried(position: Position, furthest: Sequence[Move] = ()) -> Result:
    """A loss that the prover found. `furthest` is the best line seen, and may not be the best."""
    end = end_of(position, furthest)
    found = [say.FOUND_HOME(count=end.cards_home, all=end.rules.deck_size)] if furthest else []
    return _with_wanted_cards("buried", [say.BURIED, *found], end, furthest)


def no_new_card(position: Position) -> Result:
    """No line turns up an unknown card, or gets anywhere with the known ones."""
    if _is_stopped_by_stock(position):
        return exhausted(position, ())
    return _with_wanted_cards("exhausted", [say.NO_NEW_CARD], position, ())


def on_table(position: Position, loss: Result) -> Explanation:
    """The reason as a table gives it: each card that it names matters where it lies now."""
    if shown := loss._on_table:  # noqa: SLF001
        return shown
    places = tuple((FIRST_PILE + pile, height) for pile, height in loss.blamed_at)
    return Explanation(loss.message or "", places or _in_play(position.view(), loss.blamed))


def with_cards(position: Position, loss: Result) -> Explanation:
    """The reason for a player who sees every card, with some card to light wherever there is one.

    If the loss shows only at the end of its `furthest` line, those are the cards that stay covered.
    """
    said, end = on_table(position, loss), position
    if not loss.furthest and loss._on_table and not _is_stopped_by_stock(position):  # noqa: SLF001
        return Explanation(said.text, _in_play(position, _wanted(position)))
    if said.places or not loss.furthest:
        return said
    origins = [
        tuple((at, n) for n in range(len(cards))) for at, cards in enumerate(position.stacks)
    ]
    for move in loss.furthest:
        origins, end = list(carried_out(origins, transfers_of(end, move))), end.after(move)
    wanted = _in_play(end, _wanted(end))
    if not wanted:
        return said
    cards = Series([*dict.fromkeys(end.stacks[at][n] for at, n in wanted)], words.AND)
    text = Series([said.text, say.STAY_COVERED(cards=cards)], separator=" ")
    return Explanation(text, tuple(origins[at][n] for at, n in wanted))


def picture_of_loss(position: Position, loss: Result, lang: str) -> str:
    """SVG with the reason's cards framed. It shows hidden cards only if one of those is hidden."""
    places = with_cards(position, loss).places
    peek = any(position.seen[stack][depth] is None for stack, depth in places)
    return annotated(position, lang, places, spread=True, peek=peek)


def end_of_furthest(end: Position, loss: Result) -> Explanation:
    """What to say of a loss once its `furthest` line is on the table."""
    if loss.reason_code == "exhausted" and _is_stopped_by_stock(end):
        return Explanation(say.ENDS_AT_STOCK(card=end.stock[0]), _top_of_stock(end))
    home = say.ENDS_HOME(count=end.cards_home, all=end.rules.deck_size)
    return on_table(end, _with_wanted_cards("exhausted", [home], end, ()))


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


def _with_wanted_cards(
    code: str, sentences: list[Localized], end: Position, furthest: Sequence[Move]
) -> Result:
    """The loss, with the cards that the foundations wait for at the end of `furthest`."""
    cards, before = _wanted(end), Series(sentences, separator=" ")
    wanted = (say.WANTED_AT_END if furthest else say.WANTED)(cards=_named(cards))
    reason = Series([before, wanted], separator=" ") if cards else before
    shown = Explanation(before) if furthest else Explanation(reason, _in_play(end.view(), cards))
    return _loss(code, reason, furthest, shown)


def _loss(code: str, reason: Localized, furthest: Sequence[Move], shown: Explanation) -> Result:
    return Result("unwinnable", reason=reason, reason_code=code, furthest=furthest, _on_table=shown)


def _in_play(seen: Position | View, cards: Sequence[Card]) -> tuple[tuple[int, int], ...]:
    return tuple(place for place in places_of(seen, cards) if place[0] not in FOUNDATIONS)


def _top_of_stock(position: Position) -> tuple[tuple[int, int]]:
    return ((STOCK, len(position.stock) - 1),)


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


def _named(cards: list[Card]) -> Localized:
    """The cards, with "any five" for a rank of which every suit is among them."""
    copies = Counter(card.rank for card in cards)
    names = (say.ANY[card.rank - 1] if copies[card.rank] == len(SUITS) else card for card in cards)
    return Series([*dict.fromkeys(names)], words.AND)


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
