"""Boards on which some cards are unknown.

To the solver's move generator, `UNKNOWN` is one more card, which fits nowhere.
"""

from __future__ import annotations

import numpy as np

from ...core import View
from ...core.deck import unnamed_cards
from ..search.board import END, Array, Board, Game, card_codes, encode_position, encode_rules
from ..search.jit import compiled
from ..search.moves import review_foundations, top_card
from .jit import cached

UNKNOWN = 15


def encode_view(view: View) -> tuple[Board, Array]:
    """The board, and the cards that its unknown ones may be, in sorted order."""
    board = encode_position(view.sample(0))[0]
    _review(encode_rules(view.rules), board)
    cards = [card for place in (*view.piles, view.waste, view.stock) for card in place]
    board["cards"][[index for index, card in enumerate(cards) if card is None]] = UNKNOWN
    codes = card_codes(view.rules)
    unseen = unnamed_cards(view.rules, (card for stack in view.stacks for card in stack))
    return board, np.array(sorted(codes[card] for card in unseen), np.int8)


@cached
def _review(game: Game, board: Board) -> None:
    review_foundations(game, board)


@compiled
def shows_unknown(game: Game, board: Board) -> bool:
    """Whether the last move has turned up a card that the player has not seen before."""
    for pile in range(game.pile_count):
        if top_card(board, pile) == UNKNOWN:
            return True
    return top_card(board, game.deck_place) == UNKNOWN


@compiled
def guess_unknown(board: Board, unseen: Array, chance: int) -> int:
    """Deal `unseen` at random into the unknown places.

    `chance` is the state of a Lehmer generator, the same on every platform. Returns its next.
    """
    left = len(unseen)
    for index in range(board.start[END]):
        if board.cards[index] == UNKNOWN:
            chance = chance * 48271 % 2147483647
            pick = chance % left
            left -= 1
            unseen[pick], unseen[left] = unseen[left], unseen[pick]
            board.cards[index] = unseen[left]
    return chance
