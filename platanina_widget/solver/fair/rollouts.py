"""Monte Carlo rollouts: deal the unknown cards at random, follow a plan, and finish greedily."""

from __future__ import annotations

import numpy as np

from ..evaluation.linear import Weights, move_score
from ..kernel.board import (
    BOARD,
    STOCK,
    UNKNOWN,
    WASTE,
    Array,
    Board,
    card_at,
    cards_left,
    is_won,
    second_card,
    set_card,
    size,
    top_card,
)
from ..kernel.jit import allocating, compiled
from ..kernel.movegen import (
    MAX_LEGAL_MOVES,
    NO_MOVE,
    PLACES,
    is_reversible,
    list_moves,
    pile_tops,
    play,
)
from ..kernel.rules import PackedRules

# A game earns the share of its cards that get home, and this much more if it is won.
WIN_BONUS = 1.0


@allocating
def roll_out(
    rules: PackedRules,
    policy: Weights,
    start: Board,
    unseen: Array,
    plans: Array,
    work: int,
    rng_state: int,
) -> tuple[Array, int, int]:
    """Play every plan on the same samples until `work` moves have been weighed.

    Each row of `plans` is a line of moves, padded with `NO_MOVE`. Returns each plan's total reward,
    the number of samples, and the number of moves.
    """
    boards = np.empty(2, BOARD)
    sample, board = boards[0], boards[1]
    moves = np.empty(MAX_LEGAL_MOVES, np.int16)
    totals = np.zeros(len(plans))
    samples = done = 0
    while done < work:
        boards[0] = start
        rng_state = determinize(sample, unseen, rng_state)
        samples += 1
        for number in range(len(plans)):
            boards[1] = sample
            for step in range(plans.shape[1]):
                if plans[number, step] != NO_MOVE:
                    play(rules, board, int(plans[number, step]))
                    done += 1
            done += play_greedily(rules, policy, board, moves)
            totals[number] += reward(rules, board)
    return totals, samples, done


@compiled
def determinize(board: Board, unseen: Array, rng_state: int) -> int:
    """Deal `unseen` at random into the unknown places.

    The generator is Lehmer's, the same on every platform. Returns its next state.
    """
    left = len(unseen)
    for index in range(cards_left(board)):
        if card_at(board, index) == UNKNOWN:
            rng_state = rng_state * 48271 % 2147483647
            pick = rng_state % left
            left -= 1
            unseen[pick], unseen[left] = unseen[left], unseen[pick]
            set_card(board, index, unseen[left])
    return rng_state


@compiled
def reward(rules: PackedRules, board: Board) -> float:
    return float(1 - cards_left(board) / (8 * rules.ranks) + WIN_BONUS * is_won(board))


@compiled
def play_greedily(rules: PackedRules, policy: Weights, board: Board, moves: Array) -> int:
    """Make the best-scored move until none is left. Returns the number of moves weighed."""
    weighed = 0
    while True:
        tops = pile_tops(rules, board)
        best, best_score = NO_MOVE, -np.inf
        count = list_moves(rules, board, moves)
        weighed += count
        for index in range(count):
            move = int(moves[index])
            if move % PLACES in (WASTE, STOCK):
                score = 0.0
            elif is_reversible(rules, board, move) and not _frees_home(board, move):
                continue
            else:
                score = move_score(rules, policy, board, move, tops)
            if score > best_score:
                best, best_score = move, score
        if best == NO_MOVE:
            return weighed
        play(rules, board, best)


@compiled
def _frees_home(board: Board, move: int) -> bool:
    """Whether the move uncovers a card that can go home and covers none, so it cannot be undone."""
    source, target = divmod(move, PLACES)
    wanted = board.wanted_up | board.wanted_down
    if size(board, source) == 1 or wanted >> top_card(board, target) & 1:
        return False
    return bool(wanted >> second_card(board, source) & 1)
