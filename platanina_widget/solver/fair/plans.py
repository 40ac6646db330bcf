"""Listing plans: lines of moves that can be foreseen, each up to the next unknown card."""

from __future__ import annotations

import heapq

import numpy as np

from ..search.board import BOARD, END, MAX_MOVES, NO_MOVE, SLOTS, STOCK, WASTE, Array, Board, Game
from ..search.jit import compiled
from ..search.moves import is_won, list_moves, play, size
from .jit import allocating, cached
from .judgement import trouble
from .rehearsal import is_reversible
from .unknown import UNKNOWN, shows_unknown
from .weights import Weights

_NODE = np.dtype(
    [("board", BOARD), ("parent", np.int64), ("move", np.int64), ("depth", np.int64)], align=True
)
_TROUBLE_OF_A_MOVE = 0.001  # Of two ways to equally good boards, the shorter.


@cached
def list_plans(
    game: Game,
    weights: Weights,
    start: Board,
    most: int,
    budget: int,
    last_resort: int,
    commits: bool,
) -> tuple[Array, Array, int]:
    """The `most` promising plans as rows of moves, their troubles, and the boards looked at.

    The search is best-first and stops after `budget` boards, or goes on to `last_resort` while it
    has no plan. A win is the only plan, and failing all else so is the line that gets most cards
    home. If the player `commits`, no plan starts with a move that could be taken straight back.
    """
    nodes = np.empty(last_resort + MAX_MOVES, _NODE)
    moves = np.empty(MAX_MOVES, np.int16)
    nodes[0].board, nodes[0].depth = start, 0
    seen = {_fingerprint(start)}
    waiting = [(-_layer(game, start), 0.0, 0)]
    ends = [(0.0, 0) for _ in range(0)]
    count, layer, allowance, furthest = 1, 1, 0, 0
    while waiting and count < (budget if ends else last_resort):
        its_layer, _, parent = heapq.heappop(waiting)
        before = nodes[parent].board
        # Draws look bad, so each place in a known stock gets its own share of the search.
        if its_layer != layer:
            layer = its_layer
            allowance = count + (last_resort - count) // (1 + _layers_ahead(before))
        if count > allowance:
            continue
        for index in range(list_moves(game, before, moves)):
            move, node = int(moves[index]), nodes[count]
            if commits and parent == 0 and is_reversible(game, before, move):
                continue
            node.board = before
            play(game, node.board, move)
            fingerprint = _fingerprint(node.board)
            if fingerprint in seen:
                continue
            seen.add(fingerprint)
            node.parent, node.move, node.depth = parent, move, nodes[parent].depth + 1
            if is_won(node.board):
                return _spelled(nodes, [(0.0, count)], count)
            score = trouble(game, weights, node.board) + _TROUBLE_OF_A_MOVE * node.depth
            if shows_unknown(game, node.board):
                ends.append((score, count))
            else:
                heapq.heappush(waiting, (-_layer(game, node.board), score, count))
                if node.board.start[END] < nodes[furthest].board.start[END]:
                    furthest = count
            count += 1
    heapq.heapify(ends)
    best = [heapq.heappop(ends) for _ in range(min(most, len(ends)))]
    return _spelled(nodes, best if best else [(0.0, furthest)], count)


@allocating
def _spelled(nodes: Array, ends: list[tuple[float, int]], count: int) -> tuple[Array, Array, int]:
    longest = 0
    for _, end in ends:
        longest = max(longest, nodes[end].depth)
    plans = np.full((len(ends), longest), NO_MOVE, np.int16)
    troubles = np.empty(len(ends))
    for number in range(len(ends)):
        troubles[number], node = ends[number]
        while node:
            plans[number, nodes[node].depth - 1] = nodes[node].move
            node = nodes[node].parent
    return plans, troubles, count


@compiled
def _layer(game: Game, board: Board) -> int:
    """A number that falls with every card taken from the stock, and every renewal of it."""
    return int(size(board, STOCK) + 128 * (board.passes_left + game.passes * board.deals_left))


@compiled
def _layers_ahead(board: Board) -> int:
    """About how many more cards the stock can give before one is unknown."""
    for index in range(board.start[STOCK], board.start[END]):
        if board.cards[index] == UNKNOWN:
            return int(index - board.start[STOCK])
    a_pass = size(board, STOCK) + size(board, WASTE)
    return int(size(board, STOCK) + a_pass * (board.passes_left + board.deals_left))


@compiled
def _fingerprint(board: Board) -> int:
    """A hash that ignores the order of the piles, unless a redeal will gather them."""
    total = board.passes_left * 16 + board.deals_left
    for slot in range(SLOTS):
        total = total * 1_000_003 + board.heights[slot]
    for place in range(END):
        code = place + 1 if place >= WASTE or board.deals_left else 0
        for index in range(board.start[place], board.start[place + 1]):
            code = code * 1_000_003 + board.cards[index]
        code *= 0x1E3779B97F4A7C15
        total += (code ^ code >> 29) * 0x3F58476D1CE4E5B9
    return int(total)
