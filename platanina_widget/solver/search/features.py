"""What the score sees of a position: a list of small facts, each a number below FEATURES.

Each kind of fact has a block of numbers, one for each combination of its values.
"""

from __future__ import annotations

from itertools import accumulate
from math import prod

from .board import END, MAX_CARDS, MAX_PILES, RANK_BITS, STOCK, WASTE, Array, Board, Game
from .jit import compiled, highest_bit, lowest_bit
from .moves import pile_tops, size

STAGES = 12
MAX_ACTIVE = 3 * MAX_CARDS + 2 * MAX_PILES + 8

BASE, IN_SEQUENCE, OUT_OF_SEQUENCE = range(3)
_STOCK_LOOKAHEAD = 12

_BLOCKS = {
    "pile_rank": (3, 3, 14),  # Support, twin's place, rank.
    "pile_distance": (2, 3, 4, 10),  # Twin is home, blocking, runs above, distance from home.
    "run_exit": (2, 2, 3, 17),  # Is the base, carries a run, blocking, where its parents are.
    "pile_shape": (2, 2, 5, 8),  # Base is a king, top can move, runs, height.
    "pile_top": (2, 8, 14),  # Is one run, where its children are, rank.
    "deck_rank": (3, 3, 14),  # Twin's place, blocking, rank.
    "deck_distance": (3, 4, 10),  # Blocking, depth, distance from home.
    "deck_exit": (3, 4, 17),  # Blocking, kinship with the card beneath, where its parents are.
    "open_piles": (STAGES, 6),
    "rounds_left": (STAGES, 4),
}
_STARTS = [0, *accumulate(map(prod, _BLOCKS.values()))]
(
    PILE_RANK,
    PILE_DISTANCE,
    RUN_EXIT,
    PILE_SHAPE,
    PILE_TOP,
    DECK_RANK,
    DECK_DISTANCE,
    DECK_EXIT,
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
    """How many more times the stock can be renewed, up to 3."""
    return int(min(board.passes_left + board.deals_left * game.passes, 3))


@compiled
def list_features(game: Game, board: Board, features: Array) -> int:
    """Write the position's features into `features`, and return their number."""
    tops = pile_tops(game, board)
    in_piles = _cards_between(board, 0, board.start[WASTE])
    in_waste = _cards_between(board, board.start[WASTE], board.start[STOCK])
    in_stock = _cards_between(board, board.start[STOCK], board.start[END])
    count = _describe_piles(game, board, features, tops, in_piles, in_waste, in_stock)
    return _describe_deck(game, board, features, count, tops, in_piles, in_stock)


@compiled
def _describe_piles(
    game: Game, board: Board, features: Array, tops: int, piles: int, waste: int, stock: int
) -> int:
    wanted = board.wanted_up | board.wanted_down
    passed = _passed_cards(game, board)
    count = open_piles = 0
    for pile in range(game.pile_count):
        bottom, end = board.start[pile], board.start[pile + 1]
        if bottom == end:
            open_piles += 1
            continue
        runs = 1
        for index in range(bottom + 1, end):
            runs += 1 - (game.parents[board.cards[index]] >> board.cards[index - 1] & 1)

        beneath = previous = 0
        runs_above = runs
        for index in range(bottom, end):
            card = board.cards[index]
            in_sequence = game.parents[card] >> previous & 1
            support = BASE if index == bottom else OUT_OF_SEQUENCE - in_sequence
            runs_above -= 1 - in_sequence
            is_second = passed >> card & 1
            twin = 0 if is_second else 1 + (waste >> card & 1)
            buried = beneath & game.lower[card]
            blocking = (buried != 0) + (buried != 0 and (is_second or buried & passed != 0))
            features[count] = PILE_RANK + (support * 3 + twin) * 14 + _rank(game, card)
            cover = (is_second * 3 + blocking) * 4 + min(runs_above, 3)
            features[count + 1] = PILE_DISTANCE + cover * 10 + _distance(board, card)
            count += 2
            if not in_sequence:
                carries = index + 1 < end and game.children[card] >> board.cards[index + 1] & 1
                burden = ((index == bottom) * 2 + carries) * 3 + blocking
                exits = _whereabouts(game.parents[card], tops, piles, waste, stock)
                features[count] = RUN_EXIT + burden * 17 + exits
                count += 1
            beneath |= 1 << card
            previous = card

        top, height = previous, end - bottom
        can_move = (game.parents[top] & tops | wanted >> top & 1) != 0
        on_king = game.parents[board.cards[bottom]] == 0
        shape = (on_king * 2 + can_move) * 5 + min(runs - 1, 4)
        features[count] = PILE_SHAPE + shape * 8 + min(height - 1, 7)
        children = _whereabouts(game.children[top], 0, piles, waste, stock) >> 1 & 7
        features[count + 1] = PILE_TOP + ((runs == 1) * 8 + children) * 14 + _rank(game, top)
        count += 2
        open_piles += height == 1 and can_move
    features[count] = OPEN_PILES + stage_of(board) * 6 + min(open_piles, 5)
    features[count + 1] = ROUNDS_LEFT + stage_of(board) * 4 + rounds_left(game, board)
    return count + 2


@compiled
def _describe_deck(
    game: Game, board: Board, features: Array, count: int, tops: int, piles: int, stock: int
) -> int:
    """The waste or, in a game without one, the top of the stock: deepest card first."""
    passed = _passed_cards(game, board)
    beneath = twice_beneath = previous = 0
    if game.deck_place == WASTE:
        cards, top, step = size(board, WASTE), board.start[STOCK] - 1, -1
    else:
        cards, top, step = min(size(board, STOCK), _STOCK_LOOKAHEAD), board.start[STOCK] + 0, 1
    for depth in range(cards - 1, -1, -1):
        card = board.cards[top + depth * step]
        twin = 0 if passed >> card & 1 else 1 + (beneath >> card & 1)
        buried = beneath & game.lower[card]
        is_trapped = twin == 0 or (twice_beneath | passed) & buried != 0
        blocking = (buried != 0) + (buried != 0 and is_trapped)
        features[count] = DECK_RANK + (twin * 3 + blocking) * 14 + _rank(game, card)
        nearness = blocking * 4 + min(highest_bit(depth + 1), 3)
        features[count + 1] = DECK_DISTANCE + nearness * 10 + _distance(board, card)
        kinship = (game.parents[card] >> previous & 1) + 2 * (game.children[card] & beneath != 0)
        exits = _whereabouts(game.parents[card], tops, piles, beneath, stock)
        features[count + 2] = DECK_EXIT + (blocking * 4 + kinship) * 17 + exits
        count += 3
        twice_beneath |= beneath & 1 << card
        beneath |= 1 << card
        previous = card
    return count


@compiled
def _cards_between(board: Board, start: int, stop: int) -> int:
    cards = 0
    for index in range(start, stop):
        cards |= 1 << board.cards[index]
    return cards


@compiled
def _passed_cards(game: Game, board: Board) -> int:
    """The cards that some ace foundation has a copy of."""
    passed = 0
    for slot in range(game.ace_slots):
        if board.heights[slot]:
            last = game.takes[slot, board.heights[slot] - 1]
            passed |= last | game.lower[lowest_bit(last)]
    return passed


@compiled
def _rank(game: Game, card: int) -> int:
    """A miniature's highest rank counts as the king."""
    return card & RANK_BITS if game.parents[card] else 13


@compiled
def _distance(board: Board, card: int) -> int:
    """How many cards must go home before this one can, up to 9."""
    up = card - highest_bit(board.wanted_up & (2 << card) - 1)
    return min(up, lowest_bit(board.wanted_down >> card), 9)


@compiled
def _whereabouts(cards: int, tops: int, piles: int, waste: int, stock: int) -> int:
    """Which of four sets hold any of the cards, as bits; 16 if there are no such cards."""
    return (
        (cards & tops != 0)
        + 2 * (cards & piles != 0)
        + 4 * (cards & waste != 0)
        + 8 * (cards & stock != 0)
        + 16 * (cards == 0)
    )
