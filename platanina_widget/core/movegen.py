"""Which card goes on which, and the list of legal moves.

Only face-up cards decide them, so a `View` serves as well as a `Position`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from operator import getitem
from typing import NamedTuple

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
_NO_CARDS = frozenset[Card]()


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


@cache
def _children(tableau_build: str) -> Mapping[Card, list[Card]]:
    fits = parents(tableau_build)
    return {top: [card for card in ALL_CARDS if top in fits[card]] for top in ALL_CARDS}


def foundation_suit(stack: int) -> str:
    return SUITS[FOUNDATIONS.index(stack) % len(SUITS)]


def foundation_takes(rules: Rules, stack: int, size: int) -> list[Card]:
    """The cards that fit a foundation which holds `size` cards; none once it is complete."""
    if size >= rules.ranks:
        return []
    is_for_kings = place_of(rules, stack) == "k"
    rank = rules.ranks - size if is_for_kings else size + 1
    match = _SUITS_MATCH[rules.foundation_rule(is_for_kings)]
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


def wanted_home(table: AnyPlacement) -> frozenset[Card]:
    """The cards that some foundation takes now."""
    takes = map(getitem, _takes_by_size(table.rules), map(len, table.foundations))
    return _NO_CARDS.union(*takes)


@lru_cache(maxsize=64)
def _takes_by_size(rules: Rules) -> list[list[frozenset[Card]]]:
    sizes = range(rules.ranks + 1)
    return [[frozenset(foundation_takes(rules, at, size)) for size in sizes] for at in FOUNDATIONS]


def legal_moves(table: AnyPlacement) -> tuple[Move, ...]:
    """Moves to the foundations, then moves to the piles, then the stock's own move."""
    rules, stacks = table.rules, table.stacks
    wanted, children_of = wanted_home(table), _children(rules.tableau_build)
    spaces: list[int] = []
    takers: dict[Card, list[int]] = {}  # For each card, the piles that it can be built on.
    for pile in piles_of(rules):
        if not stacks[pile]:
            spaces.append(pile)
        elif top := stacks[pile][-1]:
            for child in children_of[top]:
                takers.setdefault(child, []).append(pile)
    to_foundations: list[Move] = []
    to_piles: list[Move] = []
    for source, move_to in _moves_from(rules).items():
        card = stacks[source][-1] if stacks[source] else None
        if card is None:
            continue
        if card in wanted:
            for _, foundation, size in homes(rules)[card]:
                if len(stacks[foundation]) == size and move_to[foundation] not in to_foundations:
                    to_foundations.append(move_to[foundation])
        piles = takers.get(card, ())
        if spaces and may_fill_space(rules, source):
            piles = sorted([*piles, *spaces])
        for pile in piles:
            to_piles.append(move_to[pile])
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
    for home in homes(table.rules)[card]:
        if home.place == place and len(table.stacks[home.stack]) == home.size:
            return home.stack
    return None


@lru_cache(maxsize=64)
def _moves_from(rules: Rules) -> dict[int, list[Move]]:
    """For each stack that can give a card, the move to each stack, parsed once."""
    places = [place_of(rules, stack) for stack in range(piles_of(rules).stop)]
    return {
        source: [Move(f"{places[source]}-{target}") for target in places]
        for source in (*piles_of(rules), deck_source(rules))
    }
