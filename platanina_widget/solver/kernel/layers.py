"""How far a game has got. A layer holds the positions that are equally far through the stock."""

from __future__ import annotations

from .board import MAX_CARDS, STOCK, WASTE, Board, cards_left, size
from .jit import compiled, inlined
from .rules import PackedRules

MAX_ROUNDS = 4
LAYERS_A_ROUND = 3 * (MAX_CARDS + 1)


@compiled
def rounds_left(rules: PackedRules, board: Board) -> int:
    """How many more times the stock can be renewed, up to a limit."""
    return int(min(board.passes_left + board.deals_left * rules.passes, MAX_ROUNDS - 1))


@inlined
def layer_of(rules: PackedRules, board: Board) -> int:
    """Counts down as the stock, then the waste, then the piles run out."""
    if size(board, STOCK):
        layer = 2 * (MAX_CARDS + 1) + size(board, STOCK)
    elif size(board, WASTE):
        layer = MAX_CARDS + 1 + size(board, WASTE)
    else:
        layer = cards_left(board)
    return layer + LAYERS_A_ROUND * rounds_left(rules, board)
