"""The memory of one best-first search, all of it allocated before the search starts."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ..evaluation.network import ACTIVATIONS, Network
from ..kernel.board import BOARD, CARD_CODES, Array
from ..kernel.jit import new_record
from ..kernel.layers import LAYERS_A_ROUND, MAX_ROUNDS
from ..kernel.movegen import MAX_LEGAL_MOVES
from ..kernel.rules import PackedRules

NOWHERE = -1
HAD_MOVES, HAD_NO_MOVE = -2, -3  # In place of `next_in_bucket`, once a node has left its queue.
NEW, REPEATED = -1, -2  # What became of a move. A skipped one gets its rule from pruning.py.

MEASURES = 3
WORK_LEFT, CARDS_LEFT, STOCK_LEFT = range(MEASURES)

BUCKETS = 1024
CURRENT = MAX_LEGAL_MOVES  # The row of `boards` that holds the node being expanded.

# A node is a move together with the safe moves that follow it. Few nodes keep their board.
NODE = np.dtype(
    [
        ("parent", np.int32),
        ("checkpoint", np.int32),
        ("next_in_bucket", np.int32),
        ("group", np.int32),
        ("move", np.int16),
        ("score", np.int16),
    ]
)
EVENT = np.dtype(
    [("parent", np.int32), ("score", np.int16), ("move", np.int16), ("outcome", np.int16)],
    align=True,
)
LAYER = np.dtype([("waiting", np.int32), ("best", np.int32), ("base_score", np.int32)])

# What makes one attempt differ from another.
SETTINGS = np.dtype(
    [
        ("waste_penalties", np.int64, (CARD_CODES,)),  # Points lost for each card in the waste.
        ("group_penalty", np.int64),  # Points lost whenever the expansions in a group double.
        ("groups_by_waste", np.bool_),  # Or else by their foundations: see `group_of`.
        ("is_unscored", np.bool_),  # Scores nothing, which is quicker if all must be tried anyway.
    ],
    align=True,
)

STATE = np.dtype(
    [
        ("settings", SETTINGS),
        *[(count, np.int64) for count in ("nodes", "checkpoints", "events", "waiting")],
        ("generated", np.int64),  # The nodes, and the positions that were seen before.
        ("layer", np.int64),  # The one served last.
        ("turn_left", np.int64),
        ("furthest", np.int64, (MEASURES,)),  # The node with the least left, by each measure.
        ("least_left", np.int64, (MEASURES,)),
        ("moves", np.int64, (MAX_LEGAL_MOVES,)),
        ("keys", np.int64, (MAX_LEGAL_MOVES,)),
        ("path", np.int64, (MAX_LEGAL_MOVES,)),
        ("activations", ACTIVATIONS),
    ],
    align=True,
)

_MOST_NODES = 2**30  # Nodes and slots are numbered in 32 bits.
_SCRATCH_BYTES = 120_000
_SEEN_SLOTS_A_NODE = 1.5
_NODES_A_CHECKPOINT = 5
_BYTES_A_NODE = NODE.itemsize + 1 + 8 * _SEEN_SLOTS_A_NODE + BOARD.itemsize / _NODES_A_CHECKPOINT


class Search(NamedTuple):
    """Node 0 is the start, before any safe move, and checkpoint 0 is its board."""

    rules: PackedRules
    network: Network
    state: Any
    nodes: Array
    checkpoints: Array
    seen: Array
    group_counts: Array  # How many nodes of each group have been expanded.
    layers: Array
    buckets: Array  # For each layer and score, the newest waiting node.
    boards: Array  # The children of the current node, and last the node itself.
    events: Array  # One for each move considered, for as long as there is room.


def capacity_within(memory: int, rules: PackedRules, start: Array) -> int:
    """How many nodes a search can hold in that many bytes."""
    fixed = 4 * BUCKETS * _layer_count(rules, start) + _SCRATCH_BYTES
    return max(0, min(int((memory - fixed) / _BYTES_A_NODE), _MOST_NODES))


def new_search(
    rules: PackedRules, network: Network, start: Array, capacity: int, *, events: int = 0
) -> Search:
    """A search from `start` with room for `capacity` nodes, and for logging `events`."""
    capacity += MAX_LEGAL_MOVES + 1
    layers = _layer_count(rules, start)
    search = Search(
        rules,
        network,
        state=new_record(STATE),
        nodes=np.empty(capacity, NODE),
        checkpoints=np.empty(capacity // _NODES_A_CHECKPOINT, BOARD),
        seen=np.zeros(int(capacity * _SEEN_SLOTS_A_NODE), np.int64),
        group_counts=np.zeros(capacity, np.uint8),
        layers=np.zeros(layers, LAYER),
        buckets=np.empty((layers, BUCKETS), np.int32),
        boards=np.empty(CURRENT + 1, BOARD),
        events=np.empty(events, EVENT),
    )
    search.checkpoints[:1] = start
    return search


def _layer_count(rules: PackedRules, start: Array) -> int:
    renewals = int(start["passes_left"][0]) + int(start["deals_left"][0]) * int(rules["passes"])
    return min(renewals + 1, MAX_ROUNDS) * LAYERS_A_ROUND
