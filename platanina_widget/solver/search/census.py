"""Counting the positions that can be reached, to tell quickly that they are too many."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...core import Position, deal
from ..kernel.board import BOARD, Array, encode_position
from ..kernel.hashing import fingerprint, insert
from ..kernel.jit import entry_point
from ..kernel.movegen import MAX_LEGAL_MOVES, list_moves, play, update_masks
from ..kernel.rules import PackedRules, encode_rules


def count_positions(starts: Sequence[Position], most: int) -> int:
    """See `Engine.count_positions`."""
    boards = np.empty(len(starts) + most + MAX_LEGAL_MOVES + 1, BOARD)
    boards[: len(starts)] = np.concatenate(list(map(encode_position, starts)))
    seen, moves = np.zeros(2 * len(boards), np.int64), np.empty(MAX_LEGAL_MOVES, np.int64)
    return _count(encode_rules(starts[0].rules), boards, len(starts), most, seen, moves)


def sample_count() -> None:
    count_positions([deal("platanina", 1)], 1)


@entry_point
def _count(
    rules: PackedRules, boards: Array, starts: int, most: int, seen: Array, moves: Array
) -> int:
    count, node, end = 0, 0, starts
    while node < end and count <= most:
        board = boards[node]
        if node < starts:
            update_masks(rules, board)
            count += insert(seen, fingerprint(rules, board))
        for move in moves[: list_moves(rules, board, moves)]:
            boards[end] = board
            play(rules, boards[end], move)
            if insert(seen, fingerprint(rules, boards[end])):
                count, end = count + 1, end + 1
        node += 1
    return count
