"""What the network sees of a position: a list of small facts, each a number below FEATURES.

Each kind of fact has a block of numbers, one for each combination of its values.
"""

from __future__ import annotations

from itertools import accumulate
from math import prod
from typing import Any, TypeAlias

import numpy as np

from ..kernel.board import (
    CARD_CODES,
    MAX_CARDS,
    MAX_PILES,
    RANK_BITS,
    STOCK,
    WASTE,
    Board,
    card_at,
    cards_between,
    end_of,
    size,
    start_of,
)
from ..kernel.intrinsics import add_where, highest_bit, lowest_bit
from ..kernel.jit import compiled, inlined, ir_inlined
from ..kernel.movegen import pile_tops
from ..kernel.rules import PackedRules

FeatureList: TypeAlias = Any  # A record of the type FEATURE_LIST.

STAGES = 12
MAX_ROUNDS = 4
MAX_ACTIVE = 3 * MAX_CARDS + 2 * MAX_PILES + 16

OUT_OF_SEQUENCE = 2  # A card's support is 0 at a pile's base, and 1 on a parent.
_SOON = 14

_BLOCKS = {
    "pile_rank": (3, 3, 3, 14),  # Support, twin's place, blocking, rank.
    "pile_distance": (3, 2, 6, 10),  # Support, twin is home, distances of those beneath and of it.
    "pile_exit": (3, 3, 33),  # Support, blocking, where its parents are.
    "pile_shape": (3, 2, 5, 8),  # What the base can do, top can move, runs, height.
    "pile_top": (2, 16, 14),  # Is one run, where its children are, rank.
    "deck_rank": (3, 3, 14),  # Twin's place, blocking, rank.
    "deck_distance": (3, 4, 10),  # Blocking, depth, distance from home.
    "deck_exit": (3, 4, 33),  # Blocking, kinship with the cards beneath, where its parents are.
    "wanted": (16, 14),  # Where it is, rank.
    "open_piles": (STAGES, 6),
    "rounds_left": (STAGES, MAX_ROUNDS),
}
_STARTS = [0, *accumulate(map(prod, _BLOCKS.values()))]
(
    PILE_RANK,
    PILE_DISTANCE,
    PILE_EXIT,
    PILE_SHAPE,
    PILE_TOP,
    DECK_RANK,
    DECK_DISTANCE,
    DECK_EXIT,
    WANTED,
    OPEN_PILES,
    ROUNDS_LEFT,
    FEATURES,
) = _STARTS


@compiled
def stage_of(board: Board) -> int:
    """0 with only piles left, 1 and 2 while the waste runs out, then one for 8 stock cards."""
    if size(board, STOCK):
        return min(3 + size(board, STOCK) // 8, STAGES - 1)
    return min((size(board, WASTE) + 11) // 12, 2)


@compiled
def rounds_left(rules: PackedRules, board: Board) -> int:
    """How many more times the stock can be renewed, as far as that is told apart."""
    return int(min(board.passes_left + board.deals_left * rules.passes, MAX_ROUNDS - 1))


FEATURE_LIST = np.dtype(
    [
        ("features", np.int16, (MAX_ACTIVE,)),
        ("places", np.int8, (CARD_CODES,)),  # For each card, where its copies are, as bits.
        ("distances", np.int8, (CARD_CODES,)),  # How many cards must go home first, up to 9.
    ],
    align=True,
)
ON_TOP, IN_PILES, IN_WASTE, DRAWN_SOON, DRAWN_LATER, NO_SUCH_CARD = 1, 2, 4, 8, 16, 32


@compiled
def list_features(rules: PackedRules, board: Board, found: FeatureList) -> int:
    """Write the position's features into `found.features`, and return their number."""
    home = 0
    for slot in range(rules.ace_slots):
        home |= rules.holds[slot, board.heights[slot] & RANK_BITS]
    _locate_cards(rules, board, found)
    count = _describe_piles(rules, board, found, home)
    count = _describe_deck(rules, board, found, home, count)
    for slot in range(rules.ace_slots):
        height = board.heights[slot] & RANK_BITS
        place = _place_of(found, rules.takes[slot, height]) >> 1 & 15
        count = _append(found, count, WANTED + place * 14 + height)
    rounds = stage_of(board) * MAX_ROUNDS + rounds_left(rules, board)
    return _append(found, count, ROUNDS_LEFT + rounds)


@ir_inlined
def _locate_cards(rules: PackedRules, board: Board, found: FeatureList) -> None:
    """Fill in `found.places` and `found.distances`."""
    waste, stock, end = start_of(board, WASTE), start_of(board, STOCK), end_of(board, STOCK)
    horizon = min(stock + _SOON, end)
    tops, in_piles = pile_tops(rules, board) & ~1, cards_between(board, 0, waste)
    in_waste = cards_between(board, waste, stock)
    soon, later = cards_between(board, stock, horizon), cards_between(board, horizon, end)
    for card in range(CARD_CODES):
        found.places[card] = found.distances[card] = 0
    add_where(found.places, tops, ON_TOP)
    add_where(found.places, in_piles, IN_PILES)
    add_where(found.places, in_waste, IN_WASTE)
    add_where(found.places, soon, DRAWN_SOON)
    add_where(found.places, later, DRAWN_LATER)
    add_where(found.places, 1, NO_SUCH_CARD)
    up, down = board.wanted_up, board.wanted_down
    for _ in range(9):
        add_where(found.distances, ~(up | down), 1)
        up, down = up | up << 1, down | down >> 1


@ir_inlined
def _describe_piles(rules: PackedRules, board: Board, found: FeatureList, home: int) -> int:
    count = open_piles = 0
    for pile in range(rules.pile_count):
        bottom, end = start_of(board, pile), end_of(board, pile)
        if bottom == end:
            open_piles += 1
            continue
        beneath = previous = runs = out_of_sequence = exits = 0
        nearest = 5
        for index in range(bottom, end):
            card = card_at(board, index)
            in_sequence = rules.parents[card] >> previous & 1
            support = out_of_sequence - in_sequence
            is_second = home >> card & 1
            twin = (1 - is_second) << (found.places[card] & IN_WASTE != 0)
            buried = beneath & rules.lower[card]
            blocking = (buried != 0) << (is_second | (buried & home != 0))
            distance, exits = found.distances[card], _place_of(found, rules.parents[card])
            role = (support * 3 + twin) * 3 + blocking
            count = _append(found, count, PILE_RANK + role * 14 + (card & RANK_BITS))
            cover = (support * 2 + is_second) * 6 + nearest
            count = _append(found, count, PILE_DISTANCE + cover * 10 + distance)
            count = _append(found, count, PILE_EXIT + (support * 3 + blocking) * 33 + exits)
            runs += 1 - in_sequence
            nearest = min(nearest, distance)
            beneath |= 1 << card
            previous, out_of_sequence = card, OUT_OF_SEQUENCE

        top, height = previous, end - bottom
        can_move = exits & ON_TOP | (found.distances[top] == 0)
        base_exits = _place_of(found, rules.parents[card_at(board, bottom)])
        base = (base_exits != NO_SUCH_CARD) + (base_exits & ON_TOP)
        shape = (base * 2 + can_move) * 5 + min(runs - 1, 4)
        count = _append(found, count, PILE_SHAPE + shape * 8 + min(height - 1, 7))
        prospect = (runs == 1) * 16 + (_place_of(found, rules.children[top]) >> 1 & 15)
        count = _append(found, count, PILE_TOP + prospect * 14 + (top & RANK_BITS))
        open_piles += (height == 1) & can_move
    return _append(found, count, OPEN_PILES + stage_of(board) * 6 + min(open_piles, 5))


@ir_inlined
def _describe_deck(
    rules: PackedRules, board: Board, found: FeatureList, home: int, count: int
) -> int:
    """The waste or, in a game without one, the top of the stock: deepest card first."""
    beneath = twice_beneath = previous = 0
    if rules.deck_place == WASTE:
        cards, top, step = size(board, WASTE), end_of(board, WASTE) - 1, -1
    else:
        cards, top, step = min(size(board, STOCK), _SOON), start_of(board, STOCK), 1
    for depth in range(cards - 1, -1, -1):
        card = card_at(board, top + depth * step)
        is_second = home >> card & 1
        twin = (1 - is_second) << (beneath >> card & 1)
        buried = beneath & rules.lower[card]
        blocking = (buried != 0) << (is_second | ((twice_beneath | home) & buried != 0))
        count = _append(found, count, DECK_RANK + (twin * 3 + blocking) * 14 + (card & RANK_BITS))
        nearness = blocking * 4 + min(highest_bit(depth + 1), 3)
        count = _append(found, count, DECK_DISTANCE + nearness * 10 + found.distances[card])
        parents = rules.parents[card]
        kinship = (parents >> previous & 1) + 2 * (rules.children[card] & beneath != 0)
        exits = _place_of(found, parents) & ~IN_WASTE | IN_WASTE * (parents & beneath != 0)
        count = _append(found, count, DECK_EXIT + (blocking * 4 + kinship) * 33 + exits)
        twice_beneath |= beneath & 1 << card
        beneath |= 1 << card
        previous = card
    return count


@inlined
def _append(found: FeatureList, count: int, feature: int) -> int:
    found.features[np.uint64(count)] = feature
    return count + 1


@inlined
def _place_of(found: FeatureList, cards: int) -> int:
    """Where the first of some cards is. In most games, a card has only one kind of parent."""
    return int(found.places[lowest_bit(cards) & CARD_CODES - 1])
