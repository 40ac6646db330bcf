"""What the network sees of a position: small facts, each a number below FEATURES.

Each kind of fact has a block of numbers, one for each combination of its values: in a block of
sizes (3, 4, 14), the values a, b and c get the number `first + (a * 4 + b) * 14 + c`. No fact names
a suit. Instead, each suit has a list of its own, and a last list is about the table as a whole.
Sets of cards are bit masks, as in prospects.py, and `card >> 4` is a card's suit.
"""

from __future__ import annotations

from math import prod
from typing import Any, TypeAlias

import numpy as np

from ..kernel.board import (
    CARD_CODES,
    MAX_CARDS,
    MAX_PILES,
    RANK_BITS,
    SLOTS,
    STOCK,
    SUIT_CODES,
    WASTE,
    Board,
    card_at,
    end_of,
    is_hidden,
    size,
    start_of,
)
from ..kernel.intrinsics import highest_bit, lowest_bit
from ..kernel.jit import compiled, inlined, ir_inlined
from ..kernel.layers import MAX_ROUNDS, rounds_left
from ..kernel.rules import PackedRules
from .prospects import (
    BURIED,
    DRAWN_LATER,
    DRAWN_SOON,
    HOME,
    IN_TOP_RUN,
    IN_WASTE,
    LOCATIONS,
    NEAR_WASTE_TOP,
    ON_TOP,
    PROSPECTS,
    UNDER_A_RUN,
    Prospects,
    end_of_known_waste,
    find_prospects,
    forerunners,
)

FeatureLists: TypeAlias = Any  # A record of the type FEATURE_LISTS.

STAGES = 12
TABLE = SUIT_CODES  # The list after the suits'.
_STOCK_HORIZON = 24
_IN_STOCK = 1 << DRAWN_SOON | 1 << DRAWN_LATER
_COVERED = 1 << UNDER_A_RUN | 1 << BURIED | 1 << NEAR_WASTE_TOP | 1 << IN_WASTE

# For each set of places, a number that stands for the two that are easiest to play from.
_EASIEST_TWO = [
    tuple(n for n in range(LOCATIONS) if mask >> n & 1)[:2] for mask in range(1 << LOCATIONS)
]
_WHERE = len(set(_EASIEST_TWO))
_WHEREABOUTS = np.array([*map(sorted(set(_EASIEST_TWO)).index, _EASIEST_TWO)], np.int8)

_BLOCKS: list[tuple[int, ...]] = []


def _block(*sizes: int) -> int:
    """Reserve a number for each combination of a fact's values, and return the first of them."""
    _BLOCKS.append(sizes)
    return sum(map(prod, _BLOCKS[:-1]))


# A fact's number is its row in the weights. So any change to these lines, even to their order,
# means fitting the networks again, and a test says so.
# A card's support is 0 at a pile's base, 1 on a parent and 2 on any other card. Its burden is how
# hard the cards above it are to move.
NOTHING = _block(1)  # Its weights are zero. It pads the lists.
PILE_RANK = _block(3, 4, 2, 14)  # Support, blocking, twin is home, rank.
PILE_DISTANCE = _block(3, 2, 6, 10)  # Support, twin is home, distances of those beneath and of it.
PILE_EXIT = _block(3, 2, 2, _WHERE)  # Support, is in the top run, is blocking, where parents are.
PILE_BURDEN = _block(8, 2, 4, 6)  # Burden, is the base, need of its children, distance.
HIDDEN_CARD = _block(8, 2)  # Burden, is the base.
PILE_SHAPE = _block(4, 4, 4, 6)  # How hard the base and the top are to move, runs, height.
PILE_WEIGHT = _block(10, STAGES)  # How hard it is to empty.
PILE_TOP = _block(2, _WHERE)  # Is one run, where its children are.
TOP_RANK = _block(2, 2, 14)  # Is one run, lies alone, rank.
WASTE_RANK = _block(3, 4, 14)  # Twin's place, blocking, rank.
WASTE_DISTANCE = _block(4, 5, 10)  # Blocking, depth, distance.
WASTE_EXIT = _block(2, 4, _WHERE)  # Is blocking, parents in the waste, where parents are.
WASTE_BURDEN = _block(8, 3, 10)  # Hard cards above it, children beneath it, distance.
STOCK_EXIT = _block(5, 2, _WHERE)  # Depth, a parent comes first, where parents are.
STOCK_DISTANCE = _block(5, 3, 2, 10)  # Depth, where its forerunners are, a child comes first.
KIND_RANK = _block(14, _WHERE)  # For each kind of card: rank, where it is.
KIND_EXIT = _block(_WHERE, _WHERE)  # Where it is, where parents are.
WANTED = _block(14, _WHERE)  # For each foundation: height, where the next card is.
OPEN_PILES = _block(STAGES, 6)
HARD_CARDS = _block(STAGES, 12)
ROUNDS_LEFT = _block(STAGES, MAX_ROUNDS)
TABLE_ROUNDS = _block(STAGES, MAX_ROUNDS)
PILE_COUNT = _block(MAX_PILES + 1)
FEATURES = sum(map(prod, _BLOCKS))

FEATURE_LISTS = np.dtype(
    [
        ("features", np.int16, (SUIT_CODES + 1, 4 * (MAX_CARDS + 2 * MAX_PILES))),
        ("counts", np.int64, (SUIT_CODES + 1,)),
        ("prospects", PROSPECTS),
    ],
    align=True,
)


@compiled
def stage_of(board: Board) -> int:
    """How far the game is from its end, from 0 to `STAGES - 1`.

    It is 0 when only the piles are left, 1 or 2 when only the waste is, and from 3 up it grows by
    one for every 8 cards in the stock.
    """
    if size(board, STOCK):
        return min(3 + size(board, STOCK) // 8, STAGES - 1)
    return min((size(board, WASTE) + 11) // 12, 2)


@ir_inlined
def list_features(rules: PackedRules, board: Board, found: FeatureLists) -> None:
    """Fill the lists. Each one's length is a multiple of four."""
    find_prospects(rules, board, found.prospects)
    stage = stage_of(board)
    rounds = stage * MAX_ROUNDS + rounds_left(rules, board)
    found.counts[TABLE] = 0
    for suit in range(SUIT_CODES):
        found.counts[suit] = 0
        if rules.parents[16 * suit + 1]:
            _add(found, suit, ROUNDS_LEFT + rounds, NOTHING)
    _describe_kinds(rules, board, found)
    open_piles = 0
    for pile in range(rules.pile_count):
        open_piles += _describe_pile(rules, board, found, pile, stage)
    hard_cards = _describe_waste(rules, board, found)
    _describe_stock(rules, board, found)
    _add(found, TABLE, TABLE_ROUNDS + rounds, PILE_COUNT + rules.pile_count)
    _add(
        found,
        TABLE,
        OPEN_PILES + stage * 6 + min(open_piles, 5),
        HARD_CARDS + stage * 12 + min(hard_cards, 11),
    )
    for suit in range(SUIT_CODES + 1):
        if found.counts[suit] & 2:
            _add(found, suit, NOTHING, NOTHING)


@compiled
def _describe_kinds(rules: PackedRules, board: Board, found: FeatureLists) -> None:
    prospects, in_play = found.prospects, 0
    for place in range(HOME):
        in_play |= prospects.in_place[place]
    while in_play:
        card = lowest_bit(in_play) & CARD_CODES - 1
        in_play &= in_play - 1  # Clears the lowest bit, which is that card.
        where = _where(prospects.places[card])
        _add(
            found,
            card >> 4,
            KIND_RANK + (card & RANK_BITS) * _WHERE + where,
            KIND_EXIT + where * _WHERE + _where(prospects.parents[card]),
        )
    for slot in range(SLOTS):
        height = board.heights[slot] & RANK_BITS
        card = lowest_bit(rules.takes[slot, height])
        if card < CARD_CODES:
            where = _where(prospects.places[card])
            _add(found, card >> 4, WANTED + height * _WHERE + where, NOTHING)


@compiled
def _describe_pile(
    rules: PackedRules, board: Board, found: FeatureLists, pile: int, stage: int
) -> bool:
    """List a pile's facts, from the top down. True if it is empty, or one move empties it."""
    prospects, base, end = found.prospects, start_of(board, pile), end_of(board, pile)
    beneath, twice = prospects.in_stack[pile], prospects.twice_in_stack[pile]
    burden = breaks = hardness = 0
    for depth in range(end - base):
        index = end - 1 - depth
        if is_hidden(board, index):
            _add(found, TABLE, HIDDEN_CARD + min(burden, 7) * 2 + (index == base), NOTHING)
            burden, hardness, breaks = burden + 2, 2, breaks + (index > base)
            continue
        card, under = card_at(board, index), max(index - 1, base)
        # Take this card out of the set. If it was there twice, its twin stays.
        beneath, twice = beneath & ~(1 << card) | twice, twice & ~(1 << card)
        fits = rules.parents[card] >> card_at(board, under) & (not is_hidden(board, under))
        support, is_second = 2 * (index > base) - fits, prospects.in_place[HOME] >> card & 1
        blocking = _blocking(rules, prospects, card, beneath, twice)
        distance, hardness = int(prospects.distances[card]), int(prospects.hardness[card])
        role = (support * 4 + blocking) * 2 + is_second
        cover = (support * 2 + is_second) * 6 + _least_distance(prospects, beneath)
        _add(
            found,
            card >> 4,
            PILE_RANK + role * 14 + (card & RANK_BITS),
            PILE_DISTANCE + cover * 10 + distance,
        )
        children = prospects.children[card]
        need = (children & _IN_STOCK != 0) + 2 * (children & _COVERED != 0)
        state = (support * 2 + (breaks == 0)) * 2 + (blocking >> 1)
        load = (min(burden, 7) * 2 + (index == base)) * 4 + need
        _add(
            found,
            card >> 4,
            PILE_EXIT + state * _WHERE + _where(prospects.parents[card]),
            PILE_BURDEN + load * 6 + min(distance, 5),
        )
        # A card that lies on its parent counts half.
        burden, breaks = burden + (hardness + 1 >> fits), breaks + (support >> 1)

    weight = PILE_WEIGHT + min(burden, 9) * STAGES + stage
    if base == end or is_hidden(board, end - 1):
        _add(found, TABLE, weight, NOTHING)
        return base == end
    top, is_one_run, is_alone = card_at(board, end - 1), breaks == 0, end - base == 1
    shape = (hardness * 4 + prospects.hardness[top]) * 4 + min(breaks, 3)
    _add(found, TABLE, PILE_SHAPE + shape * 6 + min(end - base - 1, 5), weight)
    _add(
        found,
        top >> 4,
        PILE_TOP + is_one_run * _WHERE + _where(prospects.children[top]),
        TOP_RANK + (is_one_run * 2 + is_alone) * 14 + (top & RANK_BITS),
    )
    return is_alone & (hardness == 0)


@compiled
def _describe_waste(rules: PackedRules, board: Board, found: FeatureLists) -> int:
    """List the waste's facts, and return how many of its cards are likely to need a space."""
    prospects, end = found.prospects, end_of_known_waste(board)
    beneath, twice = prospects.in_stack[WASTE], prospects.twice_in_stack[WASTE]
    hard_cards = above = 0
    for step in range(end - start_of(board, WASTE)):
        index = end - 1 - step
        card, depth = card_at(board, index), min(highest_bit(end_of(board, WASTE) - index), 4)
        beneath, twice = beneath & ~(1 << card) | twice, twice & ~(1 << card)
        blocking = _blocking(rules, prospects, card, beneath, twice)
        distance = int(prospects.distances[card])
        # 0 if the twin is home, 2 if it lies deeper in the waste, and else 1.
        twin = (~prospects.in_place[HOME] >> card & 1) << (beneath >> card & 1)
        _add(
            found,
            card >> 4,
            WASTE_RANK + (twin * 4 + blocking) * 14 + (card & RANK_BITS),
            WASTE_DISTANCE + (blocking * 5 + depth) * 10 + distance,
        )
        follows_parent = rules.parents[card] & above != 0
        state = (blocking >> 1) * 4 + 2 * (rules.parents[card] & beneath != 0) + follows_parent
        children = (rules.children[card] & beneath != 0) + (rules.children[card] & twice != 0)
        _add(
            found,
            card >> 4,
            WASTE_EXIT + state * _WHERE + _where(prospects.parents[card]),
            WASTE_BURDEN + (min(hard_cards, 7) * 3 + children) * 10 + distance,
        )
        hard_cards += (blocking > 0) & (prospects.hardness[card] > 1) & (not follows_parent)
        above |= 1 << card
    return hard_cards


@compiled
def _describe_stock(rules: PackedRules, board: Board, found: FeatureLists) -> None:
    """List the facts of the stock's next cards, as far as they are known."""
    prospects, first, earlier = found.prospects, start_of(board, STOCK), 0
    at_hand = prospects.in_place[ON_TOP] | prospects.in_place[IN_TOP_RUN]
    for index in range(first, min(first + _STOCK_HORIZON, end_of(board, STOCK))):
        if is_hidden(board, index):
            break
        card, depth = card_at(board, index), highest_bit(index - first + 1)
        missing = forerunners(prospects, card) & ~(earlier | at_hand)
        # Whether none, one or several are missing: `x & x - 1` is x without its lowest bit.
        lack = depth * 3 + (missing != 0) + (missing & missing - 1 != 0)
        has_parent = rules.parents[card] & earlier != 0
        has_child = rules.children[card] & earlier != 0
        _add(
            found,
            card >> 4,
            STOCK_EXIT + (depth * 2 + has_parent) * _WHERE + _where(prospects.parents[card]),
            STOCK_DISTANCE + (lack * 2 + has_child) * 10 + prospects.distances[card],
        )
        earlier |= 1 << card


@inlined
def _blocking(rules: PackedRules, prospects: Prospects, card: int, beneath: int, twice: int) -> int:
    """How badly the card blocks those beneath it, from 0 to 3.

    1 if one of them is a lower card for its foundations, 2 if one is among its forerunners, and 3
    if that forerunner has no other copy elsewhere in play.
    """
    needed = beneath & forerunners(prospects, card)
    last = needed & (twice | prospects.in_place[HOME])
    return int((beneath & rules.lower[card] | needed != 0) + (needed != 0) + (last != 0))


@inlined
def _least_distance(prospects: Prospects, cards: int) -> int:
    """The distance of whichever of the cards is nearest home, rounded down to 0, 1, 3 or 5."""
    within = prospects.within
    return int(
        (cards & within[0] == 0) + 2 * (cards & within[2] == 0) + 2 * (cards & within[4] == 0)
    )


@inlined
def _where(places: int) -> int:
    return int(_WHEREABOUTS[places & (1 << LOCATIONS) - 1])


@inlined
def _add(found: FeatureLists, suit: int, first: int, second: int) -> None:
    """Facts are listed in pairs, which halves the counting."""
    row = np.uint64(suit)
    count = np.uint64(found.counts[row])
    found.features[row, count], found.features[row, count + np.uint64(1)] = first, second
    found.counts[row] = count + np.uint64(2)
