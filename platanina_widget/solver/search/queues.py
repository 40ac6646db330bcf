"""Which node to expand next: a bucket queue for each layer, and the layers served in turn.

A layer holds positions that are equally far through the stock, so like is compared with like.
"""

from __future__ import annotations

import numpy as np

from .board import END, MAX_CARDS, STOCK, WASTE, Board, Game
from .features import rounds_left
from .jit import compiled, highest_bit, inlined
from .moves import size
from .seen import deck_digest, home_slot, scramble
from .store import BUCKETS, LAYERS_A_ROUND, NOWHERE, Search


@inlined
def layer_of(game: Game, board: Board) -> int:
    """Counts down as the stock, then the waste, then the piles run out."""
    if size(board, STOCK):
        layer = 2 * (MAX_CARDS + 1) + size(board, STOCK)
    elif size(board, WASTE):
        layer = MAX_CARDS + 1 + size(board, WASTE)
    else:
        layer = board.start[END]
    return layer + LAYERS_A_ROUND * rounds_left(game, board)


@inlined
def crowd_of(search: Search, board: Board, key: int) -> int:
    """A number that positions share when they differ only in small things."""
    if board.start[WASTE] < board.start[END]:
        if search.state.style.crowds_by_waste:
            key = deck_digest(board)
        else:
            key = scramble(scramble(board.wanted_up + size(board, STOCK)) + size(board, WASTE))
    return home_slot(search.crowds, key)


@inlined
def enqueue(search: Search, node: int, layer_index: int) -> None:
    layer, buckets = search.layers[layer_index], search.buckets[layer_index]
    if not layer.best:
        layer.base_score = search.nodes[node].score - BUCKETS // 2
        for bucket in range(BUCKETS):
            buckets[bucket] = NOWHERE
    bucket = _bucket_of(search, node, layer_index)
    search.nodes[node].next_in_bucket, buckets[bucket] = buckets[bucket], node
    layer.best = max(layer.best, bucket) if layer.waiting else bucket
    layer.waiting += 1
    search.state.waiting += 1


@compiled
def next_node(search: Search) -> int:
    """Take the best node of the next layer that has one."""
    state, index = search.state, search.state.layer
    while True:
        index = (index or len(search.layers)) - 1
        if search.layers[index].waiting:
            break
    state.layer = index
    layer, buckets = search.layers[index], search.buckets[index]
    while True:
        while buckets[layer.best] == NOWHERE:
            layer.best -= 1
        node = np.int64(buckets[layer.best])
        buckets[layer.best] = search.nodes[node].next_in_bucket
        layer.waiting -= 1
        state.waiting -= 1
        if _bucket_of(search, int(node), index) >= layer.best:
            crowd = search.nodes[node].crowd
            search.crowds[crowd] += search.crowds[crowd] < 255
            return int(node)
        enqueue(search, int(node), index)


@inlined
def _bucket_of(search: Search, node: int, layer_index: int) -> int:
    """A node sinks as others of its crowd are expanded, so that no one idea fills a layer."""
    expansions = 1 + search.crowds[search.nodes[node].crowd]
    penalty = search.state.style.crowding * highest_bit(expansions * expansions) // 2
    points = search.nodes[node].score - penalty - search.layers[layer_index].base_score
    return int(max(1, min(points, BUCKETS - 1)))
