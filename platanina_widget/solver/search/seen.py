"""The set of positions that a search has met, kept as 64-bit fingerprints."""

from __future__ import annotations

import numpy as np

from .board import END, MAX_CARDS, SLOTS, STOCK, WASTE, Array, Board, Game
from .jit import compiled

_MULTIPLIERS = np.random.RandomState(0).randint(-(2**63), 2**63, 2 * MAX_CARDS, np.int64) | 1


@compiled
def scramble(value: int) -> int:
    """Spread every bit over the whole word, one to one (SplitMix64's last step)."""
    value = (value ^ (value >> 30 & (1 << 34) - 1)) * -0x40A7B892E31B1A47
    value = (value ^ (value >> 27 & (1 << 37) - 1)) * -0x6B2FB644ECCEEE15
    return value ^ (value >> 31 & (1 << 33) - 1)


@compiled
def fingerprint(game: Game, board: Board) -> int:
    """Equal for positions that play alike. Pile order counts only while a redeal is left."""
    total = 0
    for pile in range(game.pile_count):
        bottom = board.start[pile]
        weighted = pile if board.deals_left else 0
        for depth in range(board.start[pile + 1] - bottom):
            weighted += board.cards[bottom + depth] * _MULTIPLIERS[depth]
        total += scramble(weighted)

    bottom = board.start[WASTE]
    weighted = board.start[STOCK] - bottom + (board.passes_left << 8) + (board.deals_left << 16)
    for depth in range(board.start[END] - bottom):
        weighted += board.cards[bottom + depth] * _MULTIPLIERS[MAX_CARDS + depth]
    total += scramble(weighted)

    # The cards in play tell the ace foundations' heights, once the king foundations' are known.
    for slot in range(game.ace_slots, SLOTS):
        total += scramble(~game.takes[slot, board.heights[slot]])
    return total or 1


@compiled
def home_slot(table: Array, key: int) -> int:
    return (key >> 32 & 0xFFFFFFFF) * len(table) >> 32


@compiled
def remember(table: Array, key: int) -> bool:
    """Add a key to a table that has room for it. False if it was there already."""
    slot = home_slot(table, key)
    while table[slot]:
        if table[slot] == key:
            return False
        slot = slot + 1 if slot + 1 < len(table) else 0
    table[slot] = key
    return True
