"""Looking ahead: deal the hidden cards at random, follow a plan, and play on."""

from __future__ import annotations

import math

import numpy as np

from ..evaluation.network import CONSOLATION
from ..kernel.board import Array, Board, cards_left, is_hidden, is_won, swap_cards
from ..kernel.hashing import fingerprint, slot_of
from ..kernel.jit import compiled, entry_point, inlined, ir_inlined
from ..kernel.layers import layer_of
from ..kernel.movegen import NO_MOVE, play
from ..kernel.rules import PackedRules
from .plans import NO_PLAN, Planner, list_plans, turn_up

# A board's fingerprint, and the sample and the plan whose rollout met it.
VISIT = np.dtype([("key", np.int64), ("sample", np.int64), ("plan", np.int64)])


@entry_point
def roll_out(
    planner: Planner, start: Array, plans: Array, depth: int, visits: Array, rewards: Array
) -> None:
    """Fill `rewards`: a row for each sample of the hidden cards, and a column for each plan.

    Each row of `plans` is a line of moves, padded with `NO_MOVE`. Play goes on for `depth` layers.
    Rival plans often lead to the same board. If `visits` has room to note the boards, a rollout
    that meets an earlier one stops there and takes its reward.
    """
    rules, board = planner.rules, planner.nodes[0].board
    horizon = layer_of(rules, start[0]) - depth
    for sample in range(len(rewards)):
        _shuffle_hidden(planner, start[0])
        for number in range(len(plans)):
            planner.nodes[0].board = start[0]
            for step in range(plans.shape[1]):
                if plans[number, step] != NO_MOVE:
                    play(rules, board, plans[number, step])
            rewards[sample, number] = _play_on(planner, horizon, visits, rewards, sample, number)


@inlined
def sigmoid(value: float) -> float:
    return 1 / (1 + math.exp(-value))


@inlined
def reward(rules: PackedRules, board: Board) -> float:
    """What a finished game is worth. Cards home count a little, so a lost one is played well."""
    return (
        1.0 if is_won(board) else float(CONSOLATION * (1 - cards_left(board) / (8 * rules.ranks)))
    )


@ir_inlined
def _play_on(
    planner: Planner, horizon: int, visits: Array, rewards: Array, sample: int, plan: int
) -> float:
    """Follow the best plans from node 0 past that layer, and return the reward expected there."""
    rules, nodes = planner.rules, planner.nodes
    while True:
        turn_up(rules, nodes[0].board)
        if len(visits):
            key = fingerprint(rules, nodes[0].board)
            visit = visits[slot_of(visits, key)]
            if visit.key == key:
                return float(rewards[visit.sample, visit.plan])
            visit.key, visit.sample, visit.plan = key, sample, plan
        end = list_plans(planner)
        if end == NO_PLAN:
            return reward(rules, nodes[0].board)
        if layer_of(rules, nodes[end].board) < horizon:
            return sigmoid(nodes[end].value)
        nodes[0].board = nodes[nodes[end].stop].board


@compiled
def _shuffle_hidden(planner: Planner, board: Board) -> None:
    """The generator is Lehmer's, the same on every platform."""
    state, count = planner.state, 0
    for index in range(cards_left(board)):
        if is_hidden(board, index):
            state.moves[count], count = index, count + 1
            state.random = state.random * 48271 % 2147483647
            swap_cards(board, index, state.moves[state.random % count])
