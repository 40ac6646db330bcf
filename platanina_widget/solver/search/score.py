"""How promising a position looks: a small network over its features, in whole numbers.

The weights come from tools/fit_score.py. They only order the search, and never decide a verdict.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from ...core import Rules
from .board import Board, Game
from .features import FEATURES, MAX_ACTIVE, STAGES, list_features, stage_of
from .jit import compiled, sum_rows

Network: TypeAlias = Any  # A record of the type NETWORK.
Notes: TypeAlias = Any  # A record of the type NOTES.

WEIGHTS = Path(__file__).with_name("weights")

UNITS = 32
WEIGHT_SCALE = 256  # A weight of 1.0, in either layer.
SCORE_SCALE = 16  # Points for each factor of e in the odds of lying on the winning line.
_DIVISOR = WEIGHT_SCALE**2 // SCORE_SCALE

NETWORK = np.dtype(
    [("hidden", np.int16, (FEATURES, UNITS)), ("output", np.int16, (STAGES, UNITS))], align=True
)
NOTES = np.dtype([("features", np.int16, (MAX_ACTIVE,)), ("units", np.int16, (UNITS,))], align=True)


def family_of(rules: Rules) -> str:
    """The name of the weights that suit these rules best."""
    if not rules.has_waste:
        return "open_stock"
    if rules.king_foundations:
        return "king_foundations"
    if rules.spaces == "any_card":
        return "free_spaces"
    return "one_pass" if rules.passes == rules.deals == 1 else "many_passes"


@cache
def load_network(family: str) -> Network:
    with np.load(WEIGHTS / f"{family}.npz") as weights:
        return as_network(weights["hidden"], weights["output"])


def as_network(hidden: Any, output: Any) -> Network:
    return np.array([(hidden, output)], NETWORK).view(np.recarray)[0]


@compiled
def score(game: Game, network: Network, board: Board, notes: Notes) -> int:
    """Higher is better. Scores compare only within one layer of the search."""
    count = list_features(game, board, notes.features)
    sum_rows(network.hidden, notes.features, count, notes.units)
    stage = stage_of(board)
    total = 0
    for unit in range(UNITS):
        total += max(notes.units[unit], 0) * network.output[stage, unit]
    return int(total // _DIVISOR)
