"""Trying plans out: guess the unknown cards, follow the plan, and finish the game by habit."""

from __future__ import annotations

import numpy as np

from ..search.board import (
    ANY_CARD,
    BOARD,
    END,
    MAX_MOVES,
    NO_MOVE,
    PLACES,
    STOCK,
    WASTE,
    Array,
    Board,
    Game,
)
from ..search.jit import compiled
from ..search.moves import is_won, list_moves, pile_tops, play, size, top_card
from .jit import cached
from .judgement import appeal
from .unknown import guess_unknown
from .weights import Weights

# A game is worth the share of its cards that get home, and this much more if it is won.
WIN_BONUS = 1.0


@cached
def rehearse(
    game: Game, habits: Weights, start: Board, unseen: Array, plans: Array, work: int, chance: int
) -> tuple[Array, int, int]:
    """Play every plan on the same guesses until `work` moves have been weighed.

    Each row of `plans` is a line of moves, padded with `NO_MOVE`. Returns each plan's total worth,
    the number of guesses, and the number of moves.
    """
    boards = np.empty(2, BOARD)
    guess, board = boards[0], boards[1]
    moves = np.empty(MAX_MOVES, np.int16)
    totals = np.zeros(len(plans))
    guesses = done = 0
    while done < work:
        boards[0] = start
        chance = guess_unknown(guess, unseen, chance)
        guesses += 1
        for number in range(len(plans)):
            boards[1] = guess
            for step in range(plans.shape[1]):
                if plans[number, step] != NO_MOVE:
                    play(game, board, int(plans[number, step]))
                    done += 1
            done += play_by_habit(game, habits, board, moves)
            totals[number] += worth(game, board)
    return totals, guesses, done


@compiled
def worth(game: Game, board: Board) -> float:
    return float(1 - board.start[END] / (8 * game.ranks) + WIN_BONUS * is_won(board))


@compiled
def play_by_habit(game: Game, habits: Weights, board: Board, moves: Array) -> int:
    """Make the most appealing move until none is left. Returns the number of moves weighed."""
    weighed = 0
    while True:
        tops = pile_tops(game, board)
        best, best_appeal = NO_MOVE, -np.inf
        count = list_moves(game, board, moves)
        weighed += count
        for index in range(count):
            move = int(moves[index])
            if move % PLACES in (WASTE, STOCK):
                score = 0.0
            elif is_reversible(game, board, move) and not _frees_home(board, move):
                continue
            else:
                score = appeal(game, habits, board, move, tops)
            if score > best_appeal:
                best, best_appeal = move, score
        if best == NO_MOVE:
            return weighed
        play(game, board, best)


@compiled
def is_reversible(game: Game, board: Board, move: int) -> bool:
    """Whether the card could go straight back, so that the move alone achieves nothing."""
    source, target = divmod(move, PLACES)
    if source >= WASTE or target >= WASTE:
        return False
    if size(board, source) == 1:
        return bool(game.spaces == ANY_CARD)
    return bool(game.parents[top_card(board, source)] >> _second_card(board, source) & 1)


@compiled
def _frees_home(board: Board, move: int) -> bool:
    """Whether the move uncovers a card that can go home and covers none, so it cannot be undone."""
    source, target = divmod(move, PLACES)
    wanted = board.wanted_up | board.wanted_down
    if size(board, source) == 1 or wanted >> top_card(board, target) & 1:
        return False
    return bool(wanted >> _second_card(board, source) & 1)


@compiled
def _second_card(board: Board, pile: int) -> int:
    return int(board.cards[board.start[pile + 1] - 2])
