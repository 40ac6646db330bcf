"""Best-first search with one queue for each layer of the game, the layers served in turn.

A layer holds positions that are equally far through the stock, so like is compared with like,
and every round is one dive from the best untried position of each layer. Nothing is dropped:
when the queues run dry, the position is lost.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from .board import BOARD, END, MAX_CARDS, MAX_MOVES, NO_MOVE, STOCK, WASTE, Array, Board, Game
from .features import rounds_left
from .jit import compiled, entry_point, prefetch
from .moves import is_won, list_moves, play, review_foundations, size
from .pruning import KEPT, rule_against, safe_move
from .score import NOTES, Network, score
from .seen import fingerprint, home_slot, remember, scramble

RUNNING, WON, EXHAUSTED, FULL, CUT_SHORT = range(5)

# What became of a logged move, if no rule of pruning.py was against it.
NEW, SEEN_BEFORE = -1, -2

NOWHERE = -1
EXPANDED, DEAD_END = -2, -3  # In place of `next_in_bucket`, once a node has left its queue.
LAYERS_A_ROUND = 3 * (MAX_CARDS + 1)
BUCKETS = 512
# A board is saved only when rebuilding it took this many steps.
CHECKPOINT_GAP = 4

# A node is a move together with the safe moves that follow it.
NODE = np.dtype(
    [
        ("parent", np.int32),
        ("checkpoint", np.int32),
        ("next_in_bucket", np.int32),
        ("move", np.int16),
        ("score", np.int16),
    ]
)
EVENT = np.dtype(
    [("parent", np.int32), ("score", np.int16), ("move", np.int16), ("fate", np.int16)]
)
LAYER = np.dtype([("waiting", np.int32), ("best", np.int32), ("base_score", np.int32)])
STATE = np.dtype(
    [
        *[(name, np.int64) for name in ("nodes", "checkpoints", "events", "waiting", "layer")],
        ("generated", np.int64),  # The nodes, and the positions that were seen before.
        ("noise", np.int64),  # Up to this many random points are added to each score.
        ("salt", np.int64),
        ("moves", np.int64, (MAX_MOVES,)),
        ("keys", np.int64, (MAX_MOVES,)),
        ("notes", NOTES),
    ],
    align=True,
)

_SEEN_SLOTS_A_NODE = 1.5
_NODES_A_CHECKPOINT = 6
BYTES_A_NODE = int(NODE.itemsize + 8 * _SEEN_SLOTS_A_NODE + BOARD.itemsize / _NODES_A_CHECKPOINT)


class Search(NamedTuple):
    """All the memory of one search. Node 0 is the start, before any safe move."""

    game: Game
    network: Network
    state: Any
    nodes: Array
    checkpoints: Array
    seen: Array
    layers: Array
    buckets: Array  # For each layer and score, the newest waiting node.
    boards: Array  # The children of the node in hand, and last the node itself.
    events: Array  # One for each move considered, for as long as there is room.


def new_search(
    game: Game,
    network: Network,
    start: Array,
    capacity: int,
    *,
    noise: int = 0,
    salt: int = 0,
    events: int = 0,
) -> Search:
    """A search from `start` with room for `capacity` nodes."""
    capacity += MAX_MOVES
    rounds = min(start["passes_left"][0] + int(start["deals_left"][0]) * game.passes, 3) + 1
    search = Search(
        game,
        network,
        state=np.zeros(1, STATE).view(np.recarray)[0],
        nodes=np.empty(capacity, NODE),
        checkpoints=np.empty(capacity // _NODES_A_CHECKPOINT, BOARD),
        seen=np.zeros(int(capacity * _SEEN_SLOTS_A_NODE), np.int64),
        layers=np.zeros(rounds * LAYERS_A_ROUND, LAYER),
        buckets=np.empty((rounds * LAYERS_A_ROUND, BUCKETS), np.int32),
        boards=np.empty(MAX_MOVES + 1, BOARD),
        events=np.empty(events, EVENT),
    )
    search.checkpoints[:1] = start
    search.state.noise, search.state.salt = noise, salt
    return search


def path_to(search: Search, node: int) -> list[int]:
    """The nodes from the start's child down to `node`."""
    parents, path = search.nodes["parent"], []
    while node:
        path.append(node)
        node = int(parents[node])
    return path[::-1]


def spell(search: Search, parents: Array, moves: Array) -> tuple[Array, Array]:
    """Each parent's move with the safe moves after it, all end to end, and how many each has."""
    spelled, ends = np.empty(len(moves) * (MAX_CARDS + 1), np.int16), np.empty(len(moves), np.int64)
    spell_steps(search, parents.astype(np.int64), moves.astype(np.int64), spelled, ends)
    counts = np.diff(ends, prepend=0)
    return spelled[: counts.sum()].copy(), counts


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
        if _is_full(search):
            return FULL
        status = _expand(search, _next_node(search), stop_at)
        if status != RUNNING:
            return status
    return EXHAUSTED


@entry_point
def spell_steps(search: Search, parents: Array, moves: Array, spelled: Array, ends: Array) -> None:
    board, length = search.boards[MAX_MOVES], 0
    for step in range(len(parents)):
        restore(search, parents[step])
        move = moves[step]
        while move != NO_MOVE:
            play(search.game, board, move)
            spelled[length], length = move, length + 1
            move = safe_move(search.game, board)
        ends[step] = length


@compiled
def layer_of(game: Game, board: Board) -> int:
    """Counts down as the stock, then the waste, then the piles run out."""
    if size(board, STOCK):
        layer = 2 * (MAX_CARDS + 1) + size(board, STOCK)
    elif size(board, WASTE):
        layer = MAX_CARDS + 1 + size(board, WASTE)
    else:
        layer = board.start[END]
    return layer + LAYERS_A_ROUND * rounds_left(game, board)


@compiled
def restore(search: Search, node: int) -> int:
    """Rebuild a node's board as the last of `search.boards`, and return the steps it took."""
    path, steps = search.state.keys, 0
    ancestor = node
    while search.nodes[ancestor].checkpoint == NOWHERE:
        path[steps], steps = search.nodes[ancestor].move, steps + 1
        ancestor = search.nodes[ancestor].parent
    search.boards[MAX_MOVES] = search.checkpoints[search.nodes[ancestor].checkpoint]
    for step in range(steps - 1, -1, -1):
        play_with_safe_moves(search.game, search.boards[MAX_MOVES], path[step])
    return steps


@compiled
def _begin(search: Search) -> None:
    game, state, root = search.game, search.state, search.nodes[0]
    board = search.checkpoints[0]
    review_foundations(game, board)
    remember(search.seen, fingerprint(game, board))
    root.parent, root.checkpoint = NOWHERE, 0
    state.nodes = state.checkpoints = state.generated = 1
    _enqueue(search, 0, layer_of(game, board), 0)


@compiled
def _is_full(search: Search) -> bool:
    nodes, checkpoints = search.state.nodes, search.state.checkpoints
    return bool(nodes + MAX_MOVES > len(search.nodes) or checkpoints == len(search.checkpoints))


@compiled
def _expand(search: Search, node: int, stop_at: int) -> int:
    """Queue the node's new children, and return the status. A won child is the last node."""
    game, state, boards = search.game, search.state, search.boards
    board, moves = boards[MAX_MOVES], state.moves
    if restore(search, node) >= CHECKPOINT_GAP:
        search.checkpoints[state.checkpoints] = board
        search.nodes[node].checkpoint = state.checkpoints
        state.checkpoints += 1

    moves[0] = NO_MOVE if node else safe_move(game, board)
    legal = list_moves(game, board, moves) if moves[0] == NO_MOVE else 1
    search.nodes[node].next_in_bucket = EXPANDED if legal else DEAD_END

    # Making all the children first lets their look-ups in `seen` overlap.
    children = 0
    for move in moves[:legal]:
        rule = rule_against(game, board, move)
        if rule == KEPT:
            boards[children] = board
            play_with_safe_moves(game, boards[children], move)
            moves[children], state.keys[children] = move, fingerprint(game, boards[children])
            prefetch(search.seen, home_slot(search.seen, state.keys[children]))
            children += 1
        else:
            _log(search, node, move, rule, 0)

    for index in range(children):
        child, key = boards[index], state.keys[index]
        if state.generated >= stop_at:
            return CUT_SHORT
        state.generated += 1
        if not remember(search.seen, key):
            _log(search, node, moves[index], SEEN_BEFORE, 0)
            continue
        points = score(game, search.network, child, state.notes)
        _log(search, node, moves[index], NEW, points)
        new = search.nodes[state.nodes]
        new.parent, new.move, new.checkpoint = node, moves[index], NOWHERE
        new.score, new.next_in_bucket = points, NOWHERE
        state.nodes += 1
        if is_won(child):
            return WON
        points += (scramble(key + state.salt) & 0xFFFF) * state.noise >> 16
        _enqueue(search, state.nodes - 1, layer_of(game, child), points)
    return RUNNING


@compiled
def play_with_safe_moves(game: Game, board: Board, move: int) -> None:
    while move != NO_MOVE:
        play(game, board, move)
        move = safe_move(game, board)


@compiled
def _enqueue(search: Search, node: int, layer_index: int, points: int) -> None:
    layer, buckets = search.layers[layer_index], search.buckets[layer_index]
    if not layer.best:
        layer.base_score, layer.best = points - BUCKETS // 2, 1
        for bucket in range(BUCKETS):
            buckets[bucket] = NOWHERE
    bucket = max(1, min(points - layer.base_score, BUCKETS - 1))
    search.nodes[node].next_in_bucket, buckets[bucket] = buckets[bucket], node
    layer.best = max(layer.best, bucket) if layer.waiting else bucket
    layer.waiting += 1
    search.state.waiting += 1


@compiled
def _next_node(search: Search) -> int:
    """Take the best node of the next layer that has one."""
    state, index = search.state, search.state.layer
    while True:
        index = (index or len(search.layers)) - 1
        if search.layers[index].waiting:
            break
    layer, buckets = search.layers[index], search.buckets[index]
    while buckets[layer.best] == NOWHERE:
        layer.best -= 1
    node = buckets[layer.best]
    buckets[layer.best] = search.nodes[node].next_in_bucket
    layer.waiting -= 1
    state.layer = index
    state.waiting -= 1
    return int(node)


@compiled
def _log(search: Search, parent: int, move: int, fate: int, points: int) -> None:
    if search.state.events < len(search.events):
        event = search.events[search.state.events]
        event.parent, event.move, event.fate, event.score = parent, move, fate, points
    search.state.events += 1
