"""A small network that judges a position from its features. tools/fit_network.py fits it.

One layer reads each suit, with the same weights for all four. A second joins the suits and adds the
facts about the table. The output is the log of the odds of a good end.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from ...core import Rules
from ..kernel.board import SUIT_CODES, Array, Board
from ..kernel.intrinsics import ROW_LENGTH, add_scaled, sum_rows
from ..kernel.jit import compiled
from ..kernel.rules import PackedRules
from .features import FEATURE_LISTS, FEATURES, STAGES, TABLE, list_features, stage_of
from .prospects import starves_kings

Network: TypeAlias = Any  # A record of the type NETWORK.
Activations: TypeAlias = Any  # A record of the type ACTIVATIONS.
Role = Literal["solver", "player"]  # The solver sees every card, and the player does not.

NETWORKS_FOLDER = Path(__file__).with_name("weights")

UNITS = ROW_LENGTH
_WEIGHT_SCALE = 1024  # The files store each weight as a whole number, multiplied by this.
SCORE_SCALE = 64  # A search's points for each factor of e in the odds.
CONSOLATION = 0.2  # What a lost game would be worth with every card home. A win is worth 1.
_HOPELESS = -20.0
_CACHE_LINE = 64

NETWORK = np.dtype(
    [
        ("features", np.float32, (FEATURES, UNITS)),
        ("join", np.float32, (UNITS, UNITS)),
        ("output", np.float32, (STAGES, UNITS)),
    ]
)
ACTIVATIONS = np.dtype(
    [
        ("found", FEATURE_LISTS),
        ("suits", np.float32, (SUIT_CODES, UNITS)),
        ("joined", np.float32, (UNITS,)),
        ("table", np.float32, (UNITS,)),
    ],
    align=True,
)


def family_of(rules: Rules) -> str:
    """The name of the weights that suit these rules best."""
    in_suit = "_in_suit" if rules.foundation_build == "same_suit" else ""
    if not rules.has_waste:
        return f"open_stock{in_suit}"
    if rules.kings_in_suit and not in_suit:
        return "kings_in_suit"
    if rules.king_foundations:
        return f"king_foundations{in_suit}"
    if rules.spaces == "any_card":
        return "free_spaces"
    return "one_pass" if rules.passes == rules.deals == 1 else "many_passes"


def network_path(family: str, role: Role) -> Path:
    return NETWORKS_FOLDER / role / f"{family}.npz"


@cache
def load_network(family: str, role: Role) -> Network:
    return as_network(read_weights(network_path(family, role)))


def read_weights(path: Path) -> Array:
    with np.load(path) as stored:
        return np.asarray(stored["weights"] / _WEIGHT_SCALE)


def write_weights(path: Path, weights: Array) -> None:
    np.savez_compressed(path, weights=np.round(weights * _WEIGHT_SCALE).astype(np.int16))


def as_network(weights: Array) -> Network:
    """A copy of all the rows, as a network in which each row starts a cache line."""
    memory = np.empty(NETWORK.itemsize + _CACHE_LINE, np.uint8)
    aligned = memory[-memory.ctypes.data % _CACHE_LINE :][: NETWORK.itemsize]
    aligned.view(np.float32)[:] = weights.ravel()
    return aligned.view(NETWORK)[0]


@compiled
def evaluate(rules: PackedRules, network: Network, board: Board, units: Activations) -> float:
    found, zero = units.found, np.float32(0)
    list_features(rules, board, found)
    if rules.kings_in_suit and starves_kings(rules, board, found.prospects):
        return _HOPELESS  # The network has no feature for this kind of loss, so it is checked here.
    for suit in range(SUIT_CODES):
        sum_rows(network.features, found.features[suit], found.counts[suit], units.suits[suit])
    for unit in range(UNITS):
        joined = zero
        for suit in range(SUIT_CODES):
            joined += max(units.suits[suit, unit], zero)
        units.joined[unit] = joined
    sum_rows(network.features, found.features[TABLE], found.counts[TABLE], units.table)
    for unit in range(UNITS):
        add_scaled(units.table, network.join[unit], units.joined[unit])
    weights, total = network.output[stage_of(board) & 15], zero
    for unit in range(UNITS):
        total += max(units.table[unit], zero) * weights[unit]
    return float(total)
