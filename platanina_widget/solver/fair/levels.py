"""How hard a winnable deal is, by how much fair play it takes to win it."""

from __future__ import annotations

from datetime import date
from typing import Literal

from ...core import Position
from ..engines import Engine
from ..limits import Limits, Slices
from ..verdicts import verdicts
from .player import LEAST_EFFORT, play_fairly

Level = Literal["easy", "medium", "hard"]

DEAL_SECONDS = 0.5


def grade(engine: Engine, deal: Position, wanted: Level | None = None) -> Slices[Level | None]:
    """Easy if the fair player wins at its least effort, medium if it needs its usual effort, and
    hard if only the solver wins. `None` if no win is found, or as soon as it cannot be `wanted`.
    """
    if (yield from wins_fairly(engine, deal, LEAST_EFFORT)):
        return "easy"
    if wanted == "easy" or not (yield from is_winnable(engine, deal)):
        return None
    return "medium" if (yield from wins_fairly(engine, deal, 1)) else "hard"


def seeds_of(day: date) -> range:
    """The deal of the day is the first of these that the fair player wins."""
    first = int(f"{day:%Y%m%d}000")
    return range(first, first + 1000)


def is_winnable(engine: Engine, deal: Position) -> Slices[bool]:
    return (yield from verdicts.judge(engine, deal, Limits(DEAL_SECONDS))).verdict == "winnable"


def wins_fairly(engine: Engine, deal: Position, effort: float) -> Slices[bool]:
    result = yield from play_fairly(engine, deal, effort)
    verdicts.learn(deal, result)
    return result.verdict == "winnable"
