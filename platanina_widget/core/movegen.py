"""Which card goes on which, and the list of legal moves.

Only face-up cards decide them, so a `View` serves as well as a `Position`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache

from .cards import ALL_CARDS, SUITS, Card, card_of, color_of
from .moves import DRAW, RECYCLE, REDEAL, Move
from .rules import Rules
from .stacks import (
    FIRST_PILE,
    FOUNDATIONS,
    STOCK,
    WASTE,
    AnyPlacement,
    piles_of,
    place_of,
    stack_at,
)

_SUITS_MATCH: dict[str, Callable[[str, str], bool]] = {
    "same_suit": lambda one, other: one == other,
    "other_suit": lambda one, other: one != other,
    "same_color": lambda one, other: color_of(one) == color_of(other),
    "alternate_color": lambda one, other: color_of(one) != color_of(other),
    "any_suit": lambda one, other: True,
}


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


@cache
def _children(tableau_build: str) -> Mapping[Card | None, frozenset[Card]]:
    fits = parents(tableau_build)
    return {top: frozenset(it for it in ALL_CARDS if top in fits[it]) for top in (*ALL_CARDS, None)}


def foundation_suit(stack: int) -> str:
    return SUITS[FOUNDATIONS.index(stack) % len(SUITS)]


@lru_cache(maxsize=4096)
def foundation_takes(rules: Rules, stack: int, size: int) -> tuple[Card, ...]:
    """The cards that fit a foundation which holds `size` cards; none once it is complete."""
    if size >= rules.ranks:
        return ()
    is_for_kings = place_of(rules, stack) == "k"
    rank = rules.ranks - size if is_for_kings else size + 1
    match = _SUITS_MATCH[rules.foundation_rule(is_for_kings)]
    return tuple(card_of(rank, suit) for suit in SUITS if match(suit, foundation_suit(stack)))


def wanted_home(table: AnyPlacement) -> Mapping[Card, Collection[int]]:
    """For each card that can go home now, the first foundation of each kind that takes it."""
    return _wanted_home(table.rules, bytes(map(len, table.foundations)))


@lru_cache(maxsize=4096)
def _wanted_home(rules: Rules, sizes: bytes) -> Mapping[Card, Collection[int]]:
    found: dict[Card, dict[str, int]] = {}
    for stack, size in zip(FOUNDATIONS, sizes, strict=True):
        for card in foundation_takes(rules, stack, size):
            found.setdefault(card, {}).setdefault(place_of(rules, stack), stack)
    return {card: tuple(stacks.values()) for card, stacks in found.items()}


def legal_moves(table: AnyPlacement) -> tuple[Move, ...]:
    """Moves to the foundations, then moves to the piles, then the stock's own move."""
    rules, stacks = table.rules, table.stacks
    piles, deck = stacks[FIRST_PILE:], stacks[deck_source(rules)]
    tops = [cards[-1] if cards else None for cards in piles]
    has_space = not all(piles)
    wanted, fits = wanted_home(table), parents(rules.tableau_build)
    # Most cards have no move, and one look into this set tells so.
    movable = set(wanted).union(*map(_children(rules.tableau_build).__getitem__, tops))
    to_foundations: list[Move] = []
    to_piles: list[Move] = []
    for card, (source, move_to) in zip([*tops, *deck[-1:]], _moves_from(rules), strict=False):
        fills = has_space and may_fill_space(rules, source)
        if card is None or not (fills or card in movable):
            continue
        for foundation in wanted.get(card, ()):
            to_foundations.append(move_to[foundation])
        takers = fits[card]
        for number, top in enumerate(tops):
            if top in takers or (fills and not piles[number]):
                to_piles.append(move_to[FIRST_PILE + number])
    turn = stock_move(table)
    return (*to_foundations, *to_piles, *([turn] if turn else []))


def is_between_piles(move: Move) -> bool:
    return move.startswith("t") and "-t" in move


def is_reversible(table: AnyPlacement, move: Move) -> bool:
    """Whether the card of a legal move could go straight back, with nothing learnt on the way."""
    if not (move.source and is_between_piles(move)):
        return False
    *under, card = table.stacks[stack_at(move.source)]
    if not under:
        return table.rules.spaces == "any_card"
    return card is not None and under[-1] in parents(table.rules.tableau_build)[card]


def stock_move(table: AnyPlacement) -> Move | None:
    """Whichever of draw, recycle and redeal is legal; no two ever are."""
    if table.stacks[STOCK]:
        return DRAW if table.rules.has_waste else None
    if table.waste and table.passes_left:
        return RECYCLE
    return REDEAL if table.deals_left and not table.is_won else None


def deck_source(rules: Rules) -> int:
    """The stack, other than the piles, whose top card is playable."""
    return WASTE if rules.has_waste else STOCK


def may_fill_space(rules: Rules, source: int) -> bool:
    return rules.spaces == "any_card" or (rules.spaces == "deck_card" and source < FIRST_PILE)


def foundation_for(table: AnyPlacement, card: Card, place: str) -> int | None:
    """The first foundation of the kind "f" or "k" that takes the card."""
    takers = wanted_home(table).get(card, ())
    return next((stack for stack in takers if place_of(table.rules, stack) == place), None)


@lru_cache(maxsize=64)
def _moves_from(rules: Rules) -> list[tuple[int, list[Move]]]:
    """Each stack that can give a card, with the move to each stack, parsed once."""
    places = [place_of(rules, stack) for stack in range(piles_of(rules).stop)]
    return [
        (source, [Move(f"{places[source]}-{target}") for target in places])
        for source in (*piles_of(rules), deck_source(rules))
    ]
