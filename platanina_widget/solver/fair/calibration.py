"""From the network's value to a chance of winning. tools/calibrate_chance.py fits the weights."""

from __future__ import annotations

import json
import math
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ...core import VARIANTS, Rules, View
from .orders import Orders

CALIBRATION_FILE = Path(__file__).with_name("calibration.json")

_FALLBACK_GAME = "platanina"
# The value is infinite where a plan wins, or where a short search finds none. These stand for that.
_FINITE = {math.inf: 20.0, -math.inf: -3.0}


class Evidence(NamedTuple):
    """The chance is `bound` times a logistic regression on `terms`, with the phase's weights."""

    phase: str
    terms: tuple[float, ...]
    bound: float


def evidence_from(view: View, value: float, orders: Orders | None) -> Evidence:
    """`value` is the network's, and `orders` is what the solver found, if it was asked."""
    value = _FINITE.get(value, value)
    # Beta calibration: the logs of the network's odds for and against have a weight each.
    odds = (1.0, -math.log1p(math.exp(-value)), math.log1p(math.exp(value)))
    left = view.cards_left / view.rules.deck_size
    if orders is None:
        phase = "many_unknown" if view.unknown_count > 1 else "all_known"
        return Evidence(phase, (*odds, left, view.unknown_count / view.rules.deck_size), 1.0)
    won = orders.won / max(orders.total - orders.lost, 1)
    return Evidence("few_unknown", (*odds, left, won), orders.bound)


def calibrated(rules: Rules, evidence: Evidence) -> float:
    weights = _weights()[_game_with(rules) or _FALLBACK_GAME][evidence.phase]
    logit = sum(term * weight for term, weight in zip(evidence.terms, weights, strict=True))
    return evidence.bound / (1 + math.exp(-logit))


def has_calibration(rules: Rules) -> bool:
    return _game_with(rules) is not None


@lru_cache(maxsize=64)
def _game_with(rules: Rules) -> str | None:
    """The game that plays by these rules, however it is laid out."""
    return next(
        (name for name, game in VARIANTS.items() if replace(rules, layout=game.layout) == game),
        None,
    )


@cache
def _weights() -> dict[str, dict[str, list[float]]]:
    return dict(json.loads(CALIBRATION_FILE.read_text(encoding="utf-8")))
