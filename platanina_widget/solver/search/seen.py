"""The set of positions that a search has met, kept as 64-bit fingerprints."""

from __future__ import annotations

from .board import END, SLOTS, WASTE, Array, Board, Game
from .jit import compiled, inlined, read_word
from .moves import size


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
        salt = scramble(pile + 1) if board.deals_left else 0
        total += _digest(board, board.start[pile], board.start[pile + 1], salt)
    total += deck_digest(board)

    # The cards in play tell the ace foundations' heights, once the king foundations' are known.
    for slot in range(game.ace_slots, SLOTS):
        total += scramble(~game.takes[slot, board.heights[slot]])
    return total or 1


@inlined
def deck_digest(board: Board) -> int:
    """A hash of the waste, the stock and the rounds left."""
    rounds = board.passes_left + (board.deals_left << 4)
    salt = scramble(~(size(board, WASTE) + (rounds << 8)))
    return _digest(board, board.start[WASTE], board.start[END], salt)


@inlined
def _digest(board: Board, start: int, stop: int, salt: int) -> int:
    """Hash a run of cards, eight at a time."""
    digest = salt
    while stop - start >= 8:
        digest = scramble(digest ^ read_word(board.cards, start))
        start += 8
    return scramble(digest ^ read_word(board.cards, start) & (1 << 8 * (stop - start)) - 1)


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
