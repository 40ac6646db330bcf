"""The solver's score: a small network over a position's features, in whole numbers.

tools/fit_score.py fits the weights.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from ...core import Rules
from ..kernel.board import Array, Board
from ..kernel.intrinsics import sum_rows
from ..kernel.jit import ir_inlined
from ..kernel.rules import PackedRules
from .features import FEATURES, STAGES, FeatureList, list_features, stage_of

Network: TypeAlias = Any  # A record of the type NETWORK.

NETWORKS_FOLDER = Path(__file__).with_name("weights")

UNITS = 32
WEIGHT_SCALE = 2048  # A weight of 1.0, in either layer.
SCORE_SCALE = 64  # Points for each factor of e in the odds of a good end.
_CACHE_LINE = 64
_DIVISOR = WEIGHT_SCALE**2 // SCORE_SCALE

NETWORK = np.dtype(
    [("hidden", np.int16, (FEATURES, UNITS)), ("output", np.int16, (STAGES, UNITS))], align=True
)


def family_of(rules: Rules) -> str:
    """The name of the weights that suit these rules best."""
    if not rules.has_waste:
        return "open_stock_in_suit" if rules.foundation_build == "same_suit" else "open_stock"
    if rules.king_foundations:
        return "king_foundations"
    if rules.spaces == "any_card":
        return "free_spaces"
    return "one_pass" if rules.passes == rules.deals == 1 else "many_passes"


@cache
def load_network(family: str) -> Network:
    with np.load(NETWORKS_FOLDER / f"{family}.npz") as weights:
        return as_network(weights["hidden"], weights["output"])


def as_network(hidden: Any, output: Any) -> Network:
    """A network whose rows each fill one cache line."""
    memory = np.empty(NETWORK.itemsize + _CACHE_LINE, np.uint8)
    aligned = memory[-memory.ctypes.data % _CACHE_LINE :][: NETWORK.itemsize]
    network = aligned.view(NETWORK).view(np.recarray)[0]
    network.hidden, network.output = hidden, output
    return network


@ir_inlined
def score(
    rules: PackedRules, network: Network, board: Board, found: FeatureList, units: Array
) -> int:
    """Higher is better."""
    sum_rows(network.hidden, found.features, list_features(rules, board, found), units)
    weights, total = network.output[stage_of(board) & 15], 0
    for unit in range(UNITS):
        total += max(units[unit], 0) * weights[unit]
    return total // _DIVISOR
