"""The numbers behind the player's judgement. training.py fits them, and writes weights.json."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from ...core import Rules

Weights: TypeAlias = Any  # A record of the type WEIGHTS.
Purpose = Literal["planning", "rehearsing"]

FILE = Path(__file__).with_name("weights.json")

# What a card lies on.
BASE, IN_SEQUENCE, OUT_OF_SEQUENCE, IN_WASTE = range(4)

_BY_FOOTING = (
    "lying",  # The card, for being there at all.
    "urgent",  # How soon it could go home.
    "height",  # Each card beneath it,
    "covering",  # and how soon that one could go home,
    "delaying",  # and whether sooner than this one,
    "blocking",  # and whether it is a lower card for the same foundations.
)
_SINGLE = (
    "left",  # A card not home.
    "stocked",  # A card in the stock.
    "space",  # An empty pile.
    "builds",  # A move to a pile.
    "frees_home",  # The move uncovers a card that can go home,
    "frees_move",  # or can go on a pile,
    "frees_place",  # or takes the playable card of the waste or the stock.
    "takes_freed",  # The moved card takes the card that it uncovered,
    "takes_top",  # or the top card of a pile.
    "strands",  # It goes home although it would take the top card of a pile.
)
WEIGHTS = np.dtype(
    [*((name, np.float64, (4,)) for name in _BY_FOOTING), *((name, np.float64) for name in _SINGLE)]
)


def family_of(rules: Rules) -> str:
    """The name of the weights that suit these rules best."""
    return "waste" if rules.has_waste else "open_stock"


@cache
def load_weights(family: str, purpose: Purpose) -> Weights:
    named = json.loads(FILE.read_text(encoding="utf-8"))[family][purpose]
    return np.array([tuple(named[name] for name in (*_BY_FOOTING, *_SINGLE))], WEIGHTS)[0]
