"""What each move does to the chance of winning, judged by what a player knows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...core import Move, View
from ...core.movegen import is_reversible
from ..engines import Engine
from ..limits import Slices
from .chance import chance_for
from .proofs import proved_chance


class Estimate(NamedTuple):
    """`margin` is two standard errors of the gap between this chance and the first move's."""

    chance: float
    margin: float


def estimate_moves(
    engine: Engine, view: View, moves: Sequence[Move | None], samples: int
) -> Slices[list[Estimate]]:
    """For each move, the chance if the best plan that starts with it is followed.

    `None` stands for the best plan of all, and so does a move that can be taken straight back.
    The plans are played on through the same `samples` deals of the unknown cards.
    A proof from the known cards replaces an estimate. An engine that cannot estimate gives NaN.
    """
    firsts = [None if move and is_reversible(view, move) else move for move in moves]
    values = yield from engine.estimate_moves(view, firsts, samples)
    here = None if engine.obstacle else (yield from proved_chance(engine, view))
    estimates = []
    for first, (value, high) in zip(firsts, values, strict=True):
        proved = here
        if first and here != 0 and not engine.obstacle:
            proved = yield from proved_chance(engine, view.after(first))
        chance = chance_for(view, value)
        margin = max(chance_for(view, high) - chance, 0.0)
        estimates.append(Estimate(chance if proved is None else proved, margin))
    return estimates
