"""How hard a winnable deal is, by how much fair play it takes to win it."""

from __future__ import annotations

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
    if (yield from _wins(engine, deal, LEAST_EFFORT)):
        return "easy"
    if wanted == "easy" or not (yield from is_winnable(engine, deal)):
        return None
    return "medium" if (yield from _wins(engine, deal, 1)) else "hard"


def is_winnable(engine: Engine, deal: Position) -> Slices[bool]:
    return (yield from verdicts.judge(engine, deal, Limits(DEAL_SECONDS))).verdict == "winnable"


def _wins(engine: Engine, deal: Position, effort: float) -> Slices[bool]:
    result = yield from play_fairly(engine, deal, effort)
    verdicts.learn(deal, result)
    return result.verdict == "winnable"
