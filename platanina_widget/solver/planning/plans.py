"""Listing plans: lines of moves that can be foreseen, and that take the game to another layer.

A plan stops when it turns up a hidden card. The search looks on past that card, as if it fitted
nowhere, because the moves that remain are part of what the plan is worth. It looks past no draw.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ..evaluation.network import ACTIVATIONS, Network, evaluate
from ..kernel.board import BOARD, STOCK, UNKNOWN, WASTE, Array, Board, is_won, reveal, top_card
from ..kernel.hashing import fingerprint
from ..kernel.jit import compiled, entry_point, ir_inlined, new_record
from ..kernel.layers import layer_of
from ..kernel.movegen import (
    MAX_LEGAL_MOVES,
    NO_MOVE,
    PLACES,
    is_reversible,
    list_moves,
    pile_tops,
    play,
    update_masks,
)
from ..kernel.pruning import KEPT, rule_against, safe_move
from ..kernel.rules import PackedRules

WON = 100.0  # Higher than any value that a network gives.
NO_PLAN = 0  # Node 0 is the start, so no plan can end there.

_COST_OF_A_MOVE = 0.002  # Breaks ties in favor of the shorter line.
_SEEN_SLOTS = 4096
_LAST_RESORT = 4  # How many budgets a search may spend while it has no plan.

NODE = np.dtype(
    [
        ("board", BOARD),
        ("value", np.float64),
        ("parent", np.int64),
        ("move", np.int64),
        ("depth", np.int64),
        ("stop", np.int64),  # The first node on its line that shows a hidden card, or else itself.
        ("shows_hidden", np.bool_),
        ("is_end", np.bool_),
        ("is_waiting", np.bool_),
    ],
    align=True,
)
_STATE = np.dtype(
    [
        ("budget", np.int64),  # A search stops after this many boards,
        ("margin", np.float64),  # or when all that wait look this much worse than its best plan.
        ("only_lasting", np.bool_),  # No plan may start with a reversible move.
        ("first_move", np.int64),  # Every plan starts with it, unless it is NO_MOVE.
        ("count", np.int64),  # The nodes of the last search.
        ("work", np.int64),  # Those of all searches.
        ("random", np.int64),  # The state of the rollouts' generator.
        ("moves", np.int64, (MAX_LEGAL_MOVES,)),
        ("seen", np.int64, (_SEEN_SLOTS,)),
        ("activations", ACTIVATIONS),
    ],
    align=True,
)


class Planner(NamedTuple):
    """The memory of a search for plans. Node 0 is the start."""

    rules: PackedRules
    network: Network
    state: Any
    nodes: Array


def new_planner(rules: PackedRules, network: Network, budget: int, margin: float) -> Planner:
    """Its budget may be lowered later, but not raised."""
    state = new_record(_STATE)
    state["budget"], state["margin"], state["random"] = budget, margin, 1
    state["first_move"] = NO_MOVE
    return Planner(rules, network, state, np.zeros(_LAST_RESORT * budget + MAX_LEGAL_MOVES, NODE))


def moves_to(nodes: Array, node: int) -> list[int]:
    moves = []
    while node:
        moves.append(int(nodes["move"][node]))
        node = nodes["parent"][node]
    return moves[::-1]


@entry_point
def list_plans(planner: Planner) -> int:
    """Search best-first from node 0, and return the end of the best plan."""
    rules, state, nodes = planner.rules, planner.state, planner.nodes
    update_masks(rules, nodes[0].board)
    layer, salt = layer_of(rules, nodes[0].board), state.work
    _is_new(state, fingerprint(rules, nodes[0].board) + salt)
    count, parent, best = 1, 0, NO_PLAN
    while True:
        before = nodes[parent].board
        nodes[parent].is_waiting = False
        is_given = parent == 0 and state.first_move != NO_MOVE
        state.moves[0] = state.first_move if is_given else safe_move(rules, before)
        legal = list_moves(rules, before, state.moves) if state.moves[0] == NO_MOVE else 1
        for index in range(legal):
            move, node = state.moves[index], nodes[count]
            if state.only_lasting and parent == 0 and is_reversible(rules, before, move):
                continue
            if not is_given and rule_against(rules, before, move) != KEPT:
                continue
            node.board = before
            play(rules, node.board, move)
            if _is_new(state, fingerprint(rules, node.board) + salt):
                _judge(planner, count, parent, move, layer)
                if node.is_end and (best == NO_PLAN or node.value > nodes[best].value):
                    best = count
                count += 1
        parent = _best_waiting(nodes, count)
        if best == NO_PLAN:
            is_done = count >= _LAST_RESORT * state.budget
        else:
            is_outclassed = nodes[parent].value < nodes[best].value - state.margin
            is_done = count >= state.budget or is_outclassed
        if is_done or not parent:
            state.count = count
            state.work += count
            return best


@ir_inlined
def _judge(planner: Planner, index: int, parent: int, move: int, layer: int) -> None:
    """Fill in a new node, whose board is in place."""
    rules, nodes = planner.rules, planner.nodes
    node, board = nodes[index], nodes[index].board
    node.parent, node.move, node.depth = parent, move, nodes[parent].depth + 1
    node.stop = nodes[parent].stop if nodes[parent].shows_hidden else index
    playable = pile_tops(rules, board) | 1 << top_card(board, rules.deck_place)
    node.shows_hidden = playable >> UNKNOWN & 1
    node.is_waiting = move % PLACES not in (WASTE, STOCK)
    node.is_end, node.value = is_won(board), WON
    # A safe move is made next whatever the network would say, so it is not asked.
    if not node.is_end and not (node.is_waiting and safe_move(rules, board) != NO_MOVE):
        value = evaluate(rules, planner.network, board, planner.state.activations)
        node.value = value - _COST_OF_A_MOVE * node.depth
        node.is_end = node.shows_hidden or not node.is_waiting or layer_of(rules, board) != layer


@ir_inlined
def _best_waiting(nodes: Array, count: int) -> int:
    """The best node that is not yet expanded, or 0. There are too few to need a heap."""
    best, best_value = 0, -np.inf
    for index in range(1, count):
        if nodes[index].is_waiting and nodes[index].value > best_value:
            best, best_value = index, nodes[index].value
    return best


@compiled
def turn_up(rules: PackedRules, board: Board) -> None:
    """Show the player every card that lies face up."""
    for pile in range(rules.pile_count):
        reveal(board, pile, rules.fanned)
    reveal(board, rules.deck_place, False)


@compiled
def _is_new(state: Any, key: int) -> bool:
    """True if this search has not met the board yet.

    Each search mixes its own number into the keys, so the table never needs clearing. A collision
    only repeats work.
    """
    slot = key >> 32 & _SEEN_SLOTS - 1
    is_new = state.seen[slot] != key
    state.seen[slot] = key
    return bool(is_new)
