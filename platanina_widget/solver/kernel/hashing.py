"""64-bit fingerprints of positions, and the hash table that holds those a search has met."""

from __future__ import annotations

from .board import SLOTS, STOCK, WASTE, Array, Board, eight_cards, end_of, size, start_of
from .jit import compiled, inlined
from .rules import PackedRules


@compiled
def mix(value: int) -> int:
    """Spread every bit over the whole word, one to one (SplitMix64's last step)."""
    value = (value ^ (value >> 30 & (1 << 34) - 1)) * -0x40A7B892E31B1A47
    value = (value ^ (value >> 27 & (1 << 37) - 1)) * -0x6B2FB644ECCEEE15
    return value ^ (value >> 31 & (1 << 33) - 1)


@compiled
def fingerprint(rules: PackedRules, board: Board) -> int:
    """Equal for positions that play alike. Pile order counts only while a redeal is left."""
    total = 0
    for pile in range(rules.pile_count):
        salt = mix(pile + 1) if board.deals_left else 0
        total += _hash_cards(board, start_of(board, pile), end_of(board, pile), salt)
    total += deck_hash(board)

    # The cards in play tell the ace foundations' heights, once the king foundations' are known.
    for slot in range(rules.ace_slots, SLOTS):
        total += mix(~rules.takes[slot, board.heights[slot]])
    return total or 1


@inlined
def deck_hash(board: Board) -> int:
    """A hash of the waste, the stock and the rounds left."""
    rounds = board.passes_left + (board.deals_left << 4)
    salt = mix(~(size(board, WASTE) + (rounds << 8)))
    return _hash_cards(board, start_of(board, WASTE), end_of(board, STOCK), salt)


@inlined
def _hash_cards(board: Board, start: int, stop: int, salt: int) -> int:
    """Hash a run of cards, eight at a time."""
    digest = salt
    while stop - start >= 8:
        digest = mix(digest ^ eight_cards(board, start))
        start += 8
    return mix(digest ^ eight_cards(board, start) & (1 << 8 * (stop - start)) - 1)


@compiled
def slot_of(table: Array, key: int) -> int:
    return (key >> 32 & 0xFFFFFFFF) * len(table) >> 32


@compiled
def insert(table: Array, key: int) -> bool:
    """Add a key to a table that has room for it. False if it was there already."""
    slot = slot_of(table, key)
    while table[slot]:
        if table[slot] == key:
            return False
        slot = slot + 1 if slot + 1 < len(table) else 0
    table[slot] = key
    return True
