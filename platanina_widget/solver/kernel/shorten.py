"""Taking the detours out of a winning line, so that it is worth watching."""

from __future__ import annotations

import numpy as np

from ...core import Move, Position
from ...core.position import replay
from .board import BOARD, WASTE, Array, encode_position, is_won
from .jit import compiled, entry_point
from .movegen import (
    MAX_LEGAL_MOVES,
    NO_MOVE,
    PLACES,
    decode_move,
    list_moves,
    play,
    update_masks,
)
from .rules import PackedRules, encode_rules


def shortened(position: Position, line: Array) -> list[Move]:
    """The line without loops or any move that can be left out, and with two-step moves made one."""
    rules, start = encode_rules(position.rules), encode_position(position)
    line = line.astype(np.int64)
    boards, legal = np.empty(2, BOARD), np.empty(MAX_LEGAL_MOVES, np.int64)
    while True:
        boards[:1] = start
        if remove_detours(rules, boards, line, legal):
            line = line[line != NO_MOVE]
        elif len(shorter := _without_a_loop(position, line)) < len(line):
            line = shorter
        else:
            return list(map(decode_move, line.tolist()))


def _without_a_loop(position: Position, line: Array) -> Array:
    """A loop may leave the piles in another order, so the moves after it are renumbered."""
    positions = [position, *replay(position, list(map(decode_move, line.tolist())))]
    first_steps: dict[object, int] = {}
    for step, reached in enumerate(positions):
        first = first_steps.setdefault(reached.key(), step)
        if first < step:
            places = np.arange(PLACES)
            places[_pile_order(reached)] = _pile_order(positions[first])
            sources, targets = np.divmod(line[step:], PLACES)
            return np.concatenate([line[:first], places[sources] * PLACES + places[targets]])
    return line


def _pile_order(position: Position) -> list[int]:
    return sorted(range(len(position.piles)), key=position.piles.__getitem__)


@entry_point
def remove_detours(rules: PackedRules, boards: Array, line: Array, legal: Array) -> bool:
    """One pass from `boards[0]`, which puts NO_MOVE for each move saved. True if any was."""
    update_masks(rules, boards[0])
    saved = False
    for first in range(len(line)):
        source, stopover = divmod(line[first], PLACES)
        if line[first] != NO_MOVE:
            saved |= _try_edit(rules, boards, line, legal, first, NO_MOVE, first, NO_MOVE)
        for second in range(first + 1, len(line)):
            if line[first] != source * PLACES + stopover or stopover >= WASTE:
                break
            if line[second] // PLACES == stopover:
                target = line[second] % PLACES
                direct = NO_MOVE if target == source else source * PLACES + target
                saved |= _try_edit(
                    rules, boards, line, legal, first, direct, second, NO_MOVE
                ) or _try_edit(rules, boards, line, legal, first, NO_MOVE, second, direct)
        if line[first] != NO_MOVE:
            play(rules, boards[0], line[first])
    return saved


@compiled
def _try_edit(
    rules: PackedRules,
    boards: Array,
    line: Array,
    legal: Array,
    first: int,
    first_move: int,
    second: int,
    second_move: int,
) -> bool:
    """Replace two moves if the line, played on from `boards[0]` at `first`, still wins."""
    boards[1] = boards[0]
    for index in range(first, len(line)):
        move = first_move if index == first else second_move if index == second else line[index]
        if move == NO_MOVE:
            continue
        is_legal = False
        for other in legal[: list_moves(rules, boards[1], legal)]:
            is_legal |= other == move
        if not is_legal:
            return False
        play(rules, boards[1], move)
    if is_won(boards[1]):
        line[first], line[second] = first_move, second_move
    return is_won(boards[1])
