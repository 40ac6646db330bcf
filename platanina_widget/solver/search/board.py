"""Rules and positions as the flat records that compiled code works on.

A card is `16 * suit + rank`, so a set of cards is a 64-bit mask. Suits that the rules never
tell apart share one number, which makes positions that differ only in them equal.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np

from ...core import Card, Move, Position, Rules
from ...core.cards import SUITS, card_of
from ...core.deck import ordered_deck
from ...core.movegen import foundation_takes, parents
from ...core.stacks import FOUNDATIONS
from ..safe import foundation_lags

Array: TypeAlias = np.ndarray[Any, Any]
Board: TypeAlias = Any  # A record of the type BOARD.
Game: TypeAlias = Any  # A record of the type GAME.

MAX_CARDS = 104
MAX_PILES = 18
SLOTS = 8
CARD_CODES = 64
RANK_BITS = 15

# The places. Piles count from 0.
WASTE, STOCK, ACE_FOUNDATION, KING_FOUNDATION = range(MAX_PILES, MAX_PILES + 4)
END = STOCK + 1

# A move is `source * PLACES + target`.
PLACES = 32
DRAW = STOCK * PLACES + WASTE
RECYCLE = WASTE * PLACES + STOCK
REDEAL = STOCK * PLACES + STOCK
NO_MOVE = -1
MAX_MOVES = (MAX_PILES + 1) * (MAX_PILES + 2) + 1

STOCK_FIRST, WASTE_FIRST, DECK_CARD, ANY_CARD = range(4)
_SPACES = ("stock_first", "waste_first", "deck_card", "any_card")

BOARD = np.dtype(
    [
        ("wanted_up", np.int64),  # The cards that an ace foundation takes next.
        ("wanted_down", np.int64),
        ("safe", np.int64),  # The cards that nothing needs any more: see pruning.py.
        # The piles and the waste, each bottom to top, and then the stock, next card first.
        ("cards", np.int8, (MAX_CARDS,)),
        ("start", np.int8, (END + 1,)),  # Where each place begins in `cards`.
        ("heights", np.int8, (SLOTS,)),  # Of the foundations.
        ("passes_left", np.int8),
        ("deals_left", np.int8),
    ],
    align=True,
)

GAME = np.dtype(
    [
        ("pile_count", np.int64),
        ("pile_size", np.int64),
        ("passes", np.int64),
        ("spaces", np.int64),
        ("refill_size", np.int64),
        ("ranks", np.int64),
        ("ace_slots", np.int64),
        ("deck_place", np.int64),  # WASTE or STOCK: whichever has a playable top card.
        ("parents", np.int64, (CARD_CODES,)),  # The cards that each card may lie on.
        ("children", np.int64, (CARD_CODES,)),
        ("lower", np.int64, (CARD_CODES,)),  # The lower cards that share its foundations.
        ("takes", np.int64, (SLOTS, 16)),  # The cards that a slot takes at each height.
        ("holds", np.int64, (SLOTS, 16)),  # Those that it has taken by then.
        ("lag", np.int64, (4, SLOTS)),  # How many ranks a slot may trail a safe card of a suit.
        ("builds_one_suit", np.bool_),  # Every card has one kind of parent and one of child.
    ],
    align=True,
)


@lru_cache(maxsize=64)
def encode_rules(rules: Rules) -> Game:
    codes = card_codes(rules)
    game = np.zeros(1, GAME).view(np.recarray)[0]
    for name in ("pile_count", "pile_size", "passes", "refill_size", "ranks"):
        game[name] = getattr(rules, name)
    game.spaces = _SPACES.index(rules.spaces)
    game.ace_slots = SLOTS // 2 if rules.king_foundations else SLOTS
    game.deck_place = WASTE if rules.has_waste else STOCK
    for card, code in codes.items():
        for parent in parents(rules.tableau_build)[card] & codes.keys():
            game.parents[code] |= 1 << codes[parent]
            game.children[codes[parent]] |= 1 << code
    for slot, stack in enumerate(FOUNDATIONS):
        for height in range(rules.ranks):
            for card in foundation_takes(rules, stack, height):
                game.takes[slot, height] |= 1 << codes[card]
                if slot < game.ace_slots:
                    game.lower[codes[card]] = game.holds[slot, height]
            game.holds[slot, height + 1] = game.holds[slot, height] | game.takes[slot, height]
    game.lag = [foundation_lags(rules)[suit] for suit in SUITS]
    game.builds_one_suit = all(int(mask).bit_count() <= 1 for mask in game.parents)
    return game


def encode_position(position: Position) -> Array:
    """An array of one board, all but the masks that `review_foundations` fills in."""
    codes = card_codes(position.rules)
    unused = [()] * (MAX_PILES - len(position.piles))
    places = [*position.piles, *unused, position.waste, position.stock]
    cards = [codes[card] for place in places for card in place]
    board = np.zeros(1, BOARD)
    board["cards"][0, : len(cards)] = cards
    board["start"] = [0, *accumulate(map(len, places))]
    board["heights"] = [len(foundation) for foundation in position.foundations]
    board["passes_left"] = position.passes_left
    board["deals_left"] = position.deals_left
    return board


@lru_cache(maxsize=PLACES * PLACES)
def decode_move(move: int) -> Move:
    turns = {DRAW: "draw", RECYCLE: "recycle", REDEAL: "redeal"}
    names = [*(f"t{pile + 1}" for pile in range(MAX_PILES)), "w", "s", "f", "k"]
    return Move(turns.get(move) or f"{names[move // PLACES]}-{names[move % PLACES]}")


@lru_cache(maxsize=64)
def card_codes(rules: Rules) -> dict[Card, int]:
    def role(suit: str) -> object:
        ace = card_of(1, suit)
        slots = [ace in foundation_takes(rules, stack, 0) for stack in FOUNDATIONS[:4]]
        return parents(rules.tableau_build)[ace], slots

    roles = [role(suit) for suit in SUITS]
    return {
        card: 16 * roles.index(roles[SUITS.index(card.suit)]) + card.rank
        for card in ordered_deck(rules.ranks)
    }
