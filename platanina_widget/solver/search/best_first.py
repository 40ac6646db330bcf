"""Best-first search. No position is dropped, so when the queues run dry the game is lost."""

from __future__ import annotations

import numpy as np

from .board import END, MAX_CARDS, MAX_MOVES, NO_MOVE, STOCK, WASTE, Array, Board, Game
from .jit import compiled, entry_point, inlined, prefetch, spliced
from .moves import card_at, is_won, list_moves, play, review_foundations, size
from .pruning import KEPT, rule_against, safe_move
from .queues import crowd_of, enqueue, layer_of, next_node
from .score import score
from .seen import fingerprint, home_slot, remember
from .store import DEAD_END, EXPANDED, IN_HAND, NEW, NOWHERE, SEEN_BEFORE, Search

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


def spell(search: Search, parents: Array, moves: Array) -> tuple[Array, Array]:
    """Each parent's move with the safe moves after it, all end to end, and how many each has."""
    spelled, ends = np.empty(len(moves) * (MAX_CARDS + 1), np.int16), np.empty(len(moves), np.int64)
    spell_steps(search, parents.astype(np.int64), moves.astype(np.int64), spelled, ends)
    counts = np.diff(ends, prepend=0)
    return spelled[: counts.sum()].copy(), counts


def furthest_waste(search: Search) -> Array:
    """The waste of the position that came nearest to a win."""
    spell(search, np.array([search.state.furthest]), np.array([NO_MOVE]))
    cards, start = search.boards["cards"][IN_HAND], search.boards["start"][IN_HAND]
    return np.array(cards[start[WASTE] : start[STOCK]])


@entry_point
def advance(search: Search, pause_at: int, stop_at: int) -> int:
    """Search on, and return the status. The limits count all the positions generated.

    A pause waits for the end of an expansion. A stop is exact, and for good.
    """
    state = search.state
    if not state.nodes:
        _begin(search)
    while state.waiting:
        if state.generated >= pause_at:
            return RUNNING
        is_full = state.nodes + MAX_MOVES > len(search.nodes)
        if is_full or state.checkpoints == len(search.checkpoints):
            return FULL
        node = next_node(search)
        _take_in_hand(search, node)
        status = _keep_children(search, node, _make_children(search, node), stop_at)
        if status != RUNNING:
            return status
    return EXHAUSTED


@entry_point
def spell_steps(search: Search, parents: Array, moves: Array, spelled: Array, ends: Array) -> None:
    board, length = search.boards[IN_HAND], 0
    for step in range(len(parents)):
        _restore(search, parents[step])
        move = moves[step]
        while move != NO_MOVE:
            play(search.game, board, move)
            spelled[length], length = move, length + 1
            move = safe_move(search.game, board)
        ends[step] = length


@compiled
def play_with_safe_moves(game: Game, board: Board, move: int) -> None:
    while move != NO_MOVE:
        play(game, board, move)
        move = safe_move(game, board)


@spliced
def _begin(search: Search) -> None:
    game, state, root, board = search.game, search.state, search.nodes[0], search.checkpoints[0]
    review_foundations(game, board)
    remember(search.seen, fingerprint(game, board))
    root.parent, root.checkpoint, root.crowd = NOWHERE, 0, 0
    root.score = _styled_score(search, board)
    enqueue(search, state.nodes, layer_of(game, board))
    state.nodes = state.checkpoints = state.generated = 1


@spliced
def _restore(search: Search, node: int) -> int:
    """Rebuild a node's board in hand from the nearest checkpoint, and return the steps taken."""
    path, steps = search.state.path, 0
    while search.nodes[node].checkpoint == NOWHERE:
        path[steps], steps = search.nodes[node].move, steps + 1
        node = search.nodes[node].parent
    search.boards[IN_HAND] = search.checkpoints[search.nodes[node].checkpoint]
    for step in range(steps - 1, -1, -1):
        play_with_safe_moves(search.game, search.boards[IN_HAND], path[step])
    return steps


@spliced
def _take_in_hand(search: Search, node: int) -> None:
    state, board = search.state, search.boards[IN_HAND]
    if _restore(search, node) >= CHECKPOINT_GAP:
        search.checkpoints[state.checkpoints] = board
        search.nodes[node].checkpoint = state.checkpoints
        state.checkpoints += 1
    left = board.start[END] + 2 * size(board, WASTE) + 8 * size(board, STOCK)
    if not node or left < state.least_left:
        state.furthest, state.least_left = node, left


@spliced
def _make_children(search: Search, node: int) -> int:
    """Play each move worth trying. Making all first lets their look-ups in `seen` overlap."""
    game, state, boards = search.game, search.state, search.boards
    board, moves = boards[IN_HAND], state.moves
    # Only the start can have a safe move waiting.
    moves[0] = NO_MOVE if node else safe_move(game, board)
    legal = list_moves(game, board, moves) if moves[0] == NO_MOVE else 1
    search.nodes[node].next_in_bucket = EXPANDED if legal else DEAD_END
    count = 0
    for move in moves[:legal]:
        rule = rule_against(game, board, move)
        if rule == KEPT:
            boards[count] = board
            play_with_safe_moves(game, boards[count], move)
            moves[count], state.keys[count] = move, fingerprint(game, boards[count])
            prefetch(search.seen, home_slot(search.seen, state.keys[count]))
            count += 1
        else:
            _log(search, node, move, rule, 0)
    return count


@spliced
def _keep_children(search: Search, node: int, count: int, stop_at: int) -> int:
    """Queue the new children, and return the status. A won child is the last node."""
    state = search.state
    for index in range(count):
        board, move, key = search.boards[index], state.moves[index], state.keys[index]
        if state.generated >= stop_at:
            return CUT_SHORT
        state.generated += 1
        if not remember(search.seen, key):
            _log(search, node, move, SEEN_BEFORE, 0)
            continue
        child = search.nodes[state.nodes]
        child.parent, child.move, child.checkpoint = node, move, NOWHERE
        child.crowd = crowd_of(search, board, key)
        prefetch(search.crowds, child.crowd)
        child.score = _styled_score(search, board)
        _log(search, node, move, NEW, child.score)
        enqueue(search, state.nodes, layer_of(search.game, board))
        state.nodes += 1
        if is_won(board):
            return WON
    return RUNNING


@spliced
def _styled_score(search: Search, board: Board) -> int:
    state = search.state
    points = 0
    if not state.style.is_blind:
        points = score(search.game, search.network, board, state.notes, state.units)
    for index in range(board.start[WASTE], board.start[STOCK]):
        points -= state.style.aversions[card_at(board, index)]
    return points


@inlined
def _log(search: Search, parent: int, move: int, fate: int, points: int) -> None:
    if search.state.events < len(search.events):
        event = search.events[search.state.events]
        event.parent, event.move, event.fate, event.score = parent, move, fate, points
    search.state.events += 1
