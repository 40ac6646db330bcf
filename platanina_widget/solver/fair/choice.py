"""Choosing a plan from what the player knows."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ...core import Move, View
from ..search.board import NO_MOVE, Array, Board, Game, decode_move, encode_rules
from .plans import list_plans
from .rehearsal import WIN_BONUS, rehearse
from .unknown import encode_view
from .weights import Weights, family_of, load_weights

# The work of one choice at an effort of 1.
_BOARDS = 600
_LAST_RESORT_BOARDS = 20_000
_REHEARSED_MOVES = 130_000

_PLANS = 8
# How far a point of trouble offsets a lead in the rehearsals. Luck shrinks as guesses mount up.
_TRUST_IN_JUDGEMENT = 0.1


class Choice(NamedTuple):
    moves: tuple[Move, ...]
    nodes: int


def choose(view: View, effort: float, *, commits: bool = False) -> Choice:
    """The best line up to the next unknown card. It depends on the arguments alone."""
    game, family = encode_rules(view.rules), family_of(view.rules)
    board, unseen = encode_view(view)
    plans, troubles, nodes = list_plans(
        game,
        load_weights(family, "planning"),
        board,
        _PLANS,
        math.ceil(_BOARDS * effort),
        math.ceil(_LAST_RESORT_BOARDS * effort),
        commits,
    )
    habits, work = load_weights(family, "rehearsing"), _REHEARSED_MOVES * effort
    best, rehearsed = _race(game, habits, board, unseen, plans, troubles, work)
    moves = tuple(decode_move(int(move)) for move in plans[best] if move != NO_MOVE)
    return Choice(moves, nodes + rehearsed)


def _race(
    game: Game,
    habits: Weights,
    board: Board,
    unseen: Array,
    plans: Array,
    troubles: Array,
    work: float,
) -> tuple[int, int]:
    """The best plan's row, and the moves made to find it. Each heat drops the worse half."""
    runners = np.arange(len(plans))
    totals = np.zeros(len(plans))
    heats = math.ceil(math.log2(len(plans)))
    guesses = done = 0
    for heat in range(heats):
        chance = 1 + 7919 * (len(unseen) * heats + heat)
        worths, count, moves = rehearse(
            game, habits, board, unseen, plans[runners], math.ceil(work / heats), chance
        )
        totals[runners] += worths
        guesses, done = guesses + count, done + moves
        standing = totals[runners] - _TRUST_IN_JUDGEMENT * math.sqrt(guesses) * troubles[runners]
        runners = runners[np.argsort(-standing, kind="stable")[: math.ceil(len(runners) / 2)]]
        if totals[runners[0]] == guesses * (1 + WIN_BONUS):
            break  # The leader has won every time.
    return int(runners[0]), done
