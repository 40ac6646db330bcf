"""Choosing a plan from what the player knows."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ...core import Move, View, deal
from ...core.deck import unnamed_cards
from ..evaluation.linear import Weights, load_weights, weights_family
from ..kernel.board import Array, Board, card_codes, encode_position
from ..kernel.jit import entry_point
from ..kernel.movegen import NO_MOVE, decode_move, update_masks
from ..kernel.rules import PackedRules, encode_rules
from .plans import list_plans
from .rollouts import WIN_BONUS, roll_out

# The work of one choice at an effort of 1.
_BOARDS = 600
_LAST_RESORT_BOARDS = 20_000
_ROLLOUT_MOVES = 130_000

_PLANS = 8
# How far a plan's cost offsets a lead in the rollouts. It fades as the samples mount up.
_COST_WEIGHT = 0.1


class Choice(NamedTuple):
    moves: tuple[Move, ...]
    nodes: int


def choose(view: View, effort: float, *, only_lasting: bool = False) -> Choice:
    """The best line up to the next unknown card. It depends on the arguments alone."""
    rules, family = encode_rules(view.rules), weights_family(view.rules)
    board, unseen = encode_view(view)
    plans, costs, nodes = list_plans(
        rules,
        load_weights(family, "planning"),
        board,
        _PLANS,
        math.ceil(_BOARDS * effort),
        math.ceil(_LAST_RESORT_BOARDS * effort),
        only_lasting,
    )
    policy, work = load_weights(family, "rollout"), _ROLLOUT_MOVES * effort
    best, rolled_out = _successive_halving(rules, policy, board, unseen, plans, costs, work)
    moves = tuple(decode_move(int(move)) for move in plans[best] if move != NO_MOVE)
    return Choice(moves, nodes + rolled_out)


def encode_view(view: View) -> tuple[Board, Array]:
    """The board, and the cards that its unknown ones may be, in sorted order."""
    board = encode_position(view)[0]
    _update_masks(encode_rules(view.rules), board)
    codes = card_codes(view.rules)
    unseen = unnamed_cards(view.rules, (card for stack in view.stacks for card in stack))
    return board, np.array(sorted(codes[card] for card in unseen), np.int8)


def sample_choice() -> None:
    """A choice among several plans, which runs every entry point."""
    choose(deal("platanina", 1).view(), 0.1)


@entry_point
def _update_masks(rules: PackedRules, board: Board) -> None:
    update_masks(rules, board)


def _successive_halving(
    rules: PackedRules,
    policy: Weights,
    board: Board,
    unseen: Array,
    plans: Array,
    costs: Array,
    work: float,
) -> tuple[int, int]:
    """The best plan's row, and the moves made to find it. Each round drops the worse half."""
    survivors = np.arange(len(plans))
    totals = np.zeros(len(plans))
    rounds = math.ceil(math.log2(len(plans)))
    samples = done = 0
    for number in range(rounds):
        rng_state = 1 + 7919 * (len(unseen) * rounds + number)
        rewards, count, moves = roll_out(
            rules, policy, board, unseen, plans[survivors], math.ceil(work / rounds), rng_state
        )
        totals[survivors] += rewards
        samples, done = samples + count, done + moves
        rating = totals[survivors] - _COST_WEIGHT * math.sqrt(samples) * costs[survivors]
        survivors = survivors[np.argsort(-rating, kind="stable")[: math.ceil(len(survivors) / 2)]]
        if totals[survivors[0]] == samples * (1 + WIN_BONUS):
            break  # The leader has won every time.
    return int(survivors[0]), done
