"""The chance of winning along a line, and how much of each change in it was the player's choice."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...core import Move, View
from ...solver.engines import Engine
from ...solver.fair.chance import chance_of, learn_lost
from ...solver.fair.player import hinted_line
from ...solver.fair.proofs import is_all_known, known_loss
from ...solver.limits import Slices
from ...solver.result import proved
from ...solver.verdicts import Line, verdicts


class Choice(NamedTuple):
    """The chance of the move that was played, and that of the first move of a better `line`."""

    played: float
    best: float
    line: tuple[Move, ...]

    @property
    def cost(self) -> float:
        return self.best - self.played


def curve(
    engine: Engine, line: Line, on_progress: Callable[[list[float]], object] = lambda chances: None
) -> Slices[tuple[float, ...]]:
    """The chance at each step. `on_progress` gets the curve so far, with NaN for the rest."""
    views = [position.view() for position in line.positions]
    chances, lost = [math.nan] * len(views), len(views)
    for step in _working_order(views):
        if step > lost:
            continue
        was_unknown = verdicts.verdict(line.positions[step]) == "unknown"
        chances[step] = yield from chance_of(engine, views[step])
        if chances[step] == 0:
            chances[step:lost], lost = [0.0] * (lost - step), step
        elif chances[step] == 1 and was_unknown:
            verdicts.learn_along(line)
        on_progress(chances)
        yield None
    if lost < len(views):
        learn_lost(engine, views[lost:])
        if verdicts.verdict(position := line.positions[lost]) == "unknown":
            loss = yield from known_loss(engine, views[lost])
            verdicts.learn(position, proved(loss, position))
    return tuple(chances)


def _working_order(views: Sequence[View]) -> list[int]:
    """The steps with unknown cards in turn, and then the others by repeated halving.

    Once every card is known, one proof settles all the earlier steps or all the later ones.
    """
    first = sum(not is_all_known(view) for view in views)
    # `n & -n` is the largest power of two that divides n.
    halving = sorted(range(1, len(views) - first + 1), key=lambda n: n & -n, reverse=True)
    return [*range(first), *(first + n - 1 for n in halving)]


def weigh(engine: Engine, view: View, move: Move, *, is_fatal: bool) -> Slices[Choice | None]:
    """The move beside the hint's, or `None` if it is the hint's or the only one.

    If the move `is_fatal`, the hint's may be so too, and then the move with the best chance counts.
    """
    if len(view.legal_moves()) == 1:
        return None
    line = yield from hinted_line(engine, view)
    if is_fatal and not (line and (yield from chance_of(engine, view.after(line[0])))):
        chances = {}
        for each in view.legal_moves():
            chances[each] = yield from chance_of(engine, view.after(each))
        line = (max(chances, key=chances.__getitem__),)
    if not line or line[0] == move:
        return None
    return (yield from beside(engine, view, move, line))


def beside(engine: Engine, view: View, move: Move, line: tuple[Move, ...]) -> Slices[Choice]:
    played = yield from chance_of(engine, view.after(move))
    return Choice(played, (yield from chance_of(engine, view.after(line[0]))), line)


def choices_along(
    line: Line, chances: Sequence[float], weighed: dict[int, Choice]
) -> tuple[float, ...]:
    """What each move added to the chance, before any new card was seen."""

    def choice_at(step: int) -> float:
        view = line.positions[step].view()
        if is_all_known(view) and len(view.legal_moves()) > 1:  # No luck is left.
            return chances[step + 1] - chances[step]
        return -weighed[step].cost if step in weighed else 0.0

    return tuple(map(choice_at, range(len(line.moves))))
