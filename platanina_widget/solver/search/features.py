"""What the score sees of a position: a list of small facts, each a number below FEATURES.

Each kind of fact has a block of numbers, one for each combination of its values.
"""

from __future__ import annotations

from itertools import accumulate
from math import prod
from typing import Any, TypeAlias

import numpy as np

from .board import CARD_CODES, END, MAX_CARDS, MAX_PILES, RANK_BITS, STOCK, WASTE, Board, Game
from .jit import compiled, highest_bit, inlined, lowest_bit, spliced, tally
from .moves import card_at, pile_tops, size

Notes: TypeAlias = Any  # A record of the type NOTES.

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
def rounds_left(game: Game, board: Board) -> int:
    """How many more times the stock can be renewed, as far as that is told apart."""
    return int(min(board.passes_left + board.deals_left * game.passes, MAX_ROUNDS - 1))


NOTES = np.dtype(
    [
        ("features", np.int16, (MAX_ACTIVE,)),
        ("places", np.int8, (CARD_CODES,)),  # For each card, where its copies are, as bits.
        ("distances", np.int8, (CARD_CODES,)),  # How many cards must go home first, up to 9.
    ],
    align=True,
)
ON_TOP, IN_PILES, IN_WASTE, DRAWN_SOON, DRAWN_LATER, NO_SUCH_CARD = 1, 2, 4, 8, 16, 32


@compiled
def list_features(game: Game, board: Board, notes: Notes) -> int:
    """Write the position's features into `notes.features`, and return their number."""
    home = 0
    for slot in range(game.ace_slots):
        home |= game.holds[slot, board.heights[slot] & RANK_BITS]
    _take_census(game, board, notes)
    count = _describe_piles(game, board, notes, home)
    count = _describe_deck(game, board, notes, home, count)
    for slot in range(game.ace_slots):
        height = board.heights[slot] & RANK_BITS
        place = _place_of(notes, game.takes[slot, height]) >> 1 & 15
        count = _note(notes, count, WANTED + place * 14 + height)
    rounds = stage_of(board) * MAX_ROUNDS + rounds_left(game, board)
    return _note(notes, count, ROUNDS_LEFT + rounds)


@spliced
def _take_census(game: Game, board: Board, notes: Notes) -> None:
    waste, stock, end = board.start[WASTE], board.start[STOCK], board.start[END]
    horizon = min(stock + _SOON, end)
    tops, in_piles = pile_tops(game, board) & ~1, _cards_between(board, 0, waste)
    in_waste = _cards_between(board, waste, stock)
    soon, later = _cards_between(board, stock, horizon), _cards_between(board, horizon, end)
    for card in range(CARD_CODES):
        notes.places[card] = notes.distances[card] = 0
    tally(notes.places, tops, ON_TOP)
    tally(notes.places, in_piles, IN_PILES)
    tally(notes.places, in_waste, IN_WASTE)
    tally(notes.places, soon, DRAWN_SOON)
    tally(notes.places, later, DRAWN_LATER)
    tally(notes.places, 1, NO_SUCH_CARD)
    up, down = board.wanted_up, board.wanted_down
    for _ in range(9):
        tally(notes.distances, ~(up | down), 1)
        up, down = up | up << 1, down | down >> 1


@spliced
def _describe_piles(game: Game, board: Board, notes: Notes, home: int) -> int:
    count = open_piles = 0
    for pile in range(game.pile_count):
        bottom, end = board.start[pile], board.start[pile + 1]
        if bottom == end:
            open_piles += 1
            continue
        beneath = previous = runs = out_of_sequence = exits = 0
        nearest = 5
        for index in range(bottom, end):
            card = card_at(board, index)
            in_sequence = game.parents[card] >> previous & 1
            support = out_of_sequence - in_sequence
            is_second = home >> card & 1
            twin = (1 - is_second) << (notes.places[card] & IN_WASTE != 0)
            buried = beneath & game.lower[card]
            blocking = (buried != 0) << (is_second | (buried & home != 0))
            distance, exits = notes.distances[card], _place_of(notes, game.parents[card])
            standing = (support * 3 + twin) * 3 + blocking
            count = _note(notes, count, PILE_RANK + standing * 14 + (card & RANK_BITS))
            cover = (support * 2 + is_second) * 6 + nearest
            count = _note(notes, count, PILE_DISTANCE + cover * 10 + distance)
            count = _note(notes, count, PILE_EXIT + (support * 3 + blocking) * 33 + exits)
            runs += 1 - in_sequence
            nearest = min(nearest, distance)
            beneath |= 1 << card
            previous, out_of_sequence = card, OUT_OF_SEQUENCE

        top, height = previous, end - bottom
        can_move = exits & ON_TOP | (notes.distances[top] == 0)
        base_exits = _place_of(notes, game.parents[card_at(board, bottom)])
        base = (base_exits != NO_SUCH_CARD) + (base_exits & ON_TOP)
        shape = (base * 2 + can_move) * 5 + min(runs - 1, 4)
        count = _note(notes, count, PILE_SHAPE + shape * 8 + min(height - 1, 7))
        outlook = (runs == 1) * 16 + (_place_of(notes, game.children[top]) >> 1 & 15)
        count = _note(notes, count, PILE_TOP + outlook * 14 + (top & RANK_BITS))
        open_piles += (height == 1) & can_move
    return _note(notes, count, OPEN_PILES + stage_of(board) * 6 + min(open_piles, 5))


@spliced
def _describe_deck(game: Game, board: Board, notes: Notes, home: int, count: int) -> int:
    """The waste or, in a game without one, the top of the stock: deepest card first."""
    beneath = twice_beneath = previous = 0
    if game.deck_place == WASTE:
        cards, top, step = size(board, WASTE), board.start[STOCK] - 1, -1
    else:
        cards, top, step = min(size(board, STOCK), _SOON), board.start[STOCK] + 0, 1
    for depth in range(cards - 1, -1, -1):
        card = card_at(board, top + depth * step)
        is_second = home >> card & 1
        twin = (1 - is_second) << (beneath >> card & 1)
        buried = beneath & game.lower[card]
        blocking = (buried != 0) << (is_second | ((twice_beneath | home) & buried != 0))
        count = _note(notes, count, DECK_RANK + (twin * 3 + blocking) * 14 + (card & RANK_BITS))
        nearness = blocking * 4 + min(highest_bit(depth + 1), 3)
        count = _note(notes, count, DECK_DISTANCE + nearness * 10 + notes.distances[card])
        parents = game.parents[card]
        kinship = (parents >> previous & 1) + 2 * (game.children[card] & beneath != 0)
        exits = _place_of(notes, parents) & ~IN_WASTE | IN_WASTE * (parents & beneath != 0)
        count = _note(notes, count, DECK_EXIT + (blocking * 4 + kinship) * 33 + exits)
        twice_beneath |= beneath & 1 << card
        beneath |= 1 << card
        previous = card
    return count


@inlined
def _note(notes: Notes, count: int, feature: int) -> int:
    notes.features[np.uint64(count)] = feature
    return count + 1


@inlined
def _cards_between(board: Board, start: int, stop: int) -> int:
    cards = 0
    for index in range(start, stop):
        cards |= 1 << card_at(board, index)
    return cards


@inlined
def _place_of(notes: Notes, cards: int) -> int:
    """Where the first of some cards is. In most games, a card has only one kind of parent."""
    return int(notes.places[lowest_bit(cards) & CARD_CODES - 1])
