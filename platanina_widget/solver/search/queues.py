"""Which node to expand next: a bucket queue for each layer, and the layers served in turn."""

from __future__ import annotations

import numpy as np

from ..kernel.board import STOCK, WASTE, Board, size
from ..kernel.hashing import deck_hash, mix, slot_of
from ..kernel.intrinsics import highest_bit
from ..kernel.jit import compiled, inlined
from .memory import BUCKETS, NOWHERE, Search

# The nodes that a layer expands in a turn: enough to make a card's moves before the next is drawn.
_TURN = 8


@inlined
def group_of(search: Search, board: Board, key: int) -> int:
    """Groups near-duplicates: positions with the same waste, or else the same foundations."""
    if size(board, WASTE) or size(board, STOCK):
        if search.state.settings.groups_by_waste:
            key = deck_hash(board)
        else:
            key = mix(mix(board.wanted_up + size(board, STOCK)) + size(board, WASTE))
    return slot_of(search.group_counts, key)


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
    """Take the best node of the layer whose turn it is."""
    state, index = search.state, search.state.layer
    while not (state.turn_left and search.layers[index].waiting):
        index, state.turn_left = (index or len(search.layers)) - 1, _TURN
    state.layer, state.turn_left = index, state.turn_left - 1
    layer, buckets = search.layers[index], search.buckets[index]
    while True:
        while buckets[layer.best] == NOWHERE:
            layer.best -= 1
        node = np.int64(buckets[layer.best])
        buckets[layer.best] = search.nodes[node].next_in_bucket
        layer.waiting -= 1
        state.waiting -= 1
        if _bucket_of(search, int(node), index) >= layer.best:
            group = search.nodes[node].group
            search.group_counts[group] += search.group_counts[group] < 255
            return int(node)
        enqueue(search, int(node), index)


@inlined
def _bucket_of(search: Search, node: int, layer_index: int) -> int:
    """A node's priority, which falls as others of its group are expanded.

    That keeps near-duplicates from taking all of a layer's turns.
    """
    expansions = 1 + search.group_counts[search.nodes[node].group]
    penalty = search.state.settings.group_penalty * highest_bit(expansions * expansions) // 2
    points = search.nodes[node].score - penalty - search.layers[layer_index].base_score
    return int(max(1, min(points, BUCKETS - 1)))
