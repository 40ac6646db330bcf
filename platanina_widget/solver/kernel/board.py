"""A position packed into one flat record. Only this module knows how its cards are stored.

A card is `16 * suit + rank`, so a set of cards is a 64-bit mask. Suits that the rules never tell
apart share one number, which makes positions that differ only in them equal.

The cards not yet home lie end to end, place after place. Others walk through them by index, from
`start_of` a place up to its `end_of`.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate, chain
from typing import Any, TypeAlias

import numpy as np

from ...core import Card, Rules
from ...core.cards import SUITS, card_of
from ...core.deck import ordered_deck, unnamed_cards
from ...core.movegen import foundation_takes, parents
from ...core.stacks import FOUNDATIONS, AnyPlacement
from .intrinsics import read_word, shift_bytes
from .jit import compiled, inlined

Array: TypeAlias = np.ndarray[Any, Any]
Board: TypeAlias = Any  # A record of the type BOARD.

MAX_CARDS = 104
MAX_PILES = 18
SLOTS = 8  # The foundations.
SUIT_CODES = 4
CARD_CODES = 16 * SUIT_CODES
RANK_BITS = 15
HIDDEN = 64  # Marks a card that the player has not seen. The card under the flag is only a guess.
UNKNOWN = CARD_CODES - 1  # What the moves see of such a card. It fits nowhere.

# The places. Piles count from 0.
WASTE, STOCK, ACE_FOUNDATION, KING_FOUNDATION = range(MAX_PILES, MAX_PILES + 4)
_END = STOCK + 1

BOARD = np.dtype(
    [
        ("wanted_up", np.int64),  # The cards that an ace foundation takes next.
        ("wanted_down", np.int64),
        ("safe", np.int64),  # The cards that nothing needs any more: see pruning.py.
        # The piles and the waste, each bottom to top, and then the stock, next card first.
        ("cards", np.int8, (MAX_CARDS,)),
        ("start", np.int8, (_END + 1,)),  # Where each place begins in `cards`.
        ("heights", np.int8, (SLOTS,)),  # Of the foundations.
        ("passes_left", np.int8),
        ("deals_left", np.int8),
    ],
    align=True,
)


@lru_cache(maxsize=64)
def card_codes(rules: Rules) -> dict[Card, int]:
    def role(suit: str) -> object:
        firsts = (foundation_takes(rules, stack, 0) for stack in FOUNDATIONS)
        slots = [any(card.suit == suit for card in cards) for cards in firsts]
        return parents(rules.tableau_build)[card_of(1, suit)], slots

    roles = [role(suit) for suit in SUITS]
    return {
        card: 16 * roles.index(roles[SUITS.index(card.suit)]) + card.rank
        for card in ordered_deck(rules.ranks)
    }


def encode_position(position: AnyPlacement) -> Array:
    """An array of one board, all but the masks that `update_masks` fills in.

    A view's hidden places take the cards that it does not show, in the deck's own order.
    """
    codes = card_codes(position.rules)
    unused = [()] * (MAX_PILES - len(position.piles))
    places = [*position.piles, *unused, position.waste, position.stock]
    faces = [*chain(*places)]
    unseen = iter(unnamed_cards(position.rules, chain(*position.stacks)) if None in faces else ())
    cards = [codes[card] if card else codes[next(unseen)] | HIDDEN for card in faces]
    board = np.zeros(1, BOARD)
    board["cards"][0, : len(cards)] = cards
    board["start"] = [0, *accumulate(map(len, places))]
    board["heights"] = [len(foundation) for foundation in position.foundations]
    board["passes_left"] = position.passes_left
    board["deals_left"] = position.deals_left
    return board


def cards_in(board: Board, place: int) -> Array:
    """A copy of a place's cards, for Python to read."""
    return np.array(board["cards"][board["start"][place] : board["start"][place + 1]])


def cards_left_in(boards: Array) -> Array:
    """`cards_left` of each board, for Python to read."""
    return np.asarray(boards["start"][:, _END])


@inlined
def start_of(board: Board, place: int) -> int:
    return int(board.start[place])


@inlined
def end_of(board: Board, place: int) -> int:
    return int(board.start[place + 1])


@inlined
def size(board: Board, place: int) -> int:
    return int(board.start[place + 1] - board.start[place])


@inlined
def cards_left(board: Board) -> int:
    return int(board.start[_END])


@inlined
def is_won(board: Board) -> bool:
    return bool(board.start[_END] == 0)


@inlined
def card_at(board: Board, index: int) -> int:
    # The mask shows Numba that the index is not negative, which saves it a check.
    return int(board.cards[index & 127] & CARD_CODES - 1)


@inlined
def is_hidden(board: Board, index: int) -> bool:
    return bool(board.cards[index & 127] >= HIDDEN)


@inlined
def top_card(board: Board, place: int) -> int:
    """0 if the place is empty. Multiplying, rather than branching, is quicker here."""
    has_cards = size(board, place) > 0
    return _face_at(board, _top_index(board, place) * has_cards) * has_cards


@inlined
def second_card(board: Board, place: int) -> int:
    """The card under the top one, in a pile or the waste; 0 if there is none."""
    return _face_at(board, board.start[place + 1] - 2) if size(board, place) > 1 else 0


@inlined
def cards_between(board: Board, start: int, stop: int) -> int:
    """The set of the cards at these indexes."""
    cards = 0
    for index in range(start, stop):
        cards |= 1 << card_at(board, index)
    return cards


@inlined
def eight_cards(board: Board, index: int) -> int:
    """Eight cards as one word, first card lowest. Bytes past the last card must be masked off."""
    # Near the end of `cards` the word runs on into `start`, and so stays within the record.
    return read_word(board.cards, index)


@inlined
def swap_cards(board: Board, index: int, other: int) -> None:
    board.cards[index], board.cards[other] = board.cards[other], board.cards[index]


@compiled
def reveal(board: Board, place: int, whole: bool) -> None:
    """Let the player see a place's top card, or all of its cards."""
    for index in range(start_of(board, place), end_of(board, place)):
        if whole or index == _top_index(board, place):
            board.cards[index] = card_at(board, index)


@inlined
def draw(board: Board) -> None:
    board.start[STOCK] += 1


@inlined
def turn_waste_over(board: Board) -> None:
    board.start[STOCK] = board.start[WASTE]


@compiled
def move_to_pile(board: Board, source: int, pile: int) -> None:
    index = _top_index(board, source)
    card = board.cards[index]
    pile_end = board.start[pile + 1]
    if source < pile:
        shift_bytes(board.cards, index + 1, pile_end, -1)
        board.cards[pile_end - 1] = card
    else:
        shift_bytes(board.cards, pile_end, index, 1)
        board.cards[pile_end] = card
    for place in range(_END + 1):
        board.start[place] += (place > pile) - (place > source)


@inlined
def move_to_stock(board: Board, source: int) -> None:
    index, stock_start = _top_index(board, source), board.start[STOCK]
    card = board.cards[index]
    shift_bytes(board.cards, index + 1, stock_start, -1)
    board.cards[stock_start - 1] = card
    for place in range(source + 1, _END):
        board.start[place] -= 1


@inlined
def remove_top(board: Board, source: int) -> None:
    shift_bytes(board.cards, _top_index(board, source) + 1, board.start[_END], -1)
    for place in range(_END + 1):
        board.start[place] -= place > source


@inlined
def _face_at(board: Board, index: int) -> int:
    return int(min(board.cards[index & 127], UNKNOWN) & CARD_CODES - 1)


@inlined
def _top_index(board: Board, place: int) -> int:
    return int(board.start[STOCK] if place == STOCK else board.start[place + 1] - 1)
