"""Listing plans: lines of moves that can be foreseen, each up to the next unknown card."""

from __future__ import annotations

import heapq

import numpy as np

from ..evaluation.linear import Weights, board_cost
from ..kernel.board import (
    BOARD,
    STOCK,
    UNKNOWN,
    WASTE,
    Array,
    Board,
    card_at,
    cards_left,
    end_of,
    is_won,
    size,
    start_of,
    top_card,
)
from ..kernel.hashing import fingerprint
from ..kernel.jit import allocating, compiled
from ..kernel.movegen import MAX_LEGAL_MOVES, NO_MOVE, is_reversible, list_moves, pile_tops, play
from ..kernel.rules import PackedRules

_NODE = np.dtype(
    [("board", BOARD), ("parent", np.int64), ("move", np.int64), ("depth", np.int64)], align=True
)
_COST_OF_A_MOVE = 0.001  # Breaks ties in favor of the shorter line.


@allocating
def list_plans(
    rules: PackedRules,
    weights: Weights,
    start: Board,
    max_plans: int,
    budget: int,
    last_resort: int,
    only_lasting: bool,
) -> tuple[Array, Array, int]:
    """The cheapest plans as rows of moves, their costs, and the boards looked at.

    The search is best-first and stops after `budget` boards, or goes on to `last_resort` while it
    has no plan. If it finds a win, it returns that alone. If no line turns up a card, it returns
    the one that gets most cards home. With `only_lasting`, no first move is reversible.
    """
    nodes = np.empty(last_resort + MAX_LEGAL_MOVES, _NODE)
    moves = np.empty(MAX_LEGAL_MOVES, np.int16)
    nodes[0].board, nodes[0].depth = start, 0
    seen = {fingerprint(rules, start)}
    waiting = [(-_deck_depth(rules, start), 0.0, 0)]
    ends = [(0.0, 0) for _ in range(0)]
    count, depth, allowance, furthest = 1, 1, 0, 0
    while waiting and count < (budget if ends else last_resort):
        its_depth, _, parent = heapq.heappop(waiting)
        before = nodes[parent].board
        # A draw raises the cost, so each depth of a known stock gets its own share of the budget.
        if its_depth != depth:
            depth = its_depth
            allowance = count + (last_resort - count) // (1 + _known_draws_ahead(before))
        if count > allowance:
            continue
        for index in range(list_moves(rules, before, moves)):
            move, node = int(moves[index]), nodes[count]
            if only_lasting and parent == 0 and is_reversible(rules, before, move):
                continue
            node.board = before
            play(rules, node.board, move)
            key = fingerprint(rules, node.board)
            if key in seen:
                continue
            seen.add(key)
            node.parent, node.move, node.depth = parent, move, nodes[parent].depth + 1
            if is_won(node.board):
                return _as_rows(nodes, [(0.0, count)], count)
            score = board_cost(rules, weights, node.board) + _COST_OF_A_MOVE * node.depth
            if _shows_unknown(rules, node.board):
                ends.append((score, count))
            else:
                heapq.heappush(waiting, (-_deck_depth(rules, node.board), score, count))
                if cards_left(node.board) < cards_left(nodes[furthest].board):
                    furthest = count
            count += 1
    heapq.heapify(ends)
    best = [heapq.heappop(ends) for _ in range(min(max_plans, len(ends)))]
    return _as_rows(nodes, best if best else [(0.0, furthest)], count)


@allocating
def _as_rows(nodes: Array, ends: list[tuple[float, int]], count: int) -> tuple[Array, Array, int]:
    longest = 0
    for _, end in ends:
        longest = max(longest, nodes[end].depth)
    plans = np.full((len(ends), longest), NO_MOVE, np.int16)
    costs = np.empty(len(ends))
    for number in range(len(ends)):
        costs[number], node = ends[number]
        while node:
            plans[number, nodes[node].depth - 1] = nodes[node].move
            node = nodes[node].parent
    return plans, costs, count


@compiled
def _deck_depth(rules: PackedRules, board: Board) -> int:
    """A number that falls with every card taken from the stock, and every renewal of it."""
    return int(size(board, STOCK) + 128 * (board.passes_left + rules.passes * board.deals_left))


@compiled
def _known_draws_ahead(board: Board) -> int:
    """About how many more cards the stock can give before one is unknown."""
    for index in range(start_of(board, STOCK), end_of(board, STOCK)):
        if card_at(board, index) == UNKNOWN:
            return int(index - start_of(board, STOCK))
    a_pass = size(board, STOCK) + size(board, WASTE)
    return int(size(board, STOCK) + a_pass * (board.passes_left + board.deals_left))


@compiled
def _shows_unknown(rules: PackedRules, board: Board) -> bool:
    """Whether the last move has turned up a card that the player has not seen before."""
    return (
        bool(pile_tops(rules, board) >> UNKNOWN & 1) or top_card(board, rules.deck_place) == UNKNOWN
    )
