"""The fair player's evaluation: weighted sums for a board, and for a move.

tools/fit_player.py fits the weights.
"""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from ...core import Rules
from ..kernel.board import (
    STOCK,
    UNKNOWN,
    WASTE,
    Board,
    card_at,
    cards_left,
    end_of,
    second_card,
    size,
    start_of,
    top_card,
)
from ..kernel.intrinsics import highest_bit, lowest_bit
from ..kernel.jit import compiled
from ..kernel.movegen import PLACES
from ..kernel.rules import PackedRules

Weights: TypeAlias = Any  # A record of the type WEIGHTS.
Purpose = Literal["planning", "rollout"]

WEIGHTS_FILE = Path(__file__).parent / "weights" / "linear.json"

# What a card lies on.
BASE, IN_SEQUENCE, OUT_OF_SEQUENCE, IN_WASTE = range(4)

_BY_SUPPORT = (
    "lying",  # The card, for being there at all.
    "urgent",  # How soon it could go home.
    "height",  # Each card beneath it,
    "covering",  # and how soon that one could go home,
    "delaying",  # and whether sooner than this one,
    "blocking",  # and whether it is a lower card for the same foundations.
)
_SINGLE = (
    "left",  # A card not home.
    "stocked",  # A card in the stock.
    "space",  # An empty pile.
    "builds",  # A move to a pile.
    "frees_home",  # The move uncovers a card that can go home,
    "frees_move",  # or can go on a pile,
    "frees_place",  # or takes the playable card of the waste or the stock.
    "takes_freed",  # The moved card takes the card that it uncovered,
    "takes_top",  # or the top card of a pile.
    "strands",  # It goes home although it would take the top card of a pile.
)
WEIGHTS = np.dtype(
    [*((name, np.float64, (4,)) for name in _BY_SUPPORT), *((name, np.float64) for name in _SINGLE)]
)


def weights_family(rules: Rules) -> str:
    """The name of the weights that suit these rules best."""
    return "waste" if rules.has_waste else "open_stock"


@cache
def load_weights(family: str, purpose: Purpose) -> Weights:
    named = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[family][purpose]
    return np.array([tuple(named[name] for name in (*_BY_SUPPORT, *_SINGLE))], WEIGHTS)[0]


# By the number of cards that must go home first.
_URGENCY = tuple(2 / (2 + distance) for distance in range(10))
# By how far beneath a card another lies.
_NEARNESS = (1.0, 0.7, 0.5, 0.35, 0.25)


@compiled
def board_cost(rules: PackedRules, weights: Weights, board: Board) -> float:
    """How badly the board stands."""
    total = weights.left * cards_left(board) + weights.stocked * size(board, STOCK)
    for pile in range(rules.pile_count):
        if not size(board, pile):
            total -= weights.space
    for place in range(STOCK):
        for index in range(start_of(board, place), end_of(board, place)):
            total += _card_cost(rules, weights, board, card_at(board, index), place, index)
    return float(total)


@compiled
def move_score(rules: PackedRules, weights: Weights, board: Board, move: int, tops: int) -> float:
    """How good a card's move looks, next to a draw. `tops` is the set of the piles' top cards."""
    source, target = divmod(move, PLACES)
    card = top_card(board, source)
    deck_card = top_card(board, rules.deck_place) if source < WASTE else 0
    total, freed = weights.stocked, 0
    if source != STOCK:
        index = end_of(board, source) - 1
        total = _card_cost(rules, weights, board, card, source, index)
        freed = second_card(board, source)
        total += weights.space * (freed == 0 and source < WASTE)
    total += weights.frees_home * ((board.wanted_up | board.wanted_down) >> freed & 1)
    total += weights.frees_move * (rules.parents[freed] & tops != 0)
    total += weights.frees_place * (rules.parents[deck_card] >> freed & 1)
    if target > WASTE:
        return float(total + weights.left + weights.strands * (rules.children[card] & tops != 0))

    total += weights.builds - _card_cost(rules, weights, board, card, target, end_of(board, target))
    total -= weights.space * (size(board, target) == 0)
    total += weights.takes_freed * (rules.children[card] >> freed & 1)
    if source >= WASTE:
        total += weights.takes_top * (rules.children[card] & tops != 0)
    return float(total)


@compiled
def _card_cost(
    rules: PackedRules, weights: Weights, board: Board, card: int, place: int, index: int
) -> float:
    """What `card` costs, or would cost, at that index of the board."""
    height = index - start_of(board, place)
    if place == WASTE:
        support = IN_WASTE
    elif height:
        fits = rules.parents[card] >> card_at(board, index - 1) & 1
        support = IN_SEQUENCE if fits else OUT_OF_SEQUENCE
    else:
        support = BASE
    distance = _distance(board, card)
    total = weights.lying[support] + weights.urgent[support] * _URGENCY[distance]
    for depth in range(min(height, len(_NEARNESS))):
        covered = card_at(board, index - 1 - depth)
        covered_distance = _distance(board, covered)
        cost = weights.height[support] + weights.covering[support] * _URGENCY[covered_distance]
        cost += weights.delaying[support] * (covered_distance < distance)
        cost += weights.blocking[support] * (rules.lower[card] >> covered & 1)
        total += cost * _NEARNESS[depth]
    return float(total)


@compiled
def _distance(board: Board, card: int) -> int:
    """How many cards must go home before this one can, up to 9. An unknown card is middling."""
    if card == UNKNOWN:
        return 5
    up = card - highest_bit(board.wanted_up & (2 << card) - 1)
    return min(up, lowest_bit(board.wanted_down >> card), 9)
