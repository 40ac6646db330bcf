"""Best-first search. No position is dropped, so when the queues are empty the game is lost."""

from __future__ import annotations

import numpy as np

from ..evaluation.network import SCORE_SCALE, evaluate
from ..kernel.board import (
    MAX_CARDS,
    STOCK,
    WASTE,
    Array,
    Board,
    card_at,
    cards_in,
    cards_left,
    end_of,
    is_won,
    size,
    start_of,
)
from ..kernel.hashing import fingerprint, insert, slot_of
from ..kernel.intrinsics import prefetch
from ..kernel.jit import compiled, entry_point, inlined, ir_inlined
from ..kernel.layers import layer_of
from ..kernel.movegen import MAX_LEGAL_MOVES, NO_MOVE, list_moves, play, update_masks
from ..kernel.pruning import KEPT, rule_against, safe_move
from ..kernel.rules import PackedRules
from .memory import CURRENT, HAD_MOVES, HAD_NO_MOVE, NEW, NOWHERE, REPEATED, WORK_LEFT, Search
from .queues import enqueue, group_of, next_node

RUNNING, WON, EXHAUSTED, FULL, CUT_SHORT = range(5)

# A board is saved only when rebuilding it took this many steps.
CHECKPOINT_GAP = 4


def path_to(search: Search, node: int) -> Array:
    """The nodes from the start's child down to `node`."""
    parents, path = search.nodes["parent"], []
    while node:
        path.append(node)
        node = int(parents[node])
    return np.array(path[::-1], np.int64)


def with_safe_moves(search: Search, parents: Array, moves: Array) -> tuple[Array, Array]:
    """Each parent's move with the safe moves after it, all end to end, and how many each has."""
    steps, ends = np.empty(len(moves) * (MAX_CARDS + 1), np.int16), np.empty(len(moves), np.int64)
    list_steps(search, parents.astype(np.int64), moves.astype(np.int64), steps, ends)
    counts = np.diff(ends, prepend=0)
    return steps[: counts.sum()].copy(), counts


def line_to(search: Search, node: int) -> Array:
    """Every move from the start to the node."""
    steps = search.nodes[path_to(search, node)]
    return with_safe_moves(search, steps["parent"], steps["move"])[0]


def furthest_waste(search: Search) -> Array:
    """The waste of the position that came nearest to a win."""
    with_safe_moves(search, np.array([search.state["furthest"][WORK_LEFT]]), np.array([NO_MOVE]))
    return cards_in(search.boards[CURRENT], WASTE)


@entry_point
def advance(search: Search, pause_at: int, stop_at: int) -> int:
    """Search on, and return the status. The limits count all the positions generated.

    At `pause_at` it finishes the expansion in hand, and can be resumed. At `stop_at` it ends at
    once, and cannot.
    """
    state = search.state
    if not state.nodes:
        _begin(search)
    while state.waiting:
        if state.generated >= pause_at:
            return RUNNING
        is_full = state.nodes + MAX_LEGAL_MOVES > len(search.nodes)
        if is_full or state.checkpoints == len(search.checkpoints):
            return FULL
        node = next_node(search)
        _make_current(search, node)
        status = _keep_children(search, node, _make_children(search, node), stop_at)
        if status != RUNNING:
            return status
    return EXHAUSTED


@entry_point
def list_steps(search: Search, parents: Array, moves: Array, steps: Array, ends: Array) -> None:
    board, length = search.boards[CURRENT], 0
    for step in range(len(parents)):
        _restore(search, parents[step])
        move = moves[step]
        while move != NO_MOVE:
            play(search.rules, board, move)
            steps[length], length = move, length + 1
            move = safe_move(search.rules, board)
        ends[step] = length


@compiled
def play_with_safe_moves(rules: PackedRules, board: Board, move: int) -> None:
    while move != NO_MOVE:
        play(rules, board, move)
        move = safe_move(rules, board)


@ir_inlined
def _begin(search: Search) -> None:
    rules, state, root, board = search.rules, search.state, search.nodes[0], search.checkpoints[0]
    update_masks(rules, board)
    insert(search.seen, fingerprint(rules, board))
    root.parent, root.checkpoint, root.group = NOWHERE, 0, 0
    root.score = _penalized_score(search, board)
    enqueue(search, state.nodes, layer_of(rules, board))
    state.nodes = state.checkpoints = state.generated = 1


@ir_inlined
def _restore(search: Search, node: int) -> int:
    """Rebuild a node's board in `CURRENT` from the nearest checkpoint. Returns the steps taken."""
    path, steps = search.state.path, 0
    while search.nodes[node].checkpoint == NOWHERE:
        path[steps], steps = search.nodes[node].move, steps + 1
        node = search.nodes[node].parent
    search.boards[CURRENT] = search.checkpoints[search.nodes[node].checkpoint]
    for step in range(steps - 1, -1, -1):
        play_with_safe_moves(search.rules, search.boards[CURRENT], path[step])
    return steps


@ir_inlined
def _make_current(search: Search, node: int) -> None:
    state, board = search.state, search.boards[CURRENT]
    if _restore(search, node) >= CHECKPOINT_GAP:
        search.checkpoints[state.checkpoints] = board
        search.nodes[node].checkpoint = state.checkpoints
        state.checkpoints += 1
    # A card in the waste is further from home than one in a pile, and one in the stock more so.
    cards, stock = np.int64(cards_left(board)), size(board, STOCK)
    for measure, left in enumerate(
        (cards + 2 * size(board, WASTE) + 8 * stock, cards, MAX_CARDS * stock + cards)
    ):
        if not node or left < state.least_left[measure]:
            state.furthest[measure], state.least_left[measure] = node, left


@ir_inlined
def _make_children(search: Search, node: int) -> int:
    """Play each move worth trying, and prefetch its slot of `seen` while the others are played."""
    rules, state, boards = search.rules, search.state, search.boards
    board, moves = boards[CURRENT], state.moves
    # Only the start can have a safe move waiting.
    moves[0] = NO_MOVE if node else safe_move(rules, board)
    legal = list_moves(rules, board, moves) if moves[0] == NO_MOVE else 1
    search.nodes[node].next_in_bucket = HAD_MOVES if legal else HAD_NO_MOVE
    count = 0
    for move in moves[:legal]:
        rule = rule_against(rules, board, move)
        if rule == KEPT:
            boards[count] = board
            play_with_safe_moves(rules, boards[count], move)
            moves[count], state.keys[count] = move, fingerprint(rules, boards[count])
            prefetch(search.seen, slot_of(search.seen, state.keys[count]))
            count += 1
        else:
            _log(search, node, move, rule, 0)
    return count


@ir_inlined
def _keep_children(search: Search, node: int, count: int, stop_at: int) -> int:
    """Queue the new children, and return the status. A won child is the last node."""
    state = search.state
    for index in range(count):
        board, move, key = search.boards[index], state.moves[index], state.keys[index]
        if state.generated >= stop_at:
            return CUT_SHORT
        state.generated += 1
        if not insert(search.seen, key):
            _log(search, node, move, REPEATED, 0)
            continue
        child = search.nodes[state.nodes]
        child.parent, child.move, child.checkpoint = node, move, NOWHERE
        child.group = group_of(search, board, key)
        prefetch(search.group_counts, child.group)
        child.score = _penalized_score(search, board)
        _log(search, node, move, NEW, child.score)
        enqueue(search, state.nodes, layer_of(search.rules, board))
        state.nodes += 1
        if is_won(board):
            return WON
    return RUNNING


@ir_inlined
def _penalized_score(search: Search, board: Board) -> int:
    state = search.state
    points = 0
    if not state.settings.is_unscored:
        points = int(SCORE_SCALE * evaluate(search.rules, search.network, board, state.activations))
    for index in range(start_of(board, WASTE), end_of(board, WASTE)):
        points -= state.settings.waste_penalties[card_at(board, index)]
    return points


@inlined
def _log(search: Search, parent: int, move: int, outcome: int, points: int) -> None:
    if search.state.events < len(search.events):
        event = search.events[search.state.events]
        event.parent, event.move, event.outcome, event.score = parent, move, outcome, points
    search.state.events += 1
